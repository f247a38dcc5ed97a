package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
)

// An Agreement says how the fitting automata of one size judge a word.
type Agreement string

// The agreements.
const (
	All              Agreement = "all"
	Differ           Agreement = "differ"
	AgreementUnknown Agreement = "unknown"
)

// A Verdict is the result's judgement of a word, and whether the other automata share it.
type Verdict struct {
	Word      nfa.Word  `json:"word"`
	Accepted  bool      `json:"accepted"`
	Agreement Agreement `json:"agreement"`
}

// A Poll has a verdict for each word that was asked about.
type Poll struct {
	Message  string    `json:"message"`
	Verdicts []Verdict `json:"verdicts"`

	scope string
}

// Describe returns a verdict in words.
func (p Poll) Describe(v Verdict) string {
	switch v.Agreement {
	case All:
		return fmt.Sprintf("%s by every fitting automaton %s", Judgement(v.Accepted), p.scope)
	case Differ:
		return fmt.Sprintf("%s here, but %s by another %s", Judgement(v.Accepted), Judgement(!v.Accepted), p.scope)
	}
	return Judgement(v.Accepted) + " here; unknown for the others"
}

// Judgement returns "accepted" or "rejected".
func Judgement(accepted bool) string {
	if accepted {
		return "accepted"
	}
	return "rejected"
}

// ErrNoQueries is the error of [Subject.Ask] if it is given no words.
var ErrNoQueries = errors.New("there are no words to ask about. Add a line like `? ab`")

// wordsPerCall is how many words one call of the solver tries to find a counterexample for.
const wordsPerCall = 256

// Ask finds out for each word whether all fitting automata of the result's
// size agree on it. They may have transitions on symbols that only these words use.
func (s Subject) Ask(ctx context.Context, words []nfa.Word) (Poll, error) {
	if len(words) == 0 {
		return Poll{}, ErrNoQueries
	}
	if err := s.checkFits(); err != nil {
		return Poll{}, err
	}
	ctx, cancel := clingo.WithTimeLimit(ctx, s.Options.TimeLimit)
	defer cancel()
	verdicts, matcher := make([]Verdict, len(words)), s.Result.Automaton.Matcher()
	var withKnownSymbols, withNewSymbols []*Verdict
	widened := s.inquire(s.Result.Automaton.States)
	for i, word := range words {
		word = s.Task.Sample.Classes.Word(word)
		verdicts[i] = Verdict{word, matcher.Accepts(word), AgreementUnknown}
		unknown := slices.DeleteFunc(word.Symbols(), func(symbol string) bool {
			_, known := slices.BinarySearch(s.Task.Sample.Alphabet, symbol)
			return known
		})
		if len(unknown) == 0 {
			withKnownSymbols = append(withKnownSymbols, &verdicts[i])
			continue
		}
		withNewSymbols = append(withNewSymbols, &verdicts[i])
		widened.Task.Sample.Alphabet = append(slices.Clip(widened.Task.Sample.Alphabet), unknown...)
	}
	// A new symbol may change what an encoding allows and what it costs, so it must not bear on the other words.
	q := s.inquire(s.Result.Automaton.States)
	err := q.decide(ctx, withKnownSymbols)
	if err == nil && len(withNewSymbols) > 0 {
		widened.Task.Sample.Alphabet = slices.Compact(slices.Sorted(slices.Values(widened.Task.Sample.Alphabet)))
		err = widened.decideWithNewSymbols(ctx, withNewSymbols)
	}
	for i, word := range words {
		verdicts[i].Word = word // As it was written, without classes.
	}
	poll := Poll{Verdicts: verdicts, scope: q.scope()}
	poll.Message = poll.summary(err)
	return poll, nil
}

// decideWithNewSymbols is decide for a widened alphabet, under which the least cost may be another.
func (q *inquiry) decideWithNewSymbols(ctx context.Context, open []*Verdict) error {
	if q.encoding.Optimizes() {
		cheapest, err := q.fit(ctx, q.Task.Sample, "")
		if err != nil {
			return err
		}
		q.cost = cheapest.Cost()
	}
	return q.decide(ctx, open)
}

// decide finds the agreement on each of the verdicts.
func (q *inquiry) decide(ctx context.Context, open []*Verdict) error {
	if len(open) == 0 {
		return nil
	}
	open = q.markDisagreements(ctx, q.Result.Automaton, open)
	// Many words are decided at once if there is only one language.
	if len(open) > wordsPerCall {
		if only, _ := newLanguageEnumerator(q).collect(ctx, 2); only {
			markAgreed(open)
			return nil
		}
	}
	for len(open) > 0 {
		batch := open[:min(len(open), wordsPerCall)]
		other, err := q.findAlternative(ctx, disagreementRules(batch))
		switch {
		case err != nil:
			return err
		case other != nil:
			open = q.markDisagreements(ctx, other, open)
		default:
			markAgreed(batch)
			open = open[len(batch):]
		}
	}
	return nil
}

// markDisagreements marks the verdicts that a fitting automaton or one of its fitting neighbours contradicts, and returns the others.
func (q *inquiry) markDisagreements(ctx context.Context, a *nfa.Automaton, open []*Verdict) []*Verdict {
	open = stillUndecided(a, open)
	for b := range q.fittingNeighbours(ctx, a) {
		open = stillUndecided(b, open)
		if len(open) == 0 {
			break
		}
	}
	return open
}

func stillUndecided(a *nfa.Automaton, open []*Verdict) []*Verdict {
	matcher := a.Matcher()
	return slices.DeleteFunc(open, func(v *Verdict) bool {
		if matcher.Accepts(v.Word) != v.Accepted {
			v.Agreement = Differ
		}
		return v.Agreement == Differ
	})
}

func markAgreed(verdicts []*Verdict) {
	for _, v := range verdicts {
		v.Agreement = All
	}
}

// disagreementRules returns rules by which an automaton contradicts at least one of the verdicts.
func disagreementRules(verdicts []*Verdict) string {
	words, confirmed := make([]nfa.Word, len(verdicts)), make([]string, len(verdicts))
	for i, v := range verdicts {
		words[i], confirmed[i] = v.Word, fmt.Sprintf("explain_accepts(%d)", i)
		if !v.Accepted {
			confirmed[i] = "not " + confirmed[i]
		}
	}
	return encoding.AcceptanceRules("explain_", words) + ":- " + strings.Join(confirmed, ", ") + ".\n"
}

func (p Poll) summary(err error) string {
	count := map[Agreement]int{}
	for _, v := range p.Verdicts {
		count[v.Agreement]++
	}
	message := fmt.Sprintf("The fitting automata %s agree on %s and differ on %d.", p.scope, english.Plural(count[All], "word", ""), count[Differ])
	if err != nil {
		message += fmt.Sprintf(" For %d it is unknown, because %s.", count[AgreementUnknown], cause(err))
	}
	return message
}
