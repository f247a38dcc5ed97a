//go:build unix

package lsp_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
)

// A binary is the path of the real nfa-lsp.
type binary string

// TestBinary meets the real binary with each fault that it must outlive.
func TestBinary(t *testing.T) {
	b := binary(filepath.Join(lsptest.Build(t), "nfa-lsp"))
	t.Run("BrokenClingo", b.brokenClingo)
	t.Run("MissingClingo", b.missingClingo)
	t.Run("EndlessGrounding", b.endlessGrounding)
	t.Run("NoClingoIsLeft", b.noClingoIsLeft)
	t.Run("BadMessages", b.badMessages)
	t.Run("FactsFile", b.factsFile)
	t.Run("FullDisk", b.fullDisk)
	t.Run("NoWatches", b.noWatches)
	t.Run("StrangersFolder", b.strangersFolder)
	t.Run("RapidEdits", b.rapidEdits)
}

// A process is a running server, and the connection to it.
type process struct {
	io.ReadCloser
	io.WriteCloser
	cmd  *exec.Cmd
	done chan struct{}
}

func (p *process) Close() error {
	_ = p.ReadCloser.Close()
	return p.WriteCloser.Close()
}

// spawn starts the server, after a line of shell that may set limits.
func (b binary) spawn(t *testing.T, dir, setUp string) *process {
	t.Helper()
	stdin, toServer, err := os.Pipe()
	must(t, err)
	fromServer, stdout, err := os.Pipe()
	must(t, err)
	p := &process{fromServer, toServer, exec.Command("sh", "-ec", setUp+"\n"+`exec "$0" --stdio`, string(b)), make(chan struct{})}
	var stderr bytes.Buffer
	p.cmd.Dir, p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = dir, stdin, stdout, &stderr
	must(t, p.cmd.Start())
	stdin.Close()
	stdout.Close()
	go func() {
		_ = p.cmd.Wait()
		close(p.done)
	}()
	t.Cleanup(func() {
		p.Close()
		if p.wait(t); stderr.Len() > 0 {
			t.Errorf("the server wrote: %s", &stderr)
		}
	})
	return p
}

func (p *process) wait(t *testing.T) (status int) {
	t.Helper()
	select {
	case <-p.done:
	case <-time.After(lsptest.Patience):
		t.Error("the server does not end")
		_ = p.cmd.Process.Signal(syscall.SIGQUIT)
		<-p.done
	}
	return p.cmd.ProcessState.ExitCode()
}

func (b binary) start(t *testing.T, config lsptest.Config, setUp string) (*lsptest.Editor, *process) {
	t.Helper()
	config.Dir = t.TempDir()
	p := b.spawn(t, config.Dir, setUp)
	config.Connection = p
	return config.Start(t), p
}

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
	// The bounds that need no solver prove nothing about a sample as tangled as this.
	e, _ := b.start(t, lsptest.Config{Files: lsptest.Files{"a.samples": tangled(40), "b.samples": mine, "mine.lp": plain}}, `PATH="$PWD/bin"`)
	e.Open("a.samples")
	if r := e.Result("a.samples"); r.Status != search.Consistent || !r.ClingoMissing {
		t.Errorf("%+v", r)
	}
	contains(t, e.Hover("a.samples", "+"), "accepted", "install")
	e.Open("b.samples")
	e.Result("b.samples")

	clingo, err := exec.LookPath("clingo")
	must(t, err)
	must(t, os.Mkdir(e.Path("bin"), 0o750))
	must(t, os.Symlink(clingo, e.Path("bin/clingo")))
	e.Save("b.samples")
	awaitStates(e, "b.samples", 2)
	if e.AwaitMessage("install"); len(e.Events(protocol.MethodWindowShowMessage)) != 1 {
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
		"output closed": func(e *lsptest.Editor, p *process) {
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

func (b binary) factsFile(t *testing.T) {
	const facts = ".nfa/a/facts.lp"
	for name, setUp := range map[string]string{
		".nfa is a link":       `ln -s other .nfa`,
		".nfa is a file":       `echo precious >.nfa`,
		"the folder is a link": `mkdir .nfa; ln -s ../other/a .nfa/a`,
		"the file is a link":   `mkdir -p .nfa/a; ln -s ../../other/a/facts.lp ` + facts,
		"the file is a pipe":   `mkdir -p .nfa/a; mkfifo ` + facts,
		"the user's file":      `mkdir -p .nfa/a; echo precious >` + facts,
		"read-only file":       `mkdir -p .nfa/a; cp other/a/facts.lp ` + facts + `; chmod a-w ` + facts,
	} {
		t.Run(name, func(t *testing.T) {
			setUp := `mkdir -p other/a; echo '` + search.FactsMark + ` precious' >other/a/facts.lp; ` + setUp
			e, _ := b.start(t, lsptest.Config{Files: lsptest.Files{"a.samples": even}}, setUp)
			before := listing(t, e.Dir)
			learnsWithoutFacts(e, "a.samples")
			if after := listing(t, e.Dir); after != before {
				t.Errorf("before:\n%s\nafter:\n%s", before, after)
			}
		})
	}

	t.Run("read-only folder", func(t *testing.T) {
		dir, err := os.MkdirTemp("", "nfa") // Unlike the test's own folders, anyone can reach it.
		must(t, err)
		t.Cleanup(func() { _ = errors.Join(os.Chmod(dir, 0o700), os.RemoveAll(dir)) })
		must(t, os.WriteFile(filepath.Join(dir, "a.samples"), []byte(even), 0o644))
		must(t, os.Chmod(dir, 0o555))
		e := lsptest.Config{Dir: dir, Connection: b.spawn(t, dir, withoutPrivileges())}.Start(t)
		learnsWithoutFacts(e, "a.samples")
	})
}

// withoutPrivileges makes permissions count for root too, as whom containers run tests.
func withoutPrivileges() string {
	if os.Geteuid() != 0 {
		return ""
	}
	return `exec setpriv --bounding-set=-dac_override --inh-caps=-dac_override "$0"`
}

// fullDisk has writes fail half-way, by a limit on the size of files.
func (b binary) fullDisk(t *testing.T) {
	old := search.FactsMark + " earlier\n"
	e, _ := b.start(t, lsptest.Config{Files: lsptest.Files{"a.samples": "+ " + strings.Repeat("a", 200), ".nfa/a/facts.lp": old}}, "ulimit -f 1")
	before := listing(t, e.Dir)
	learnsWithoutFacts(e, "a.samples")
	if after := listing(t, e.Dir); after != before {
		t.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
}

func learnsWithoutFacts(e *lsptest.Editor, name string) {
	e.Open(name)
	e.Notify(protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: e.Document(name)})
	e.AwaitMessage("were not written")
	e.AwaitResult(name, func(r learn.Notice) bool { return r.Status == search.Minimal })
}

// listing returns the names, kinds and texts of all files in a tree.
func listing(t *testing.T, dir string) string {
	var text strings.Builder
	must(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		var content []byte
		if err == nil && entry.Type().IsRegular() {
			content, err = os.ReadFile(path)
		}
		fmt.Fprintf(&text, "%s %v %q\n", path, entry.Type(), content)
		return err
	}))
	return text.String()
}

// noWatches opens more folders than the server will watch, which it treats as it does the system's refusal.
func (b binary) noWatches(t *testing.T) {
	e, _ := b.start(t, lsptest.Config{Files: lsptest.Files{"a.samples": mine, "mine.lp": plain}}, "ln -s . loop; ln -s self.lp self.lp; mkdir many; cd many; seq 10001 | xargs mkdir")
	e.AwaitMessage("not all folders can be watched")
	e.Open("a.samples")
	awaitStates(e, "a.samples", 2)
	e.Append("mine.lp", ":- k < 3.")
	e.Save("mine.lp")
	awaitStates(e, "a.samples", 3)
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
		e.AwaitEvent(protocol.MethodWindowShowMessageRequest, "`touch ran` as clingo and run the scripts")
		configure(e, hostile)
		e.Open("a.samples")
		contains(t, lsptest.Message(e.AwaitCode("part.txt", "script")[0]), "allowScripts")
		for _, include := range []string{"pipe.lp", "/dev/zero"} {
			e.SetText("mine.lp", plain+`#include "`+include+`".`)
			e.Save("mine.lp")
			contains(t, e.Result("a.samples").Message, "not a regular file")
		}
		e.SetText("mine.lp", plain)
		e.Save("mine.lp")
		awaitStates(e, "a.samples", 2)
		nothingRan(t, e)
	})
	t.Run("untrusted", func(t *testing.T) {
		e, _ := b.start(t, lsptest.Config{Files: files, Section: hostile, Choice: "Allow", Settings: map[string]any{"trusted": false, "clingo": scripted}}, "")
		e.WriteFile("part.txt", "")
		e.WriteFile("b.samples", tangled(40))
		e.Open("a.samples", "b.samples")
		contains(t, e.Result("a.samples").Message, "not trusted")
		if r := e.Result("b.samples"); r.Status != search.Consistent || r.ClingoMissing {
			t.Errorf("%+v", r)
		}
		nothingRan(t, e)
	})
	t.Run("the user agrees", func(t *testing.T) {
		e, _ := b.start(t, lsptest.Config{Files: files, Section: map[string]any{"clingo": []string{"false"}}, Choice: "Allow"}, "")
		e.WriteFile("mine.lp", plain+pigeons)
		e.Open("a.samples")
		e.AwaitMessage("false gave no answer")
	})
}
