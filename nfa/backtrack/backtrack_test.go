package backtrack

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/nfatest"
)

var (
	raPS1, raPS2 = Method{Scheme: 1, Random: true}, Method{Scheme: 2, Random: true}
	oaPS1, oaPS2 = Method{Scheme: 1}, Method{Scheme: 2}
)

// dealt spells the tasks for the paper's Example 1 with two states, as Example 3 does.
func dealt(m Method, workers, seed int) string {
	var names []string
	for _, task := range queueOf(feasibleSets(nfatest.Sample("+abc +c -a -ab"), 2), Options{m, workers, uint64(seed)}) {
		// F1 = {q0}, F2 = {q1} and F3 = {q0, q1} are the sets 1, 2 and 3.
		names = append(names, fmt.Sprintf("F%d,VO%d", task.final, task.ordering+1))
	}
	return strings.Join(names, " ")
}

func TestExample3(t *testing.T) {
	for _, test := range []struct {
		method  Method
		workers int
		want    string // one of the deals
		deals   int    // how many there are, over all seeds
	}{
		{raPS1, 3, "F1,VO3 F2,VO2 F3,VO3", 27},
		{raPS2, 3, "F2,VO1 F2,VO2 F2,VO3 F1,VO1 F1,VO2 F1,VO3 F3,VO1 F3,VO2 F3,VO3", 6},
		{oaPS1, 3, "F1,VO1 F2,VO2 F3,VO3", 1},
		{oaPS2, 3, "F1,VO1 F1,VO2 F1,VO3 F2,VO1 F2,VO2 F2,VO3 F3,VO1 F3,VO2 F3,VO3", 1},
		{oaPS1, 1, "F1,VO1 F2,VO2 F3,VO3", 1},
		{oaPS1, 5, "F1,VO1 F2,VO2 F3,VO3 F1,VO2 F2,VO3", 1},
		{oaPS1, 64, "F1,VO1 F2,VO2 F3,VO3 F1,VO2 F2,VO3 F3,VO1 F1,VO3 F2,VO1 F3,VO2", 1},
	} {
		deals := map[string]bool{}
		for seed := range 300 {
			deals[dealt(test.method, test.workers, seed)] = true
		}
		if !deals[test.want] || len(deals) != test.deals {
			t.Errorf("%+v: got %q", test, slices.Sorted(maps.Keys(deals)))
		}
	}
}

func TestFeasibleSets(t *testing.T) {
	for sample, want := range map[string][]set{
		"+a":   {1, 2, 4, 3, 5, 6, 7},
		"+ -a": {1, 3, 5, 7},
		"- +a": {2, 4, 6},
		"-":    {0, 2, 4, 6},
	} {
		if got := feasibleSets(nfatest.Sample(sample), 3); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", sample, got, want)
		}
	}
}

func TestMethodsAgreeWithBruteForce(t *testing.T) {
	for seed := range 150 {
		s := nfatest.RandomSample(nfatest.Rand(seed), "ab", 1+seed%14, 5)
		minimum := nfatest.Minimum(s, 3)
		for states := 1; states <= 3; states++ {
			for _, method := range []Method{raPS1, raPS2, oaPS1, oaPS2} {
				a, _, err := Search(t.Context(), s, states, Options{method, 1 + seed%4, uint64(seed)})
				if err != nil || (a != nil) != (states >= minimum) || a != nil && (a.States != states || len(a.Misclassified(s)) > 0) {
					t.Fatalf("%+v with %d states on %v (minimum %d): %v, %v", method, states, s, minimum, a, err)
				}
			}
		}
	}
}

func TestEachOrderingDecidesEachSetAlike(t *testing.T) {
	for seed := range 60 {
		s := nfatest.RandomSample(nfatest.Rand(seed), "ab", 8, 4)
		fits := map[set]bool{}
		for a := range nfatest.Fitting(s, 2, 0) {
			var final set
			for _, state := range a.Final {
				final |= 1 << state
			}
			fits[final] = true
		}
		w := newWorker(newWords(s), 2)
		for _, task := range queueOf([]set{0, 1, 2, 3}, Options{Method: oaPS2}) {
			if a, finished := w.run(task, func() bool { return false }); !finished || (a != nil) != fits[task.final] {
				t.Fatalf("%+v on %v: %v", task, s, a)
			}
		}
	}
}

func TestLongWordsDoNotOverflowTheCounts(t *testing.T) {
	long := strings.Repeat("ab", 1000)
	s := nfatest.Sample("+" + long + " -" + long + "a")
	for ordering := range ordering(orderings) {
		if a, _ := newWorker(newWords(s), 3).run(task{1, ordering}, func() bool { return false }); a == nil || len(a.Misclassified(s)) > 0 {
			t.Errorf("ordering %d: %v", ordering, a)
		}
	}
}

func TestStoppedSearchIsNoRefutation(t *testing.T) {
	cause := errors.New("stop")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(cause)
	s := nfatest.Sample("+a -b")
	if _, _, err := Search(ctx, s, 2, Options{Method: oaPS1}); !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
	if _, _, err := Search(t.Context(), s, MaxStates+1, Options{Method: oaPS1}); err == nil {
		t.Error("too many states were taken")
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, words := range []int{20, 500} {
		made, err := generate.New(b.Context(), generate.Options{Regex: `(a|b)*abab`, Words: words, NearMiss: true})
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint("words=", words), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := Search(b.Context(), made.Sample, 3, Options{Method: oaPS1}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
