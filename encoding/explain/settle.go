package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa"
)

// An Agreement says how the fitting automata of one size judge a word.
type Agreement string

// The agreements.
const (
	All       Agreement = "all"
	Differ    Agreement = "differ"
	Unsettled Agreement = "unknown"
)

// A Verdict is the result's judgement of a word, and whether the other automata share it.
type Verdict struct {
	Word      nfa.Word  `json:"word"`
	Accepted  bool      `json:"accepted"`
	Agreement Agreement `json:"agreement"`
}

// A Settlement has a verdict for each word that was asked about.
type Settlement struct {
	Message  string    `json:"message"`
	Verdicts []Verdict `json:"verdicts"`

	scope string
}

// Describe returns a verdict in words.
func (s Settlement) Describe(v Verdict) string {
	switch v.Agreement {
	case All:
		return fmt.Sprintf("%s by every fitting automaton %s", Judgement(v.Accepted), s.scope)
	case Differ:
		return fmt.Sprintf("%s here, but %s by another %s", Judgement(v.Accepted), Judgement(!v.Accepted), s.scope)
	}
	return Judgement(v.Accepted) + " here; unknown for the others"
}

// Judgement returns "accepted" or "rejected".
func Judgement(accepted bool) string { return strings.TrimSuffix(verb(accepted), "s") + "ed" }

// ErrNoQueries is what [Subject.Settle] says to no words.
var ErrNoQueries = errors.New("there are no words to ask about: add a line like `? ab`")

// wordsPerCall is how many words one call of the solver tries to find a dissenter for.
const wordsPerCall = 256

// Settle finds out for each word whether all fitting automata of the result's
// size agree on it. They may have transitions on symbols that only these words use.
func (s Subject) Settle(ctx context.Context, words []nfa.Word) (Settlement, error) {
	if len(words) == 0 {
		return Settlement{}, ErrNoQueries
	}
	if err := s.checkFits(); err != nil {
		return Settlement{}, err
	}
	ctx, cancel := clingo.WithTimeLimit(ctx, s.Options.TimeLimit)
	defer cancel()
	q := s.inquire(s.Result.Automaton.States)
	verdicts, matcher := make([]Verdict, len(words)), s.Result.Automaton.Matcher()
	open, asked := make([]*Verdict, len(words)), make([]nfa.Example, len(words))
	for i, word := range words {
		verdicts[i] = Verdict{word, matcher.Accepts(word), Unsettled}
		open[i], asked[i] = &verdicts[i], nfa.Example{Word: word}
	}
	q.Task.Sample.Alphabet = slices.Compact(slices.Sorted(slices.Values(slices.Concat(q.Task.Sample.Alphabet, nfa.NewSample(asked).Alphabet))))
	err := q.settle(ctx, open)
	settlement := Settlement{Verdicts: verdicts, scope: q.scope()}
	settlement.Message = settlement.summary(err)
	return settlement, nil
}

func (q *inquiry) settle(ctx context.Context, open []*Verdict) error {
	open = q.hear(ctx, q.Result.Automaton, open)
	// Many words are settled at once if there is only one language.
	if len(open) > wordsPerCall {
		if only, _ := newCensus(q).count(ctx, 2); only {
			agree(open)
			return nil
		}
	}
	for len(open) > 0 {
		batch := open[:min(len(open), wordsPerCall)]
		rival, err := q.rival(ctx, dissent(batch))
		switch {
		case err != nil:
			return err
		case rival != nil:
			open = q.hear(ctx, rival, open)
		default:
			agree(batch)
			open = open[len(batch):]
		}
	}
	return nil
}

// hear returns the verdicts that neither a fitting automaton nor its fitting neighbours overturn.
func (q *inquiry) hear(ctx context.Context, a *nfa.Automaton, open []*Verdict) []*Verdict {
	open = upheld(a, open)
	for b := range q.fittingNeighbours(ctx, a) {
		if open = upheld(b, open); len(open) == 0 {
			break
		}
	}
	return open
}

func upheld(a *nfa.Automaton, open []*Verdict) []*Verdict {
	matcher := a.Matcher()
	return slices.DeleteFunc(open, func(v *Verdict) bool {
		if matcher.Accepts(v.Word) != v.Accepted {
			v.Agreement = Differ
		}
		return v.Agreement == Differ
	})
}

func agree(verdicts []*Verdict) {
	for _, v := range verdicts {
		v.Agreement = All
	}
}

// dissent returns rules by which an automaton overturns at least one of the verdicts.
func dissent(verdicts []*Verdict) string {
	var rules strings.Builder
	rules.WriteString(`#defined explain_join/3.
explain_reach(0,0).
explain_reach(V,J) :- explain_join(U,C,V), explain_reach(U,I), delta(I,C,J).
explain_accepts(W) :- explain_verdict(W,_), explain_reach(W,I), final(I).
:- explain_accepts(W) : explain_verdict(W,1); not explain_accepts(W) : explain_verdict(W,0).
`)
	type step struct {
		from   int
		symbol string
	}
	prefixes := map[step]int{}
	for _, v := range verdicts {
		prefix := 0
		for symbol := range v.Word.All() {
			next := step{prefix, symbol}
			if prefixes[next] == 0 {
				prefixes[next] = len(prefixes) + 1
				fmt.Fprintf(&rules, "explain_join(%d,%s,%d).\n", prefix, clingo.Quote(symbol), prefixes[next])
			}
			prefix = prefixes[next]
		}
		accepted := 0
		if v.Accepted {
			accepted = 1
		}
		fmt.Fprintf(&rules, "explain_verdict(%d,%d).\n", prefix, accepted)
	}
	return rules.String()
}

func (s Settlement) summary(err error) string {
	count := map[Agreement]int{}
	for _, v := range s.Verdicts {
		count[v.Agreement]++
	}
	message := fmt.Sprintf("the fitting automata %s agree on %s and differ on %d", s.scope, english.Plural(count[All], "word", ""), count[Differ])
	if err != nil {
		message += fmt.Sprintf("; for %d it is unknown: %s", count[Unsettled], reason(err))
	}
	return message
}
