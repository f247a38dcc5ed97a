// Package blame finds the integrity constraints that keep an encoding from an
// automaton that fits.
package blame

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/probe"
	"nfa-lsp/nfa"
)

// MaxAlternatives is the most alternatives that are listed. Twice as many are
// looked at, so that a sound one is not crowded out.
const MaxAlternatives = 4

// ErrAnswered means that nothing is to blame: with all words and all its
// constraints, the encoding has an automaton that fits.
var ErrAnswered = errors.New("the encoding has an automaton of this size")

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
// early, if set, hears of each set before that which is not unsound.
func Find(ctx context.Context, solver *clingo.Solver, b Blame, early func(Blame)) Blame {
	f := &finder{Blame: b, solver: solver, early: early}
	for _, statement := range b.Encoding.Program.Statements {
		if statement.Kind == syntax.Constraint {
			f.constraints = append(f.constraints, statement)
		}
	}
	f.Err = f.search(ctx)
	return f.ranked()
}

// ranked returns the blame with the best of the alternatives so far.
func (f *finder) ranked() Blame {
	ranked := f.Blame
	ranked.Alternatives = slices.SortedFunc(slices.Values(f.Alternatives), func(a, b Alternative) int {
		return cmp.Or(cmp.Compare(a.Soundness, b.Soundness), len(a.Constraints)-len(b.Constraints), slices.Compare(f.numbers(a), f.numbers(b)))
	})
	if ranked.More = len(f.Alternatives) > MaxAlternatives; ranked.More {
		ranked.Alternatives = ranked.Alternatives[:MaxAlternatives]
	}
	return ranked
}

type finder struct {
	Blame
	solver      *clingo.Solver
	early       func(Blame)
	constraints []program.Statement
	given       []nfa.Example // the words that a lazy encoding has needed so far
}

func (f *finder) search(ctx context.Context) error {
	most := len(f.constraints)
	for size := 1; size <= most && len(f.Alternatives) < 2*MaxAlternatives; {
		found, err := f.relax(ctx, size)
		switch {
		case err != nil:
			return err
		case found != nil && len(found.Constraints) == 0:
			return ErrAnswered
		case found != nil:
			found.Soundness, err = f.soundness(ctx, found.Constraints)
			if f.Alternatives = append(f.Alternatives, *found); err != nil {
				return err
			}
			if found.Soundness != Unsound {
				most = size
				f.tell()
			}
			continue
		case size+1 < most:
			// One question spares a call for each size when no further set exists.
			if found, err = f.relax(ctx, most); found == nil {
				return err
			}
		}
		size++
	}
	return nil
}

func (f *finder) tell() {
	if f.early != nil {
		sofar := f.ranked()
		sofar.More = true
		f.early(sofar)
	}
}

// relax looks for a fitting automaton that breaks at most so many constraints,
// and not all those of an alternative that is known.
func (f *finder) relax(ctx context.Context, most int) (*Alternative, error) {
	e := f.Encoding
	further := []string{probe.Judge(e, f.Instance), probe.Rules(e, `
:- $wrong.
:- #count { N : $broken(N) } > %d.
#defined $broken/1.
#show $broken/1.
`, most)}
	for _, known := range f.Alternatives {
		var all []string
		for _, n := range f.numbers(known) {
			all = append(all, probe.Rules(e, "$broken(%d)", n))
		}
		further = append(further, ":- "+strings.Join(all, ", ")+".")
	}
	fit, err := e.Fit(ctx, f.solver, encoding.Query{Instance: f.Instance, Further: strings.Join(further, "\n"), Rewrite: f.soften}, f.given)
	if f.given = fit.Given; err != nil || fit.Automaton == nil {
		return nil, err
	}
	if len(fit.Wrong) > f.Instance.Errors {
		return nil, errors.New("the encoding changes the facts of the sample, so its answers cannot be judged")
	}
	found, broken := &Alternative{Automaton: fit.Automaton}, fit.Models[len(fit.Models)-1].Atoms
	for n, constraint := range f.constraints {
		if slices.Contains(broken, clingo.Term(probe.Rules(e, "$broken(%d)", n))) {
			found.Constraints = append(found.Constraints, constraint)
		}
	}
	return found, nil
}

// soften gives each constraint a head that says that it is broken. It drops
// the costs, which have no say in whether there is an answer.
func (f *finder) soften(statement program.Statement) (string, bool) {
	if n := slices.Index(f.constraints, statement); n >= 0 {
		return probe.Rules(f.Encoding, "$broken(%d) %s", n, program.WithoutComments(statement.Node)), true
	}
	return "", statement.Kind == syntax.Optimize || statement.Kind == syntax.WeakConstraint
}

func (f *finder) numbers(a Alternative) []int {
	numbers := make([]int, len(a.Constraints))
	for i, constraint := range a.Constraints {
		numbers[i] = slices.Index(f.constraints, constraint)
	}
	return numbers
}

// soundness hunts for a wrong automaton without some constraints. A shrunk
// sample may be too small to need them, so a standard one is tried as well.
func (f *finder) soundness(ctx context.Context, dropped []program.Statement) (Soundness, error) {
	standard := encoding.Instance{States: 3, Constants: f.Instance.Constants, Sample: nfa.NewSample([]nfa.Example{
		{Word: nfa.NewWord()}, {Word: nfa.NewWord("b")}, {Word: nfa.NewWord("a", "b")},
		{Word: nfa.NewWord("a"), Positive: true}, {Word: nfa.NewWord("b", "a"), Positive: true},
	})}
	soundness := Sound
	for _, instance := range []encoding.Instance{standard, f.Instance} {
		catch, err := probe.Hunt(ctx, f.solver, f.Encoding, encoding.Query{
			Instance: instance,
			Rewrite:  func(s program.Statement) (string, bool) { return "", slices.Contains(dropped, s) },
		})
		switch {
		case catch.Wrong != nil || errors.Is(err, encoding.ErrFaulty):
			return Unsound, nil
		case err != nil:
			return Unknown, err
		case catch.CutShort:
			soundness = Unknown
		}
	}
	return soundness, nil
}
