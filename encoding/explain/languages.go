package explain

import (
	"context"
	"fmt"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa"
)

// Languages are fitting automata of one size, no two for the same language
// over the sample's alphabet. The first is the result's.
type Languages struct {
	Automata []*nfa.Automaton
	// Complete says that there is no other.
	Complete bool
	// Err is what ended the search before it was complete or had enough.
	Err     error
	Message string
}

// Languages lists up to limit languages.
func (s Subject) Languages(ctx context.Context, limit int) (Languages, error) {
	if err := s.checkFits(); err != nil {
		return Languages{}, err
	}
	ctx, cancel := clingo.WithTimeLimit(ctx, s.Options.TimeLimit)
	defer cancel()
	c := newLanguageEnumerator(s.inquire(s.Result.Automaton.States))
	var found Languages
	found.Complete, found.Err = c.count(ctx, limit)
	for _, a := range c.automata {
		found.Automata = append(found.Automata, a.WithClasses(s.Task.Sample.Classes))
	}
	switch n := len(c.automata); {
	case found.Complete && n == 1:
		found.Message = c.onlyOne()
	case found.Complete:
		found.Message = fmt.Sprintf("these %d are all the languages of fitting automata %s", n, c.inquiry.scope())
	case found.Err != nil:
		found.Message = "there may be more languages: " + reason(found.Err)
	default:
		found.Message = "there may be more languages"
	}
	return found, nil
}

// An Answer says whether a sample leaves one language.
type Answer string

// The answers.
const (
	Unique    Answer = "unique"
	Ambiguous Answer = "ambiguous"
	Undecided Answer = "unknown"
)

// A Sufficiency says whether the sample is enough to fix the language at its size.
type Sufficiency struct {
	Message string `json:"message"`
	Answer  Answer `json:"answer"`
	// Word is the shortest on which the result and Other disagree.
	Word  *nfa.Word      `json:"word,omitempty"`
	Other *nfa.Automaton `json:"-"`
}

// Enough looks for another fitting automaton of the same size with a different language.
func (s Subject) Enough(ctx context.Context) (Sufficiency, error) {
	if err := s.checkFits(); err != nil {
		return Sufficiency{}, err
	}
	ctx, cancel := clingo.WithTimeLimit(ctx, s.Options.TimeLimit)
	defer cancel()
	c := newLanguageEnumerator(s.inquire(s.Result.Automaton.States))
	// This needs no DFA, so it serves the largest automata too.
	if others := c.inquiry.otherLanguages(ctx, s.Result.Automaton, 1); len(others) > 0 {
		return c.inquiry.ambiguous(others[0].Automaton, others[0].word), nil
	}
	switch complete, err := c.count(ctx, 2); {
	case err != nil:
		return undecided(err), nil
	case complete:
		return Sufficiency{Answer: Unique, Message: c.onlyOne()}, nil
	}
	word, _, err := nfa.ShortestDifference(nfa.NewBudget(ctx, nfa.DefaultSteps), c.dfas[0], c.dfas[1])
	if err != nil {
		return undecided(err), nil
	}
	return c.inquiry.ambiguous(c.automata[1], word), nil
}

func undecided(err error) Sufficiency {
	return Sufficiency{Answer: Undecided, Message: "found no other language, and no proof that there is none: " + reason(err)}
}

func (q *inquiry) ambiguous(other *nfa.Automaton, word nfa.Word) Sufficiency {
	accepted := other.Accepts(word)
	word = q.Task.Sample.Classes.Instance(word)
	return Sufficiency{Answer: Ambiguous, Word: &word, Other: other, Message: fmt.Sprintf(
		"the sample is not enough: this automaton %s `%s`, and another %s fits too and %s it",
		verb(!accepted), q.Task.Symbols.Spell(word), q.scope(), verb(accepted))}
}

func verb(accepts bool) string {
	if accepts {
		return "accepts"
	}
	return "rejects"
}
