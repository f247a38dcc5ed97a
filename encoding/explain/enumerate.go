package explain

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa"
)

//go:embed differ.lp
var differRules string

// maxDFAStates bounds the DFA by which a language is recognised.
const maxDFAStates = 20_000

// A languageEnumerator collects languages. To show that an automaton has a known language
// takes subsets of its states, which a solver handles badly. So differ.lp rules
// out only what a simulation shows, and each automaton that slips through with
// a known language becomes a further model to simulate. There are finitely
// many, so this ends, and "no answer" proves that no language is missing.
type languageEnumerator struct {
	inquiry  *inquiry
	automata []*nfa.Automaton
	numbers  map[string]int // by minimal DFA
	dfas     []*nfa.Automaton
	written  int // how many of the languages the facts have
	models   int
	facts    strings.Builder
}

func newLanguageEnumerator(q *inquiry) *languageEnumerator {
	return &languageEnumerator{inquiry: q, numbers: map[string]int{}}
}

func (c *languageEnumerator) onlyOne() string {
	return fmt.Sprintf("the sample is enough: every fitting automaton %s has this one language over the sample's symbols", c.inquiry.scope())
}

// count collects up to limit languages, and reports whether there is no other.
func (c *languageEnumerator) count(ctx context.Context, limit int) (complete bool, err error) {
	if _, _, err := c.add(ctx, c.inquiry.Result.Automaton); err != nil {
		// The result is listed even if nothing can be compared with it.
		c.automata = []*nfa.Automaton{c.inquiry.Result.Automaton}
		return false, cmp.Or(context.Cause(ctx), err)
	}
	for explored := 0; len(c.automata) < limit; {
		if explored < len(c.automata) {
			for _, other := range c.inquiry.otherLanguages(ctx, c.automata[explored], limit) {
				if _, _, err := c.add(ctx, other.Automaton); err != nil || len(c.automata) == limit {
					return false, err
				}
			}
			explored++
			continue
		}
		for ; c.written < len(c.automata); c.written++ {
			c.writeLanguage(c.written)
			c.writeModel(c.written, dropRedundantTransitions(ctx, c.automata[c.written]))
		}
		a, err := c.inquiry.findAlternative(ctx, differRules+c.facts.String())
		if a == nil {
			return err == nil, err
		}
		model := dropRedundantTransitions(ctx, a)
		if c.inquiry.encoding.Properties.AllNFAs {
			a = model
		}
		language, isNew, err := c.add(ctx, a)
		if err != nil {
			return false, err
		}
		if !isNew {
			c.writeModel(language, model)
		}
	}
	return false, nil
}

// add returns the number of an automaton's language, and keeps the automaton if that is new.
func (c *languageEnumerator) add(ctx context.Context, a *nfa.Automaton) (language int, isNew bool, err error) {
	dfa, err := a.MinimalDFA(nfa.NewBudget(ctx, nfa.DefaultSteps), maxDFAStates)
	if err != nil {
		return 0, false, fmt.Errorf("the languages are too large to compare: %w", err)
	}
	key := fmt.Sprintf("%v %#v", dfa.Final, dfa.Transitions)
	language, known := c.numbers[key]
	if !known {
		language = len(c.automata)
		c.numbers[key], c.automata, c.dfas = language, append(c.automata, a), append(c.dfas, dfa)
	}
	return language, !known, nil
}

func (c *languageEnumerator) writeLanguage(language int) {
	dfa := c.dfas[language]
	fmt.Fprintf(&c.facts, "explain_language(%d).\n", language)
	fmt.Fprintf(&c.facts, "explain_rejecting(%d,-1).\n", language)
	for state := range dfa.States {
		if !dfa.IsFinal(state) {
			fmt.Fprintf(&c.facts, "explain_rejecting(%d,%d).\n", language, state)
		}
	}
	for _, t := range dfa.Transitions {
		fmt.Fprintf(&c.facts, "explain_step(%d,%d,%s,%d).\n", language, t.From, clingo.Quote(t.Symbol), t.To)
	}
}

func (c *languageEnumerator) writeModel(language int, a *nfa.Automaton) {
	c.models++
	fmt.Fprintf(&c.facts, "explain_model(%d,%d).\n", language, c.models)
	for _, state := range a.Final {
		fmt.Fprintf(&c.facts, "explain_final(%d,%d).\n", c.models, state)
	}
	for _, t := range a.Transitions {
		fmt.Fprintf(&c.facts, "explain_delta(%d,%d,%s,%d).\n", c.models, t.From, clingo.Quote(t.Symbol), t.To)
	}
}

// dropRedundantTransitions drops the transitions that the language does not need. The fewer are left, the more automata simulate it.
func dropRedundantTransitions(ctx context.Context, a *nfa.Automaton) *nfa.Automaton {
	budget := nfa.NewBudget(ctx, nfa.DefaultSteps)
	for _, t := range slices.Backward(a.Transitions) {
		smaller := nfa.New(a.States, a.Alphabet, a.Final, toggled(a.Transitions, t))
		_, losesWord, err := nfa.ShortestOnlyIn(budget, a, smaller)
		if err != nil {
			break
		}
		if !losesWord {
			a = smaller
		}
	}
	return a
}
