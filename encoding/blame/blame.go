// Package blame finds the integrity constraints that keep an encoding from an
// automaton that fits.
package blame

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/blame"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/probe"
	"nfa-lsp/nfa"
)

// MaxAlternatives is the most alternatives that are listed. Twice as many are
// looked at, so that a sound one is not crowded out.
const MaxAlternatives = 4

// ErrAnswered means that nothing is to blame: with all words and all its
// constraints, the encoding has an automaton that fits.
var ErrAnswered = blame.ErrSatisfiable

// Soundness says whether an encoding without some constraints returns only
// automata that fit. The best comes first.
type Soundness int

// The degrees of soundness.
const (
	Sound   Soundness = iota // it has no wrong automaton on the samples tried
	Unknown                  // a limit ended the search for one
	Unsound
)

// An Alternative is a set of constraints whose removal lets a fitting
// automaton through, while that of no part of them does.
type Alternative struct {
	Constraints []program.Statement
	Automaton   *nfa.Automaton
	Soundness   Soundness
}

// A Blame explains why an encoding has no answer for an instance.
type Blame struct {
	Encoding *encoding.Encoding
	Instance encoding.Instance
	// Fitting is an automaton that shows that there should be one.
	Fitting *nfa.Automaton
	// Alternatives are the sound ones first, then the smaller ones. With none
	// and no Err, no constraint is to blame.
	Alternatives []Alternative
	// More says that there may be further alternatives.
	More bool
	// Err is the limit or the fault that ended the search early.
	Err error
}

// Find fills in a blame that has its Encoding, Instance and Fitting. It finds
// the sets with the fewest constraints, and goes on to larger ones only while
// all of them are unsound. To rule out further sets can take the longest, so
// early, if set, is called with the blame so far after each set that is not unsound.
func Find(ctx context.Context, solver *clingo.Solver, b Blame, early func(Blame)) Blame {
	f := &finder{Blame: b, solver: solver, early: early}
	f.Err = blame.Corrections{Program: b.Encoding.Program, Solve: f.fit, Found: f.record, Limit: 2 * MaxAlternatives}.Search(ctx)
	return f.ranked()
}

// ranked returns the blame with the best of the alternatives so far.
func (f *finder) ranked() Blame {
	ranked := f.Blame
	ranked.Alternatives = slices.SortedFunc(slices.Values(f.Alternatives), func(a, b Alternative) int {
		return cmp.Or(cmp.Compare(a.Soundness, b.Soundness), len(a.Constraints)-len(b.Constraints), slices.CompareFunc(a.Constraints, b.Constraints, f.byPlace))
	})
	ranked.More = len(f.Alternatives) > MaxAlternatives
	if ranked.More {
		ranked.Alternatives = ranked.Alternatives[:MaxAlternatives]
	}
	return ranked
}

func (f *finder) byPlace(a, b program.Statement) int {
	statements := f.Encoding.Program.Statements
	return slices.Index(statements, a) - slices.Index(statements, b)
}

type finder struct {
	Blame
	solver *clingo.Solver
	early  func(Blame)
	given  []nfa.Example  // the words that a lazy encoding has needed so far
	latest *nfa.Automaton // from the last call of fit
}

// fit looks for an answer set of the relaxed encoding whose automaton fits.
func (f *finder) fit(ctx context.Context, rewrite invoke.Rewrite, further string) (*clingo.Model, error) {
	e := f.Encoding
	further += probe.WrongAnswerRules(e, f.Instance) + invoke.Rules(invoke.Prefix(e.Program), ":- $wrong.")
	fit, err := e.Fit(ctx, f.solver, encoding.Query{Instance: f.Instance, Further: further, Rewrite: rewrite}, f.given)
	f.given, f.latest = fit.Given, fit.Automaton
	if err != nil || fit.Automaton == nil {
		return nil, err
	}
	if len(fit.Wrong) > f.Instance.Errors {
		return nil, errors.New("the encoding changes the facts of the sample, so its answers cannot be judged")
	}
	return &fit.Models[len(fit.Models)-1], nil
}

// record keeps an alternative, and reports whether it is not unsound.
func (f *finder) record(ctx context.Context, constraints []program.Statement) (bool, error) {
	soundness, err := f.soundness(ctx, constraints)
	f.Alternatives = append(f.Alternatives, Alternative{Constraints: constraints, Automaton: f.latest, Soundness: soundness})
	if err != nil || soundness == Unsound {
		return false, err
	}
	if f.early != nil {
		soFar := f.ranked()
		soFar.More = true
		f.early(soFar)
	}
	return true, nil
}

// soundness looks for a wrong automaton without some constraints. A shrunk
// sample may be too small to need them, so a standard one is tried as well.
func (f *finder) soundness(ctx context.Context, dropped []program.Statement) (Soundness, error) {
	standard := encoding.Instance{States: 3, Constants: f.Instance.Constants, Sample: nfa.NewSample([]nfa.Example{
		{Word: nfa.NewWord()}, {Word: nfa.NewWord("b")}, {Word: nfa.NewWord("a", "b")},
		{Word: nfa.NewWord("a"), Positive: true}, {Word: nfa.NewWord("b", "a"), Positive: true},
	})}
	soundness := Sound
	for _, instance := range []encoding.Instance{standard, f.Instance} {
		found, err := probe.FindWrongAnswer(ctx, f.solver, f.Encoding, encoding.Query{
			Instance: instance,
			Rewrite:  func(s program.Statement) (string, bool) { return "", slices.Contains(dropped, s) },
		})
		switch {
		case found.Wrong != nil || errors.Is(err, encoding.ErrFaulty):
			return Unsound, nil
		case err != nil:
			return Unknown, err
		case found.CutShort:
			soundness = Unknown
		}
	}
	return soundness, nil
}
