package exact_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/exact"
	"nfa-lsp/nfa/fooling"
	"nfa-lsp/nfa/nfatest"
)

// problem pins a fooling set, if asked to. Without pins, more states are sorted.
func problem(s nfa.Sample, states int, pins bool) exact.Problem {
	p := exact.Problem{Sample: s, Words: s.Numbered(), States: states}
	if pins {
		graph := fooling.NewGraph(s, p.Words, 256)
		proof, _ := graph.Proof(graph.Central())
		p.Symmetry = exact.Pinning(s, p.Words, graph.Central(), proof)
	}
	p.Symmetry.Ranked = exact.CommonSuffixes(s, p.Words)
	return p
}

// solve returns an automaton that it has checked, or nil after a refutation.
func solve(t *testing.T, search *exact.Search, p exact.Problem, c exact.Case) *nfa.Automaton {
	t.Helper()
	a, isRefuted := search.Run(t.Context(), c, math.MaxInt)
	if isRefuted == (a != nil) || a != nil && (a.States > p.States || len(nfatest.Misclassified(a, p.Sample)) > 0) {
		t.Fatalf("%v with %d states: refuted %t, automaton %v", p.Sample.Examples, p.States, isRefuted, a)
	}
	return a
}

func TestAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	refuted := 0
	for seed := range 200 {
		r := nfatest.Rand(seed)
		s := nfatest.RandomSample(r, "ab"[:1+min(seed%5, 1)], 1+r.IntN(14), 5)
		minimum := nfatest.Minimum(s, 3)
		for states := 1; states <= 3; states++ {
			p := problem(s, states, seed%2 == 0)
			search := exact.New(p, nil)
			if found := solve(t, search, p, nil) != nil; found != (states >= minimum) {
				t.Fatalf("%v: found one with %d states: %t, but the minimum is %d", s.Examples, states, found, minimum)
			}
			if states >= minimum {
				continue
			}
			refuted++
			if nfatest.Minimum(s.With(search.Examples()), states) <= states {
				t.Fatalf("%v: the words %v do not refute %d states", s.Examples, search.Examples(), states)
			}
		}
	}
	if refuted < 200 {
		t.Errorf("only %d refutations were tested", refuted)
	}
}

// labelled returns words with the labels that an automaton gives them.
func labelled(a *nfa.Automaton, s nfa.Sample) nfa.Sample {
	examples := slices.Clone(s.Examples)
	for i := range examples {
		examples[i].Positive = nfatest.Accepts(a, examples[i].Word)
	}
	return s.With(examples)
}

// Past the reach of brute force, a size at which an automaton is known to fit must never be refuted.
func TestFindsAPlantedAutomaton(t *testing.T) {
	t.Parallel()
	for seed := range 150 {
		r, alphabet, states := nfatest.Rand(seed), "abc"[:2+seed%2], 3+seed%4
		words, length := 150, 9
		switch seed % 50 {
		case 0:
			words, length = 5000, 14 // More than are watched.
		case 1:
			words, length, states = 20, 60, 3 // Longer than their cuts are many.
		}
		s := labelled(nfatest.RandomAutomaton(r, alphabet, states), nfatest.RandomSample(r, alphabet, words, length))
		p := problem(s, states, seed%3 > 0)
		if solve(t, exact.New(p, nil), p, nil) == nil {
			t.Fatalf("seed %d: %d states are refuted, though they fit", seed, states)
		}
	}
}

func TestTheLargestSize(t *testing.T) {
	t.Parallel()
	var words []string
	for length := range 2 * exact.MaxStates {
		words = append(words, "-"+strings.Repeat("a", length))
	}
	words[exact.MaxStates-1] = "+" + strings.Repeat("a", exact.MaxStates-1)
	s := nfatest.Sample(strings.Join(words, " "))
	for states, fits := range map[int]bool{exact.MaxStates - 1: false, exact.MaxStates: true} {
		p := problem(s, states, true)
		if found := solve(t, exact.New(p, nil), p, nil) != nil; found != fits {
			t.Errorf("%d states: found %t", states, found)
		}
	}
}

// holds reports whether an automaton meets a condition, by the definition alone.
func holds(a *nfa.Automaton, c exact.Condition) bool {
	if c.IsSuffix {
		return c.Holds == nfatest.Accepts(swapped(a, 0, c.State), c.Word)
	}
	return c.Holds == nfatest.Accepts(nfa.New(a.States, a.Alphabet, []int{c.State}, a.Transitions), c.Word)
}

// swapped returns an automaton in which two states have each other's numbers.
func swapped(a *nfa.Automaton, i, j int) *nfa.Automaton {
	numbers := []int{0, 1, 2}
	numbers[i], numbers[j] = j, i
	final, transitions := slices.Clone(a.Final), slices.Clone(a.Transitions)
	for n, state := range final {
		final[n] = numbers[state]
	}
	for n, t := range transitions {
		transitions[n] = nfa.Transition{From: numbers[t.From], Symbol: t.Symbol, To: numbers[t.To]}
	}
	return nfa.New(a.States, a.Alphabet, final, transitions)
}

func isIn(a *nfa.Automaton, c exact.Case) bool {
	return !slices.ContainsFunc(c, func(condition exact.Condition) bool { return !holds(a, condition) })
}

// After many splits, by two searches in turn, the cases that are not refuted must still have every fitting automaton.
func TestCasesCoverEverything(t *testing.T) {
	t.Parallel()
	const states, splits = 3, 25
	automata, refuted := 0, 0
	for seed := range 60 {
		r := nfatest.Rand(seed)
		s := nfatest.RandomSample(r, "ab", 12, 5)
		if nfatest.Minimum(s, states) != states {
			continue
		}
		p := problem(s, states, seed%2 == 0)
		proof := exact.NewProof(exact.New(p, s.Examples))
		p.Symmetry = proof.Symmetry
		searches := []*exact.Search{exact.New(p, s.Examples), exact.New(p, nil)}
		for i := range splits {
			c := proof.Open[r.IntN(len(proof.Open))]
			if condition := searches[i%2].Split(c); condition != nil {
				proof, _ = proof.Split(c, *condition)
			}
		}
		if proof.Done() != 0 {
			t.Fatalf("seed %d: %v is done before any case", seed, proof.Done())
		}
		for i, c := range proof.Open {
			if solve(t, searches[i%2], p, c) == nil {
				proof = proof.Refuted(c, searches[i%2].Examples())
				refuted++
			}
		}
		for a := range nfatest.Fitting(s, states, 0) {
			automata++
			hasIt := func(c exact.Case) bool { return isIn(a, c) || isIn(swapped(a, 1, 2), c) }
			if !slices.ContainsFunc(proof.Open, hasIt) {
				t.Fatalf("seed %d: no open case has %v", seed, a)
			}
		}
	}
	if automata < 1000 || refuted < 20 {
		t.Errorf("only %d automata and %d refuted cases were tested", automata, refuted)
	}
}

func TestAProofHoldsWhileItsWordsAreThere(t *testing.T) {
	t.Parallel()
	s := nfatest.Sample("+a -b +cc")
	proof, _ := exact.Proof{Examples: s.Examples[:2], Open: []exact.Case{nil}}.Split(nil, exact.Condition{Word: nfatest.Word("c")})
	for words, want := range map[string]bool{"+a -b +cc": true, "+a -b -c +ab": true, "+a +b +cc": false, "+a +cc": false, "+a -b": false} {
		if got := proof.HoldsFor(nfatest.Sample(words)); got != want {
			t.Errorf("%s: got %t", words, got)
		}
	}
}
