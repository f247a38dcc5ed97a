package search_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/nfatest"
)

// medium returns a sample that needs about five states: random words, or near misses.
func medium(t *testing.T, seed int) nfa.Sample {
	if seed%2 == 0 {
		return nfatest.RandomSample(nfatest.Rand(seed), "abc"[:2+seed/2%2], 38, 7)
	}
	benchmark, err := generate.New(t.Context(), generate.Options{Seed: uint64(seed), Size: 16, Words: 40, NearMiss: true})
	if err != nil {
		t.Fatal(err)
	}
	return benchmark.Sample
}

// checkWithClingo fails unless clingo alone refutes the size below a result's, on the words of its proof.
func checkWithClingo(t *testing.T, s nfa.Sample, result search.Result) {
	t.Helper()
	if result.LowerBound == 1 {
		return
	}
	query := encoding.Query{Instance: encoding.Instance{Sample: s.With(result.Proof), States: result.LowerBound - 1}}
	answer, err := encoding.BuiltIn(encoding.Default).Solve(t.Context(), oneCore().Solver, query)
	if err != nil || answer.Verdict != clingo.Unsatisfiable {
		t.Fatalf("%v: %s, but clingo does not refute a state fewer on %v (%v)", s.Examples, result.Summary(), result.Proof, err)
	}
}

func TestClingoConfirmsTheExactSearch(t *testing.T) {
	t.Parallel()
	searched := 0
	for seed := range 80 {
		s := medium(t, seed)
		result := learnMinimal(t, task(s, ""), withoutClingo())
		checkWithClingo(t, s, result)
		searched += min(result.Stats.Conflicts, 1)
	}
	if searched < 40 {
		t.Errorf("only %d samples needed the exact search", searched)
	}
}

func TestClingoConfirmsProofsByCases(t *testing.T) {
	search.SplitEarly(t)
	split := 0
	for seed := range 30 {
		s, mostCases := medium(t, seed), 0
		options := search.Options{Solver: clingo.New(clingo.Config{Jobs: 1 + seed%3}), Update: func(r search.Result) {
			if r.Unfinished != nil {
				mostCases = max(mostCases, len(r.Unfinished.Open))
			}
		}}
		checkWithClingo(t, s, learnMinimal(t, task(s, ""), options))
		if mostCases > 2 {
			split++
		}
	}
	if split < 10 {
		t.Errorf("only %d proofs were split", split)
	}
}

// onCluster returns options whose clingo waits in a queue, where some lines of shell run first.
func onCluster(t *testing.T, lines string) search.Options {
	script := filepath.Join(t.TempDir(), "launcher")
	if err := os.WriteFile(script, []byte(lines+"\nexec clingo \"$@\"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return search.Options{Solver: clingo.New(clingo.Config{Command: []string{"sh", script}, Jobs: 4, Queued: true})}
}

func TestCasesGoToACluster(t *testing.T) {
	search.SplitEarly(t)
	calls := 0
	for seed := range 12 {
		// The first two jobs die after words that look like a refutation.
		options := onCluster(t, `if mkdir "$0.1" || mkdir "$0.2"; then echo UNSATISFIABLE; kill -9 $$; fi 2>/dev/null`)
		s := medium(t, seed)
		result := learnMinimal(t, task(s, ""), options)
		checkWithClingo(t, s, result)
		calls += result.Stats.Calls
	}
	if calls < 30 {
		t.Errorf("only %d cases went to clingo", calls)
	}
}

func TestALostCaseIsNeverRefuted(t *testing.T) {
	search.SplitEarly(t)
	result := search.Learn(t.Context(), task(hard(), ""), onCluster(t, "echo UNSATISFIABLE; kill -9 $$"))
	if result.Status != search.Consistent || result.Unfinished == nil || !strings.Contains(result.Message, "one case of the proof failed 5 times") {
		t.Errorf("%s: %s", result.Progress(), result.Message)
	}
}

// The proof is stopped after every few cases, and goes on from its saved form.
func TestFinishedCasesOutlastACancel(t *testing.T) {
	search.SplitEarly(t)
	s := nfatest.RandomSample(nfatest.Rand(4), "ab", 40, 7)
	question, known, stops := task(s, ""), search.Knowledge{}, 0
	for last := (search.Result{}); ; stops++ {
		ctx, cancel := context.WithCancel(t.Context())
		options := withoutClingo()
		options.Update = func(r search.Result) {
			goesOn := r.Unfinished != nil && last.Unfinished != nil && r.Unfinished.States == last.Unfinished.States
			switch {
			case r.Unfinished == nil:
			case goesOn && r.Unfinished.Done() < last.Unfinished.Done():
				t.Errorf("%q came after %q", r.Progress(), last.Progress())
			case !goesOn || r.Unfinished.Done() > last.Unfinished.Done()+0.1:
				cancel()
			}
		}
		result, knowledge := search.Resume(ctx, question, known, options)
		cancel()
		if result.Status == search.Minimal {
			checkWithClingo(t, s, result)
			break
		}
		if result.Unfinished != nil && !strings.Contains(result.Progress(), "% of the cases with") {
			t.Fatalf("the progress is %q", result.Progress())
		}
		text, err := json.Marshal(knowledge.Save(question.Key(), false))
		var saved search.Saved
		if err != nil || json.Unmarshal(text, &saved) != nil {
			t.Fatalf("%s, %v", text, err)
		}
		known, last = question.Restore(t.Context(), question.Key(), saved), result
	}
	if stops < 3 {
		t.Errorf("the proof was stopped only %d times", stops)
	}
}

func TestFinishedCasesGoWithTheirWords(t *testing.T) {
	search.SplitEarly(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := withoutClingo()
	options.Update = func(r search.Result) {
		if r.Unfinished != nil && r.Unfinished.Done() > 0 && r.Unfinished.Done() < 1 {
			cancel()
		}
	}
	stopped, known := search.Resume(ctx, task(hard(), ""), search.Knowledge{}, options)
	if stopped.Unfinished == nil {
		t.Fatalf("no proof is under way: %s", stopped.Progress())
	}
	longer := nfa.Example{Word: nfatest.Word(strings.Repeat("ab", 10))}
	if result, _ := search.Resume(ctx, task(hard().Edited([]nfa.Example{longer}, nil), ""), known, withoutClingo()); result.Unfinished == nil {
		t.Error("a further word lost the finished cases")
	}
	fewer := hard().Edited(nil, stopped.Unfinished.Examples[:1])
	if result, _ := search.Resume(ctx, task(fewer, ""), known, withoutClingo()); result.Unfinished != nil {
		t.Error("the finished cases outlasted a word on which they rest")
	}
}
