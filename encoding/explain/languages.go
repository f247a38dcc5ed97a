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
	enumerator := newLanguageEnumerator(s.inquire(s.Result.Automaton.States))
	var found Languages
	found.Complete, found.Err = enumerator.collect(ctx, limit)
	for _, a := range enumerator.automata {
		found.Automata = append(found.Automata, a.WithClasses(s.Task.Sample.Classes))
	}
	switch n := len(enumerator.automata); {
	case found.Complete && n == 1:
		found.Message = enumerator.onlyOneMessage()
	case found.Complete:
		found.Message = fmt.Sprintf("These %d are all the languages of fitting automata %s.", n, enumerator.inquiry.scope())
	case found.Err != nil:
		found.Message = "There may be more languages, because " + cause(found.Err) + "."
	default:
		found.Message = "There may be more languages."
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
	enumerator := newLanguageEnumerator(s.inquire(s.Result.Automaton.States))
	// This needs no DFA, so it serves the largest automata too.
	if others := enumerator.inquiry.otherLanguages(ctx, s.Result.Automaton, 1); len(others) > 0 {
		return enumerator.inquiry.ambiguous(others[0].Automaton, others[0].word), nil
	}
	switch complete, err := enumerator.collect(ctx, 2); {
	case err != nil:
		return undecided(err), nil
	case complete:
		return Sufficiency{Answer: Unique, Message: enumerator.onlyOneMessage()}, nil
	}
	word, _, err := nfa.ShortestDifference(nfa.NewBudget(ctx, nfa.DefaultSteps), enumerator.dfas[0], enumerator.dfas[1])
	if err != nil {
		return undecided(err), nil
	}
	return enumerator.inquiry.ambiguous(enumerator.automata[1], word), nil
}

func undecided(err error) Sufficiency {
	return Sufficiency{Answer: Undecided, Message: "No other language was found. There may still be one, because " + cause(err) + "."}
}

func (q *inquiry) ambiguous(other *nfa.Automaton, word nfa.Word) Sufficiency {
	accepted := other.Accepts(word)
	word = q.Task.Sample.Classes.Instance(word)
	return Sufficiency{Answer: Ambiguous, Word: &word, Other: other, Message: fmt.Sprintf(
		"The sample is not enough. This automaton %s `%s`, but another %s fits too and %s it.",
		verb(!accepted), q.Task.Symbols.Spell(word), q.scope(), verb(accepted))}
}

func verb(accepts bool) string {
	if accepts {
		return "accepts"
	}
	return "rejects"
}
