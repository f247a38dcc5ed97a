package lsp_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"nfa-lsp/lsp/lsptest"
)

// awaitFile waits until a file holds a text. The server does not announce its writes, so this polls.
func awaitFile(t *testing.T, path, part string) string {
	t.Helper()
	deadline := time.Now().Add(lsptest.Patience)
	for tick := time.Tick(5 * time.Millisecond); ; <-tick {
		text, err := os.ReadFile(path)
		if strings.Contains(string(text), part) {
			return string(text)
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s lacks %q: %v\n%s", path, part, err, text)
		}
	}
}

func TestFactsFile(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": mine, "...samples": even, "closed.samples": mine, "mine.lp": plain})
	e.Open("a.samples")
	e.Save("a.samples")
	_, header, _ := strings.Cut(awaitFile(t, e.Path(".nfa/a/facts.lp"), `symbol("a").`), "%   ")
	awaitFile(t, e.Path(".nfa/.gitignore"), "*")
	command, err := shellquote.Split(header[:strings.IndexByte(header, '\n')])
	must(t, err)
	byHand := exec.Command(command[0], command[1:]...)
	byHand.Dir = e.Path(".nfa/a")
	output, _ := byHand.CombinedOutput()
	lsptest.Contains(t, string(output), "final(", "\nSATISFIABLE")

	e.Close("a.samples")
	e.WriteFile("closed.samples", mine+"+ b\n")
	e.WriteFile("a.samples", mine+"+ b\n")
	awaitFile(t, e.Path(".nfa/a/facts.lp"), `symbol("b").`)
	e.WriteFile("mine.lp", plain+":- errors(1).")
	awaitFile(t, e.Path(".nfa/a/facts.lp"), "errors(0).")

	e.Open("...samples")
	e.Save("...samples")
	awaitFile(t, e.Path(".nfa/...samples/facts.lp"), "positive(lambda).")
	if _, err := os.Stat(e.Path(".nfa/closed")); err == nil || len(e.Notices("closed.samples")) > 0 {
		t.Error("a sample that was never opened got facts or a run")
	}
}
