package generate

import (
	"regexp/syntax"
	"slices"

	"nfa-lsp/nfa"
)

// drawPositive walks the language at random. A walk of an expression ignores assertions, so the DFA checks the word.
func (s *sampler) drawPositive() (word []string, ok bool) {
	if s.pattern == nil {
		return s.walkAutomaton()
	}
	w := walk{sampler: s, word: make([]string, 0, 32), end: s.steps + maxSteps}
	ok = w.visit(s.pattern.Tree())
	return w.word, ok && s.accepts(w.word)
}

// walkAutomaton goes through the DFA at random for a while, and then by a
// shortest way to a final state. Half of its steps prefer a transition that no word has used.
func (s *sampler) walkAutomaton() (word []string, ok bool) {
	state, length := 0, s.rand.IntN(min(2*s.repeats+s.dfa.States, maxSteps/2))
	for len(word) < length || s.distance[state] > 0 {
		leaving := s.coverage.leaving(state)
		if len(leaving) == 0 {
			break // There is no dead state, so this one is final.
		}
		var t nfa.Transition
		switch {
		case len(word) >= length:
			t = s.pick(leaving, func(t nfa.Transition) bool { return s.distance[t.To] < s.distance[state] })
		case s.coverage.isComplete() || s.rand.IntN(2) == 0:
			t = s.pick(leaving, func(nfa.Transition) bool { return true })
		default:
			t = s.pick(leaving, s.coverage.lacks)
		}
		word, state = append(word, t.Symbol), t.To
		if len(word) > maxSteps {
			return nil, false
		}
	}
	return word, true
}

// pick returns the first wanted transition from a random place on, or else the one at that place.
func (s *sampler) pick(transitions []nfa.Transition, wanted func(nfa.Transition) bool) nfa.Transition {
	first := s.rand.IntN(len(transitions))
	for i := range transitions {
		s.steps++
		if t := transitions[(first+i)%len(transitions)]; wanted(t) {
			return t
		}
	}
	return transitions[first]
}

type walk struct {
	*sampler
	word []string
	end  int // the last step allowed
}

// visit appends a word of the expression, and reports whether it could.
func (w *walk) visit(tree *syntax.Regexp) bool {
	w.steps++
	if w.steps > w.end {
		return false
	}
	switch tree.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		for _, symbols := range w.choices(tree) {
			if len(symbols) == 0 {
				return false
			}
			w.word = append(w.word, symbols[w.rand.IntN(len(symbols))])
		}
		return true
	case syntax.OpAlternate:
		return w.visit(tree.Sub[w.rand.IntN(len(tree.Sub))])
	case syntax.OpStar:
		return w.repeat(tree.Sub[0], 0, unbounded)
	case syntax.OpPlus:
		return w.repeat(tree.Sub[0], 1, unbounded)
	case syntax.OpQuest:
		return w.repeat(tree.Sub[0], 0, 1)
	case syntax.OpRepeat:
		return w.repeat(tree.Sub[0], tree.Min, tree.Max)
	default:
		return !slices.ContainsFunc(tree.Sub, func(sub *syntax.Regexp) bool { return !w.visit(sub) })
	}
}

// unbounded is how regexp/syntax writes a repetition that has no upper bound.
const unbounded = -1

// repeat visits an expression from least to most times.
func (w *walk) repeat(tree *syntax.Regexp, least, most int) bool {
	if most == unbounded {
		most = max(w.repeats, least+w.repeats-1)
	}
	for range least + w.rand.IntN(most-least+1) {
		if !w.visit(tree) {
			return false
		}
	}
	return true
}
