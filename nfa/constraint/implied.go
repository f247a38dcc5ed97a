package constraint

import (
	"slices"

	"nfa-lsp/nfa"
)

// counterexamplesAtOnce limits the misclassified words that [Set.Counterexamples] takes from the sample.
const counterexamplesAtOnce = 12

// Closed returns an automaton with the same transitions that also accepts all
// prefixes of its words, if the set asks for that. Closing does not change a language that is
// prefix-closed already, so a search that closes each NFA that it finds misses no solution.
func (s *Set) Closed(a *nfa.Automaton) *nfa.Automaton {
	if !s.IsPrefixClosed() {
		return a
	}
	return withPrefixes(a)
}

// Counterexamples returns labelled words that follow from the constraints and
// the sample, and that an automaton gets wrong. The violations are those of its [Set.Closed] form.
func (s *Set) Counterexamples(a *nfa.Automaton, violations []Violation, sample nfa.Sample) (examples []nfa.Example) {
	for _, v := range violations {
		examples = append(examples, nfa.Example{Word: v.Word, Positive: v.Kind == Always})
	}
	if !s.IsPrefixClosed() {
		return examples
	}
	for _, wrong := range withPrefixes(a).FirstMisclassified(sample, counterexamplesAtOnce) {
		if !wrong.Positive {
			examples = append(examples, wrong)
		}
	}
	// Whatever follows a rejected word is rejected too.
	for i, example := range examples {
		if !example.Positive {
			examples[i].Word = shortestExtension(a, example.Word)
		}
	}
	return examples
}

// Prefixes returns the proper prefixes of the positive words, if the set makes
// them positive too. The shortest words come first, up to a total number of symbols.
func (s *Set) Prefixes(sample nfa.Sample, maxSymbols int) (examples []nfa.Example) {
	if !s.IsPrefixClosed() {
		return nil
	}
	seen := map[nfa.Word]bool{}
	for _, word := range sample.Words(true) {
		for prefix := range word.Prefixes() {
			if !seen[prefix] && maxSymbols > 0 {
				seen[prefix] = true
				maxSymbols -= prefix.Len()
				examples = append(examples, nfa.Example{Word: prefix, Positive: true})
			}
		}
	}
	return examples
}

// Least returns an automaton that accepts only what the positive words and the
// set demand. It leaves out the positive words that the set forbids.
func (s *Set) Least(sample nfa.Sample) *nfa.Automaton {
	var forbidden []*nfa.Matcher
	for _, language := range s.Languages(Never) {
		forbidden = append(forbidden, s.withExtensions(language).Matcher())
	}
	tree, final := nfa.NewTrie(), []int(nil)
	for i, word := range sample.Numbered() {
		example := sample.Examples[i]
		if example.Positive && !slices.ContainsFunc(forbidden, func(m *nfa.Matcher) bool { return m.Accepts(example.Word) }) {
			final = append(final, int(tree.Add(word)))
		}
	}
	// The parts share a new initial state, to which nothing leads.
	states := 1
	var allFinal []int
	var transitions []nfa.Transition
	for _, part := range append(s.Languages(Always), treeAutomaton(tree, sample.Alphabet, final)) {
		for _, state := range part.Final {
			allFinal = append(allFinal, states+state)
		}
		if part.IsFinal(0) {
			allFinal = append(allFinal, 0)
		}
		for _, t := range part.Transitions {
			transitions = append(transitions, nfa.Transition{From: states + t.From, Symbol: t.Symbol, To: states + t.To})
			if t.From == 0 {
				transitions = append(transitions, nfa.Transition{Symbol: t.Symbol, To: states + t.To})
			}
		}
		states += part.States
	}
	return s.Closed(nfa.New(states, s.alphabet, allFinal, transitions).Reachable())
}

func treeAutomaton(tree *nfa.Trie, alphabet []string, final []int) *nfa.Automaton {
	var transitions []nfa.Transition
	for i, node := range tree.Nodes[1:] {
		transitions = append(transitions, nfa.Transition{From: int(node.Parent), Symbol: alphabet[node.Symbol], To: i + 1})
	}
	return nfa.New(len(tree.Nodes), alphabet, final, transitions)
}

// withPrefixes makes each state final from which a word is accepted.
func withPrefixes(a *nfa.Automaton) *nfa.Automaton {
	var final []int
	for state, distance := range a.DistanceToFinal() {
		if distance >= 0 {
			final = append(final, state)
		}
	}
	return nfa.New(a.States, a.Alphabet, final, a.Transitions)
}

// withExtensions returns an automaton for the words that must be rejected if those of a are.
// In a prefix-closed language these include all their extensions.
func (s *Set) withExtensions(a *nfa.Automaton) *nfa.Automaton {
	if !s.IsPrefixClosed() {
		return a
	}
	rest := a.States
	final, transitions := append(slices.Clone(a.Final), rest), slices.Clone(a.Transitions)
	for _, state := range final {
		for _, symbol := range s.alphabet {
			transitions = append(transitions, nfa.Transition{From: state, Symbol: symbol, To: rest})
		}
	}
	return nfa.New(a.States+1, a.Alphabet, final, transitions)
}

// shortestExtension returns a shortest accepted word with a given prefix, or the prefix itself if there is none.
func shortestExtension(a *nfa.Automaton, word nfa.Word) nfa.Word {
	run, distance := a.Matcher().Run(word), a.DistanceToFinal()
	if len(run.Reached) <= word.Len() {
		return word
	}
	live := slices.DeleteFunc(slices.Clone(run.Reached[word.Len()]), func(state int) bool { return distance[state] < 0 })
	if len(live) == 0 {
		return word
	}
	var rest []string
	state := slices.MinFunc(live, func(p, q int) int { return distance[p] - distance[q] })
	for distance[state] > 0 {
		leaving := a.Leaving(state)
		step := leaving[slices.IndexFunc(leaving, func(t nfa.Transition) bool { return distance[t.To] == distance[state]-1 })]
		rest, state = append(rest, step.Symbol), step.To
	}
	return word.Append(rest...)
}
