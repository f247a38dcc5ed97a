package cache_test

import (
	"errors"
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/cache"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/nfatest"
)

// This variant reads errors/1 but excuses no word, so an automaton that fits need not be among its answers.
func TestAnAllowedErrorDoesNotKeepAVariantsAutomaton(t *testing.T) {
	t.Parallel()
	c := cache.New("")
	task := search.Task{Sample: nfatest.Sample("+a"), Encoding: probetest.Variant(t, "plain", ":- errors(N), N < 0."), Errors: 1}
	c.Learn(t.Context(), task, oneCore())
	task.Sample = nfatest.Sample("+a -aa")
	warm, cold := c.Learn(t.Context(), task, oneCore()), search.Learn(t.Context(), task, oneCore())
	if outcome(warm) != outcome(cold) || !warm.Fits() || warm.Automaton.States != 2 {
		t.Errorf("%s after the edit, %s cold", outcome(warm), outcome(cold))
	}
}

func TestAResultOfAScriptGoesWithThePermission(t *testing.T) {
	t.Parallel()
	c := cache.New("")
	task := search.Task{Sample: nfatest.Sample("+a -b"), Encoding: probetest.Variant(t, "plain", "#script (python)\n#end.")}
	// Not every clingo has Python, so this one is given the program without the script.
	command := []string{"sh", "-c", `sed '/^#script/,/^#end/d' | clingo "$@"`, "clingo"}
	allowed := search.Options{Solver: clingo.New(clingo.Config{Command: command, Jobs: 1, AllowScripts: true})}
	if result := c.Learn(t.Context(), task, allowed); result.Status != search.Minimal {
		t.Fatalf("with the permission: %s", outcome(result))
	}
	if result := c.Learn(t.Context(), task, oneCore()); !errors.Is(result.Err, encoding.ErrFaulty) {
		t.Errorf("without it: %s", outcome(result))
	}
}
