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

// A languageEnumerator collects the languages of the fitting automata.
//
// To show that an automaton has a known language takes subsets of its states,
// which a solver handles badly. So differ.lp rules out only the automata that
// simulate a model, which is an automaton for a known language. If the solver
// still returns an automaton for a known language, that becomes a further model.
// There are finitely many, so this ends, and "no answer" proves that no language is missing.
type languageEnumerator struct {
	inquiry *inquiry
	// Each language has a number, and under it an automaton and its minimal DFA.
	automata []*nfa.Automaton
	dfas     []*nfa.Automaton
	numbers  map[string]int // The key is the text of the minimal DFA.
	// facts are the input of differ.lp, and describe so many languages and models.
	facts   strings.Builder
	written int
	models  int
}

func newLanguageEnumerator(q *inquiry) *languageEnumerator {
	return &languageEnumerator{inquiry: q, numbers: map[string]int{}}
}

func (e *languageEnumerator) onlyOneMessage() string {
	return fmt.Sprintf("The sample is enough: no other language %s fits these words. A larger automaton may still be the one you mean.", e.inquiry.scope())
}

// collect finds up to limit languages, and reports whether there is no other.
func (e *languageEnumerator) collect(ctx context.Context, limit int) (complete bool, err error) {
	if _, _, err := e.add(ctx, e.inquiry.Result.Automaton); err != nil {
		// The result is listed even if nothing can be compared with it.
		e.automata = []*nfa.Automaton{e.inquiry.Result.Automaton}
		return false, cmp.Or(context.Cause(ctx), err)
	}
	for explored := 0; len(e.automata) < limit; {
		if explored < len(e.automata) {
			for _, other := range e.inquiry.otherLanguages(ctx, e.automata[explored], limit) {
				if _, _, err := e.add(ctx, other.Automaton); err != nil || len(e.automata) == limit {
					return false, err
				}
			}
			explored++
			continue
		}
		for ; e.written < len(e.automata); e.written++ {
			e.writeLanguage(e.written)
			e.writeModel(e.written, dropRedundantTransitions(ctx, e.automata[e.written]))
		}
		a, err := e.inquiry.findAlternative(ctx, differRules+e.facts.String())
		if a == nil {
			return err == nil, err
		}
		model := dropRedundantTransitions(ctx, a)
		if e.inquiry.encoding.Properties.AllNFAs {
			a = model
		}
		language, isNew, err := e.add(ctx, a)
		if err != nil {
			return false, err
		}
		if !isNew {
			e.writeModel(language, model)
		}
	}
	return false, nil
}

// add returns the number of an automaton's language, and keeps the automaton if that is new.
func (e *languageEnumerator) add(ctx context.Context, a *nfa.Automaton) (language int, isNew bool, err error) {
	dfa, err := a.MinimalDFA(nfa.NewBudget(ctx, nfa.DefaultSteps), maxDFAStates)
	if err != nil {
		return 0, false, fmt.Errorf("the languages are too large to compare: %w", err)
	}
	key := fmt.Sprintf("%v %#v", dfa.Final, dfa.Transitions)
	language, known := e.numbers[key]
	if !known {
		language = len(e.automata)
		e.numbers[key] = language
		e.automata, e.dfas = append(e.automata, a), append(e.dfas, dfa)
	}
	return language, !known, nil
}

func (e *languageEnumerator) writeLanguage(language int) {
	dfa := e.dfas[language]
	fmt.Fprintf(&e.facts, "explain_language(%d).\n", language)
	fmt.Fprintf(&e.facts, "explain_rejecting(%d,-1).\n", language)
	for state := range dfa.States {
		if !dfa.IsFinal(state) {
			fmt.Fprintf(&e.facts, "explain_rejecting(%d,%d).\n", language, state)
		}
	}
	for _, t := range dfa.Transitions {
		fmt.Fprintf(&e.facts, "explain_step(%d,%d,%s,%d).\n", language, t.From, clingo.Quote(t.Symbol), t.To)
	}
}

func (e *languageEnumerator) writeModel(language int, a *nfa.Automaton) {
	e.models++
	fmt.Fprintf(&e.facts, "explain_model(%d,%d).\n", language, e.models)
	for _, state := range a.Final {
		fmt.Fprintf(&e.facts, "explain_final(%d,%d).\n", e.models, state)
	}
	for _, t := range a.Transitions {
		fmt.Fprintf(&e.facts, "explain_delta(%d,%d,%s,%d).\n", e.models, t.From, clingo.Quote(t.Symbol), t.To)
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
