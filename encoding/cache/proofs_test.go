package cache_test

import (
	"context"
	"os"
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/cache"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/nfatest"
)

func TestOnlyUnfinishedProofsAreKept(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	task := search.Task{Path: "a.samples", Sample: nfatest.RandomSample(nfatest.Rand(1), "abcde", 130, 9), Encoding: encoding.BuiltIn("")}
	// learn runs until there is a proof with so much done, and ends with a cause.
	learn := func(proofs cache.Proofs, done float64, cause error) search.Result {
		ctx, cancel := context.WithCancelCause(t.Context())
		defer cancel(nil)
		options := oneCore()
		options.Update = func(r search.Result) {
			if done == 0 || r.Unfinished != nil && r.Unfinished.Done() >= done && r.Unfinished.Done() < 1 {
				cancel(cause)
			}
		}
		return proofs.Learn(ctx, task, options)
	}
	first := learn(cache.Proofs{Dir: dir}, 1e-9, context.Canceled)
	if first.Unfinished == nil {
		t.Fatalf("no proof is under way: %s", first.Progress())
	}
	if again := learn(cache.Proofs{Dir: dir}, 0, clingo.ErrTimeLimit); again.Progress() != first.Progress() {
		t.Errorf("after a cancel: %q, and before it %q", again.Progress(), first.Progress())
	}
	if cold := learn(cache.Proofs{Dir: dir}, 0, clingo.ErrTimeLimit); cold.Unfinished != nil {
		t.Errorf("after a limit it went on unasked: %s", cold.Progress())
	}
	if again := learn(cache.Proofs{Dir: dir, AfterLimit: true}, 0, clingo.ErrTimeLimit); again.Progress() != first.Progress() {
		t.Errorf("after a limit: %q, and before it %q", again.Progress(), first.Progress())
	}

	task.Sample = nfatest.Sample("+a -b")
	result := cache.Proofs{Dir: dir, AfterLimit: true}.Learn(t.Context(), task, oneCore())
	if files, _ := os.ReadDir(dir); result.Summary() != "1 state, minimal" || len(files) > 0 {
		t.Errorf("with other words: %s, and %d files are left", result.Summary(), len(files))
	}
}
