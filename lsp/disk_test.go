//go:build unix

package lsp_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
)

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

// noWatches has the system refuse watches, in a user namespace with a limit of
// its own. Where there is none to be had, it exceeds the server's limit instead.
func (b binary) noWatches(t *testing.T) {
	const limit = "echo 2 >/proc/sys/user/max_inotify_watches"
	setUp := `ln -s . loop; ln -s self.lp self.lp; mkdir many; cd many; `
	if exec.Command("unshare", "-Ur", "sh", "-c", limit).Run() == nil {
		setUp += `mkdir 1 2; exec unshare -Ur sh -c '` + limit + `; exec "$0"' "$0"`
	} else {
		setUp += `seq 10001 | xargs mkdir`
	}
	e, _ := b.start(t, lsptest.Config{Files: lsptest.Files{"a.samples": mine, "mine.lp": plain}}, setUp)
	e.AwaitMessage("Not all folders can be watched")
	e.Open("a.samples")
	awaitStates(e, "a.samples", 2)
	e.Append("mine.lp", ":- k < 3.")
	e.Save("mine.lp")
	awaitStates(e, "a.samples", 3)
}
