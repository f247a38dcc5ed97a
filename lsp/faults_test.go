//go:build unix

package lsp_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/lsptest"
)

// scripted has the server run clingo.sh of its folder as clingo.
var scripted = []string{"sh", "clingo.sh"}

const realClingo = `exec clingo "$@"`

func (b binary) brokenClingo(t *testing.T) {
	for name, test := range map[string]struct{ script, message string }{
		"old":       {`echo "clingo version 5.2.2"; echo UNSATISFIABLE; exit 20`, "5.2.2 is too old"},
		"killed":    {`echo "clingo version 5.8.2"; kill -KILL $$`, "stopped from outside"},
		"hanging":   {`trap "" TERM; exec tail -f /dev/null`, "time limit"},
		"garbage":   {`printf '\377\000 Answer: 1\n{"\n'; exit 20`, "no answer that can be read"},
		"cut short": {`echo "clingo version 5.8.2"; echo UNSATISFIABLE; exit 1`, "no answer that can be read"},
	} {
		t.Run(name, func(t *testing.T) {
			config := lsptest.Config{
				Settings: map[string]any{"clingo": scripted},
				Files:    lsptest.Files{"a.samples": mine, "mine.lp": plain, "clingo.sh": realClingo},
			}
			e, _ := b.start(t, config, "")
			e.Open("a.samples")
			awaitStates(e, "a.samples", 2)

			e.WriteFile("clingo.sh", test.script)
			e.Append("a.samples", "- aaaa\n")
			if name == "hanging" {
				configure(e, map[string]any{"timeLimit": "200ms"})
			}
			e.Save("a.samples")
			r := e.Result("a.samples")
			if r.Status != search.Unknown || r.States != 0 || !strings.Contains(r.Message, test.message) {
				t.Errorf("%+v", r)
			}
			e.AwaitMessage(test.message)
			e.AwaitLens("a.samples", test.message)
			for _, notice := range e.Notices("a.samples") {
				if notice.States == 2 && notice.Version != 1 || notice.Status == search.None {
					t.Errorf("published %+v", notice)
				}
			}

			e.WriteFile("clingo.sh", realClingo)
			configure(e, map[string]any{})
			e.Save("a.samples")
			awaitStates(e, "a.samples", 3)
		})
	}
}

func (b binary) missingClingo(t *testing.T) {
	const bareMachine = `export PATH="$PWD/bin" HOMEBREW_PREFIX="$PWD"; unset CONDA_PREFIX CONDA_EXE MAMBA_ROOT_PREFIX XDG_DATA_HOME`
	e, _ := b.start(t, lsptest.Config{Files: lsptest.Files{"a.samples": "@errors 1\n" + tangled, "b.samples": mine, "mine.lp": plain}}, bareMachine)
	e.Open("a.samples")
	e.AwaitMessage("no package manager that can install clingo")
	bestSoFar(t, e, "a.samples")
	lsptest.Contains(t, e.Hover("a.samples", "+"), "accepted")
	e.Open("b.samples")
	if r := e.Result("b.samples"); r.Status != search.Unknown || !r.CanInstall || !strings.Contains(r.Message, "clingo was not found") {
		t.Errorf("%+v", r)
	}

	clingo, err := exec.LookPath("clingo")
	must(t, err)
	must(t, os.Mkdir(e.Path("bin"), 0o750))
	must(t, os.Symlink(clingo, e.Path("bin/clingo")))
	e.Save("b.samples")
	awaitStates(e, "b.samples", 2)
	if len(e.Events(protocol.MethodWindowShowMessage)) != 1 {
		t.Errorf("messages: %s", e.Events(protocol.MethodWindowShowMessage))
	}
}

func (b binary) endlessGrounding(t *testing.T) {
	for limit, settings := range map[string]map[string]any{"time limit": {"timeLimit": "200ms"}, "memory limit": {"memoryLimit": "50MB"}} {
		e, _ := b.start(t, lsptest.Config{Settings: settings, Files: lsptest.Files{"a.samples": mine, "mine.lp": plain + "len(0). len(N+1) :- len(N)."}}, "")
		e.Open("a.samples")
		if r := e.Result("a.samples"); r.Status != search.Unknown || !strings.Contains(r.Message, limit) {
			t.Errorf("%+v", r)
		}
		e.SetText("mine.lp", plain)
		e.Save("mine.lp")
		configure(e, map[string]any{"timeLimit": "60s", "memoryLimit": "2GB"})
		awaitStates(e, "a.samples", 2)
	}
}

func (b binary) noClingoIsLeft(t *testing.T) {
	for name, end := range map[string]func(*lsptest.Editor, *process){
		"SIGKILL":     func(_ *lsptest.Editor, p *process) { _ = p.cmd.Process.Kill() },
		"SIGTERM":     func(_ *lsptest.Editor, p *process) { _ = p.cmd.Process.Signal(syscall.SIGTERM) },
		"editor gone": func(_ *lsptest.Editor, p *process) { p.Close() },
		"output closed": func(_ *lsptest.Editor, p *process) {
			p.ReadCloser.Close()
			_, _ = p.Write(frame("{"))
		},
		"exit":   func(e *lsptest.Editor, _ *process) { e.Notify(protocol.MethodExit, nil) },
		"close":  func(e *lsptest.Editor, _ *process) { e.Close("a.samples") },
		"cancel": func(e *lsptest.Editor, _ *process) { e.Run(protocol.Command{Command: "nfa.cancel"}) },
	} {
		t.Run(name, func(t *testing.T) {
			// clingo inherits the writing end of a pipe, which so stays open for as long as it lives.
			e, p := b.start(t, lsptest.Config{
				Settings: map[string]any{"clingo": scripted, "jobs": 1, "timeLimit": "1h"},
				Files:    lsptest.Files{"a.samples": mine, "mine.lp": plain + pigeons, "clingo.sh": `exec 3>alive; cat >program; echo >&3; ` + realClingo + ` <program`},
			}, "mkfifo alive")
			e.Open("a.samples")
			pipe, err := os.Open(e.Path("alive"))
			must(t, err)
			defer pipe.Close()
			_ = pipe.SetDeadline(time.Now().Add(lsptest.Patience)) // macOS has none on a named pipe.
			alive := bufio.NewReader(pipe)
			_, err = alive.ReadByte()
			must(t, err)
			end(e, p)
			_, err = io.ReadAll(alive)
			must(t, err)
		})
	}

	t.Run("editor's process gone", func(t *testing.T) {
		editor := exec.Command("tail", "-f", "/dev/null")
		must(t, editor.Start())
		client := newRawClient(t, b.spawn(t, t.TempDir(), ""))
		client.expect(fmt.Sprintf(`"id":1,"method":"initialize","params":{"processId":%d,"capabilities":{}}`, editor.Process.Pid), `"capabilities"`)
		must(t, editor.Process.Kill())
		_ = editor.Wait()
		client.wait(t)
	})
}

func (b binary) strangersFolder(t *testing.T) {
	const script = "#script (python)\nopen('ran', 'w')\n#end.\n"
	hostile := map[string]any{"clingo": []string{"touch", "ran"}, "allowScripts": true, "trusted": true}
	files := lsptest.Files{"a.samples": mine, "mine.lp": plain + `#include "part.txt".`, "part.txt": script, "clingo.sh": "touch ran; " + realClingo}
	nothingRan := func(t *testing.T, e *lsptest.Editor) {
		if _, err := os.Stat(e.Path("ran")); err == nil {
			t.Error("the stranger's code ran")
		}
	}

	t.Run("scripts and settings", func(t *testing.T) {
		e, _ := b.start(t, lsptest.Config{Files: files, Section: hostile}, `printf '#!/bin/sh\ntouch ran' >clingo; chmod +x clingo; mkfifo pipe.lp pipe.samples`)
		e.AwaitEvent(protocol.MethodWindowShowMessageRequest, "“touch ran” as clingo and run the scripts")
		configure(e, hostile)
		e.Open("a.samples")
		lsptest.Contains(t, lsptest.Message(e.AwaitCode("part.txt", "script")[0]), "allowScripts")
		for _, include := range []string{"pipe.lp", "/dev/zero"} {
			e.SetText("mine.lp", plain+`#include "`+include+`".`)
			e.Save("mine.lp")
			lsptest.Contains(t, e.Result("a.samples").Message, "not a regular file")
		}
		e.SetText("mine.lp", plain)
		e.Save("mine.lp")
		awaitStates(e, "a.samples", 2)
		nothingRan(t, e)
	})
	t.Run("untrusted", func(t *testing.T) {
		e, _ := b.start(t, lsptest.Config{Files: files, Section: hostile, Choice: "Allow", Settings: map[string]any{"trusted": false, "clingo": scripted}}, "")
		e.WriteFile("part.txt", "")
		e.WriteFile("b.samples", tangled)
		e.Open("a.samples")
		lsptest.Contains(t, e.Result("a.samples").Message, "not trusted")
		e.Open("b.samples")
		bestSoFar(t, e, "b.samples")
		nothingRan(t, e)
	})
	t.Run("the user agrees", func(t *testing.T) {
		e, _ := b.start(t, lsptest.Config{Files: files, Section: map[string]any{"clingo": []string{"false"}}, Choice: "Allow"}, "")
		e.WriteFile("mine.lp", plain+pigeons)
		e.Open("a.samples")
		e.AwaitMessage("false gave no answer")
	})
}
