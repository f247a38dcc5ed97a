package generate

import (
	"regexp/syntax"
	"slices"

	"nfa-lsp/nfa"
)

// drawPositive walks the language at random. A walk of an expression ignores assertions, so the DFA has the last word.
func (d *drawing) drawPositive() (word []string, ok bool) {
	if d.pattern == nil {
		return d.walkAutomaton()
	}
	w := walk{drawing: d, word: make([]string, 0, 32), end: d.steps + maxSteps}
	ok = w.visit(d.pattern.Tree())
	return w.word, ok && d.accepts(w.word)
}

// walkAutomaton goes through the DFA at random for a while, and then by a
// shortest way to a final state. Half of its steps prefer a transition that no word has used.
func (d *drawing) walkAutomaton() (word []string, ok bool) {
	state, length := 0, d.rand.IntN(min(2*d.repeats+d.dfa.States, maxSteps/2))
	for len(word) < length || d.distance[state] > 0 {
		leaving := d.dfa.Leaving(state)
		if len(leaving) == 0 {
			break // There is no dead state, so this one is final.
		}
		var t nfa.Transition
		switch {
		case len(word) >= length:
			t = d.pick(leaving, func(t nfa.Transition) bool { return d.distance[t.To] < d.distance[state] })
		case d.coverage.isComplete() || d.rand.IntN(2) == 0:
			t = d.pick(leaving, func(nfa.Transition) bool { return true })
		default:
			t = d.pick(leaving, d.coverage.lacks)
		}
		word, state = append(word, t.Symbol), t.To
		if len(word) > maxSteps {
			return nil, false
		}
	}
	return word, true
}

// pick returns the first wanted transition from a random place on, or else the one at that place.
func (d *drawing) pick(transitions []nfa.Transition, wanted func(nfa.Transition) bool) nfa.Transition {
	first := d.rand.IntN(len(transitions))
	for i := range transitions {
		d.steps++
		if t := transitions[(first+i)%len(transitions)]; wanted(t) {
			return t
		}
	}
	return transitions[first]
}

type walk struct {
	*drawing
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
		return w.repeat(tree.Sub[0], 0, -1)
	case syntax.OpPlus:
		return w.repeat(tree.Sub[0], 1, -1)
	case syntax.OpQuest:
		return w.repeat(tree.Sub[0], 0, 1)
	case syntax.OpRepeat:
		return w.repeat(tree.Sub[0], tree.Min, tree.Max)
	default:
		return !slices.ContainsFunc(tree.Sub, func(sub *syntax.Regexp) bool { return !w.visit(sub) })
	}
}

// repeat visits an expression from least to most times; -1 is no bound.
func (w *walk) repeat(tree *syntax.Regexp, least, most int) bool {
	if most < 0 {
		most = max(w.repeats, least+w.repeats-1)
	}
	for range least + w.rand.IntN(most-least+1) {
		if !w.visit(tree) {
			return false
		}
	}
	return true
}
