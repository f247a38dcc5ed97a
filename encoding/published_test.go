package encoding_test

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/nfatest"
)

// fitsWith reports whether a built-in has an automaton of one size, and checks that automaton.
func fitsWith(t *testing.T, name string, s nfa.Sample, states int) *nfa.Automaton {
	t.Helper()
	query := encoding.Query{Instance: encoding.Instance{Sample: s, States: states}}
	fit, err := encoding.BuiltIn(name).Fit(t.Context(), clingo.New(clingo.Config{}), query, nil)
	if err != nil || len(fit.Wrong) > 0 || len(fit.Problems) > 0 || (fit.Automaton == nil) != (fit.Verdict == clingo.Unsatisfiable) {
		t.Fatalf("%s with %d states on %v: %+v, %v", name, states, s, fit, err)
	}
	return fit.Automaton
}

// tinySamples are some corner cases, and then seeded ones.
func tinySamples(count int) []nfa.Sample {
	samples := []nfa.Sample{nfatest.Sample("+"), nfatest.Sample("-"), nfatest.Sample("- -a"), nfatest.Sample("+a -b"), nfatest.Sample("+ab -a -b")}
	for seed := range count {
		samples = append(samples, nfatest.RandomSample(nfatest.Rand(seed), "ab", 3+seed%12, 4))
	}
	return samples
}

func TestPublishedMethodsAgreeWithBruteForce(t *testing.T) {
	for _, s := range tinySamples(25) {
		minimum := nfatest.Minimum(s, 3)
		for _, name := range []string{"sat", "ra-ps1", "ra-ps2", "oa-ps1", "oa-ps2"} {
			for states := 1; states <= 3; states++ {
				if found := fitsWith(t, name, s, states) != nil; found != (states >= minimum) {
					t.Errorf("%s with %d states on %v: found is %t, and the minimum %d", name, states, s, found, minimum)
				}
			}
		}
	}
}

func TestMethodsWaitForTheSolversCores(t *testing.T) {
	solver := clingo.New(clingo.Config{Jobs: 1})
	release, err := solver.Reserve(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	solve := func(ctx context.Context) error {
		_, err := encoding.BuiltIn("oa-ps1").Solve(ctx, solver, encoding.Query{Instance: encoding.Instance{Sample: nfatest.Sample("+a"), States: 1}})
		return err
	}
	brief, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := solve(brief); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with no core free: %v", err)
	}
	release()
	if err := errors.Join(solve(t.Context()), solve(t.Context())); err != nil {
		t.Error(err)
	}
}

// hasDFA tries every transition table.
func hasDFA(s nfa.Sample, states int) bool {
	words, table := s.Numbered(), make([]int, states*len(s.Alphabet))
	fits := func() bool {
		var ends [2]uint // of negative and of positive words
		for i, word := range words {
			state := 0
			for _, symbol := range word {
				state = table[int(symbol)*states+state]
			}
			if s.Examples[i].Positive {
				ends[1] |= 1 << state
			} else {
				ends[0] |= 1 << state
			}
		}
		return ends[0]&ends[1] == 0
	}
	var fill func(cell int) bool
	fill = func(cell int) bool {
		if cell == len(table) {
			return fits()
		}
		for table[cell] = range states {
			if fill(cell + 1) {
				return true
			}
		}
		return false
	}
	return fill(0)
}

func TestDFAAgreesWithBruteForce(t *testing.T) {
	for _, s := range tinySamples(40) {
		for states := 1; states <= 4; states++ {
			a := fitsWith(t, "dfa", s, states)
			if want := hasDFA(s, states); (a != nil) != want {
				t.Errorf("%d states on %v: got %v, but brute force says %t", states, s, a, want)
			}
			for state := 0; a != nil && state < states; state++ {
				if slices.ContainsFunc(s.Alphabet, func(symbol string) bool { return len(a.Moves(state, symbol)) != 1 }) {
					t.Errorf("not a complete DFA: %v", a)
				}
			}
		}
	}
}

func TestDFAKeepsOneNumberingOfEachAutomaton(t *testing.T) {
	// There are 216 transition tables with 3 reachable states and 2 symbols, up to renaming (OEIS A006689).
	answer, err := encoding.BuiltIn("dfa").Solve(t.Context(), clingo.New(clingo.Config{}), encoding.Query{
		Instance: encoding.Instance{Sample: nfatest.Sample("+a +b"), States: 3},
		Further:  ":- q(I), not final(I).", Args: []string{"--models=0"}, AllModels: true,
	})
	if err != nil || len(answer.Models) != 216 {
		t.Errorf("%d models, %v", len(answer.Models), err)
	}
}

func TestDistinctPrefixesAreAsManyAsTheResidues(t *testing.T) {
	s := nfatest.Sample("+ -a -aa -aaa +aaaa -aaaaa -aaaaaa -aaaaaaa +aaaaaaaa")
	if facts := encoding.BuiltIn("dfa").Facts(encoding.Instance{Sample: s}); strings.Count(facts, "distinct(") != 4 || !strings.Contains(facts, "distinct(lambda,0).") {
		t.Error(facts)
	}
}

func benchmarkSizes(b *testing.B, do func(nfa.Sample)) {
	for _, words := range []int{100, 20_000} {
		made, err := generate.New(b.Context(), generate.Options{Seed: 1, Alphabet: "abcd", Words: words})
		if err != nil {
			b.Fatal(err)
		}
		b.Run("words="+strconv.Itoa(words), func(b *testing.B) {
			for b.Loop() {
				do(made.Sample)
			}
		})
	}
}

func BenchmarkDFAFacts(b *testing.B) {
	e := encoding.BuiltIn("dfa")
	benchmarkSizes(b, func(s nfa.Sample) { e.Facts(encoding.Instance{Sample: s}) })
}
