//go:build unix

package lsp_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
)

// startWithLog starts an editor on one core, with a clingo that logs its calls on the symbol x. That leaves out
// those of verify, whose samples lack it. The function that it returns counts the calls whose arguments have a text.
func startWithLog(t *testing.T, files lsptest.Files) (*lsptest.Editor, func(string) int) {
	const script = `program=$(cat); case $program in *'"x"'*) echo "$*" >>"$0";; esac; printf '%s\n' "$program" | clingo "$@"`
	log := filepath.Join(t.TempDir(), "calls")
	command := []string{"sh", "-c", script, log}
	e := lsptest.Config{Settings: map[string]any{"jobs": 1, "clingo": command}, Files: files}.Start(t)
	return e, func(text string) int {
		calls, _ := os.ReadFile(log) // There is none before the first call.
		return strings.Count(string(calls), text)
	}
}

func TestFalseClaimOfLazinessCostsNoAutomaton(t *testing.T) {
	needsTwoWords := probetest.Text(t, "plain", ":- final(I), #count { W : positive(W), reach(W,I) } < 2.")
	e := lsptest.Start(t, lsptest.Files{"a.samples": "@encoding mine.lp\n+ a\n- b\n", "mine.lp": needsTwoWords})
	e.Open("a.samples")
	if r := e.Result("a.samples"); r.Status != search.None {
		t.Fatalf("with one positive word: %s", r.Summary)
	}
	e.Append("a.samples", "+ aa\n")
	e.Save("a.samples")
	awaitStates(e, "a.samples", 1)
}

func TestVariantResumesAfterAnotherSample(t *testing.T) {
	slowAtThree := probetest.Text(t, "paper", ":- k < 3.", strings.Replace(pigeons, "P = 1..30", "P = 1..30, k = 3", 1))
	e, calls := startWithLog(t, lsptest.Files{"slow.samples": strings.ReplaceAll(mine, "a", "x"), "mine.lp": slowAtThree, "a.samples": even})
	e.Open("slow.samples")
	e.AwaitResult("slow.samples", func(r learn.Notice) bool { return r.LowerBound == 3 })
	before := calls("k=2")
	e.Open("a.samples")
	e.Await("the slow run to go on", func() bool { return len(runs(e)) == 3 })
	_, err := e.Execute("nfa.cancel", "slow.samples")
	must(t, err)
	if r := e.Result("slow.samples"); r.LowerBound != 3 || before == 0 || calls("k=2") != before {
		t.Errorf("%s, after %d and then %d calls at 2 states", r.Summary, before, calls("k=2"))
	}
}

func TestWordThatFitsCostsAVariantOneCall(t *testing.T) {
	for name, variant := range map[string]string{
		"a further rule":  probetest.Text(t, "default", ":- final(I), not q(I)."),
		"a reworded rule": plain,
	} {
		t.Run(name, func(t *testing.T) {
			e, calls := startWithLog(t, lsptest.Files{"a.samples": "@encoding mine.lp\n+ xxx\n+ y\n- x\n- xx\n", "mine.lp": variant})
			e.Open("a.samples")
			first := awaitStates(e, "a.samples", 3)
			before := calls("k=")
			line := "- ε\n"
			if slices.Contains(first.Final, 0) {
				line = "+ ε\n"
			}
			e.Append("a.samples", line)
			e.Save("a.samples")
			e.AwaitResult("a.samples", func(r learn.Notice) bool {
				return r.Version > first.Version && !r.Running && r.Status == search.Minimal
			})
			if more := calls("k=") - before; before == 0 || more > 1 {
				t.Errorf("%d calls at first, and %d after the save", before, more)
			}
		})
	}
}
