package search_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
)

func oneCore() search.Options { return search.Options{Solver: clingo.New(clingo.Config{Jobs: 1})} }

func withoutClingo() search.Options {
	return search.Options{Solver: clingo.New(clingo.Config{Command: []string{"no-such-clingo"}, Jobs: 1})}
}

func task(s nfa.Sample, name string) search.Task {
	return search.Task{Sample: s, Encoding: encoding.BuiltIn(name)}
}

func unaided(s nfa.Sample, e *encoding.Encoding) search.Task {
	return search.Task{Sample: s, Encoding: e, Unaided: true}
}

// learnMinimal learns, and checks the result with a matcher of its own.
func learnMinimal(t *testing.T, task search.Task, options search.Options) search.Result {
	t.Helper()
	result := search.Learn(t.Context(), task, options)
	if result.Status != search.Minimal || result.LowerBound != result.Automaton.States || result.Err != nil {
		t.Fatalf("%v: %s, %s", task.Sample.Examples, result.Summary(), result.Message)
	}
	if wrong := nfatest.Misclassified(result.Automaton, task.Sample); len(wrong) > task.Errors || !slices.Equal(wrong, result.Misclassified) {
		t.Fatalf("%v: wrong on %v, reported %v", task.Sample.Examples, wrong, result.Misclassified)
	}
	return result
}

// hard returns a sample whose minimum takes far longer to prove than any test waits.
func hard() nfa.Sample { return nfatest.RandomSample(nfatest.Rand(1), "ab", 400, 12) }

func TestDefaultAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	searched := 0
	for seed := range 3000 {
		r := nfatest.Rand(seed)
		s := nfatest.RandomSample(r, "ab"[:1+min(seed%5, 1)], 1+r.IntN(7), 4)
		result := learnMinimal(t, task(s, ""), oneCore())
		if want := nfatest.Minimum(s, 3); min(result.Automaton.States, 4) != want {
			t.Fatalf("%v: %d states, brute force finds %d", s.Examples, result.Automaton.States, want)
		}
		if below := result.LowerBound - 1; below <= 2 && nfatest.Minimum(s.With(result.Proof), below) <= below {
			t.Fatalf("%v: the proof %v does not refute %d states", s.Examples, result.Proof, below)
		}
		searched += min(result.Stats.Conflicts, 1)
	}
	if searched < 100 {
		t.Errorf("only %d samples needed the exact search", searched)
	}
}

// With no help from Go, this tests the text of default.lp at every size.
func TestDefaultAgreesWithPlain(t *testing.T) {
	t.Parallel()
	for seed := range 120 {
		s := nfatest.RandomSample(nfatest.Rand(seed), "abc"[:1+seed%3], 6+seed%14, 5)
		want := learnMinimal(t, unaided(s, encoding.BuiltIn("plain")), oneCore()).Automaton.States
		for _, question := range []search.Task{unaided(s, encoding.BuiltIn("")), task(s, "")} {
			if got := learnMinimal(t, question, oneCore()).Automaton.States; got != want {
				t.Fatalf("%v: unaided %t finds %d states, plain %d", s.Examples, question.Unaided, got, want)
			}
		}
	}
}

// Long words with repetitions are where the facts have pieces.
func TestPiecesKeepTheSize(t *testing.T) {
	t.Parallel()
	fastest, withPieces := encoding.BuiltIn(""), 0
	for seed := range uint64(30) {
		benchmark, err := generate.New(t.Context(), generate.Options{Seed: seed, Regex: []string{"(ab|b)*a(ba)*", "(aab)*(bb)*", "a(b*c)*(ab)*"}[seed%3], Words: 30, NearMiss: seed%2 == 0})
		if err != nil {
			t.Fatal(err)
		}
		s := benchmark.Sample
		if strings.Contains(fastest.Facts(encoding.Instance{Sample: s}), "\npiece(") {
			withPieces++
		}
		got, want := learnMinimal(t, unaided(s, fastest), oneCore()), learnMinimal(t, unaided(s, encoding.BuiltIn("plain")), oneCore())
		if got.Automaton.States != want.Automaton.States {
			t.Fatalf("%v: %s, but plain finds %s", s.Examples, got.Summary(), want.Summary())
		}
	}
	if withPieces < 20 {
		t.Errorf("only %d samples have pieces", withPieces)
	}
}

func TestJobsFindTheSameSize(t *testing.T) {
	t.Parallel()
	s := nfatest.RandomSample(nfatest.Rand(3), "ab", 64, 8)
	one := learnMinimal(t, task(s, ""), oneCore())
	if again := learnMinimal(t, task(s, ""), oneCore()); !cmp.Equal(one.Automaton, again.Automaton) {
		t.Errorf("one core gave two automata:\n%s", cmp.Diff(one.Automaton, again.Automaton))
	}
	many := learnMinimal(t, task(s, ""), search.Options{Solver: clingo.New(clingo.Config{Jobs: 5})})
	if one.Stats.Conflicts < 4000 || many.Automaton.States != one.Automaton.States {
		t.Errorf("one core: %s in %d conflicts; five: %s", one.Summary(), one.Stats.Conflicts, many.Summary())
	}
}

func TestErrorsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for seed := range 120 {
		r := nfatest.Rand(seed)
		s := nfatest.RandomSample(r, "ab", 12, 4)
		if seed%3 == 0 {
			s = s.With(append(s.Examples, nfa.Example{Word: s.Examples[0].Word, Positive: !s.Examples[0].Positive}))
		}
		question := task(s, "")
		question.Errors = 1 + seed%2
		result := learnMinimal(t, question, oneCore())
		states, wrong := result.Automaton.States, len(result.Misclassified)
		if states > 3 {
			continue
		}
		if states > 1 {
			for range nfatest.Fitting(s, states-1, question.Errors) {
				t.Fatalf("%v: %d states are too many", s.Examples, states)
			}
		}
		if wrong > 0 {
			for range nfatest.Fitting(s, states, wrong-1) {
				t.Fatalf("%v: %d wrong words are too many", s.Examples, wrong)
			}
		}
	}
}

func TestStatuses(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, words, encoding, more string
		sizes                       sample.Sizes
		want, message               string
	}{
		{name: "the empty word", words: "+ -a", want: "minimal 1 1"},
		{name: "only the empty word", words: "+", sizes: sample.Sizes{Min: 2, Max: 2}, want: "consistent 2 1"},
		{name: "only negative words", words: "-a -b", want: "minimal 1 1"},
		{name: "no sink", words: "+a -b", want: "minimal 1 1"},
		{name: "rule 14 needs a sink", words: "+a -b", encoding: "paper", want: "minimal 2 2"},
		{name: "sizes start late", words: "+a -b", sizes: sample.Sizes{Min: 3, Max: 8}, want: "consistent 3 1", message: "below 3"},
		{name: "a refuted size settles those below", words: "+aa - -a -aaa -aaaa", encoding: "plain", sizes: sample.Sizes{Min: 2, Max: 8}, want: "minimal 3 3"},
		{name: "but not for a user's encoding", words: "+a -b", encoding: "plain", more: ":- k = 2.", sizes: sample.Sizes{Min: 2, Max: 8}, want: "consistent 3 1"},
		{name: "sizes end early", words: "+aa - -a -aaa -aaaa", sizes: sample.Sizes{Min: 1, Max: 2}, want: "none 0 3", message: "1 to 2 states; 3 are enough"},
		{name: "never an answer", words: "+a -b", encoding: "plain", more: ":- q(0).", want: "none 0 5", message: "mine.lp allows no automaton with 1 to 4 states, though one with 1 state fits"},
	} {
		t.Run(c.name, func(t *testing.T) {
			question := task(nfatest.Sample(c.words), c.encoding)
			question.Sizes = c.sizes
			if c.more != "" {
				question.Encoding = probetest.Variant(t, c.encoding, c.more)
			}
			report := search.Learn(t.Context(), question, oneCore()).Report()
			if got := fmt.Sprint(report.Status, " ", report.States, " ", report.LowerBound); got != c.want || !strings.Contains(report.Message, c.message) {
				t.Errorf("got %s (%s), want %s (%s)", got, report.Message, c.want, c.message)
			}
		})
	}
}

func TestOnlyOptimalAnswersCount(t *testing.T) {
	t.Parallel()
	question := search.Task{Sample: nfatest.Sample("+ab +abab - -a -b -ba"), Encoding: probetest.Variant(t, "plain", "#maximize { 1,I,C,J : delta(I,C,J) }.")}
	result := learnMinimal(t, question, oneCore())
	most := 0
	for a := range nfatest.Fitting(question.Sample, result.Automaton.States, 0) {
		most = max(most, len(a.Transitions))
	}
	if !result.Optimal || !slices.Equal(result.Cost, []int{-most}) || len(result.Automaton.Transitions) != most {
		t.Errorf("cost %v, optimal %t, %d transitions; want %d", result.Cost, result.Optimal, len(result.Automaton.Transitions), most)
	}
}

func TestCancelKeepsTheBestSoFar(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options, last := oneCore(), search.Result{}
	options.Update = func(r search.Result) {
		if r.LowerBound < last.LowerBound || last.Automaton != nil && r.Automaton.States > last.Automaton.States {
			t.Errorf("%q came after %q", r.Summary(), last.Summary())
		}
		last = r
		if r.Stats.Conflicts > 0 {
			cancel()
		}
	}
	result := search.Learn(ctx, task(hard(), ""), options)
	if result.Status != search.Consistent || !errors.Is(result.Err, context.Canceled) || nfatest.Misclassified(result.Automaton, hard()) != nil {
		t.Errorf("%s, %v", result.Summary(), result.Err)
	}
}

func TestTimeLimit(t *testing.T) {
	t.Parallel()
	for alone, want := range map[bool]search.Status{false: search.Consistent, true: search.Unknown} {
		for _, limit := range []time.Duration{time.Nanosecond, 100 * time.Millisecond} {
			options := oneCore()
			options.TimeLimit = limit
			question := search.Task{Sample: hard(), Encoding: encoding.BuiltIn("plain"), Unaided: alone}
			if result := search.Learn(t.Context(), question, options); result.Status != want || !errors.Is(result.Err, clingo.ErrTimeLimit) {
				t.Errorf("unaided %t in %s: %s, %v", alone, limit, result.Status, result.Err)
			}
		}
	}
}

func TestWithoutClingo(t *testing.T) {
	t.Parallel()
	options := withoutClingo()
	benchmark, err := generate.New(t.Context(), generate.Options{Regex: "(a|bb)*c(ab)*a|bca*", Words: 300, NearMiss: true})
	if err != nil {
		t.Fatal(err)
	}
	question := task(benchmark.Sample, "")
	learnMinimal(t, question, options)
	question.Errors = 1 // Only clingo can prove a size with wrong words.
	result := search.Learn(t.Context(), question, options)
	if !result.Fits() || result.Automaton.States > benchmark.DFA.States || !errors.Is(result.Err, clingo.ErrMissing) || !strings.Contains(result.Message, "install") {
		t.Errorf("%s, %s; the DFA has %d states", result.Summary(), result.Message, benchmark.DFA.States)
	}
	if result := search.Learn(t.Context(), task(benchmark.Sample, "paper"), options); result.Status != search.Unknown {
		t.Errorf("paper: %s", result.Status)
	}
}

func TestFactsPastTheMemoryLimitStartNoSolver(t *testing.T) {
	t.Parallel()
	options := search.Options{Solver: clingo.New(clingo.Config{Command: []string{"no-such-clingo"}, MemoryLimit: 100_000})}
	if result := search.Learn(t.Context(), unaided(hard(), encoding.BuiltIn("paper")), options); result.Status != search.Unknown || !errors.Is(result.Err, clingo.ErrMemoryLimit) {
		t.Errorf("%s, %v", result.Status, result.Err)
	}
}

// The server survives a panic only if it reaches the goroutine that called Learn.
func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); !strings.Contains(fmt.Sprint(cause), "in an update") {
			t.Errorf("recovered %v", cause)
		}
	}()
	search.Learn(t.Context(), task(hard(), ""), search.Options{Solver: clingo.New(clingo.Config{Jobs: 2}), Update: func(result search.Result) {
		if result.Automaton != nil {
			panic("in an update")
		}
	}})
}
