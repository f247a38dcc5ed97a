// Package probe adds rules to an encoding that judge its answer sets from
// outside. They only define atoms under reserved names, so the encoding's own
// answer sets and their costs stay as they are.
package probe

import (
	"context"
	"errors"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
)

// ErrNoProgram is the error for a built-in method that needs no solver.
var ErrNoProgram = errors.New("this encoding is no logic program, so it has no rules")

// Rules returns program text in which each $ starts a name that occurs nowhere in the encoding.
func Rules(e *encoding.Encoding, format string, arguments ...any) string {
	return invoke.Rules(invoke.Prefix(e.Program), format, arguments...)
}

// WrongAnswerRules returns rules that derive $wrong if delta and final are no automaton
// of the instance's size, or one that gets too many words wrong.
func WrongAnswerRules(e *encoding.Encoding, instance encoding.Instance) string {
	return Rules(e, `
$reach(lambda,0).
$reach(V,J) :- join(U,C,V), $reach(U,I), delta(I,C,J).
$accepted(W) :- $reach(W,I), final(I), positive(W).
$accepted(W) :- $reach(W,I), final(I), negative(W).
$missed(W,1) :- positive(W), not $accepted(W).
$missed(W,0) :- negative(W), $accepted(W).
$wrong :- #count { W,L : $missed(W,L) } > %d.
$state(0..k-1).
$wrong :- delta(I,_,_), not $state(I).
$wrong :- delta(_,_,J), not $state(J).
$wrong :- final(I), not $state(I).
`, instance.Errors)
}

// conflictBudget ends the search on a large sample, where to rule out every wrong
// answer set can take far longer than to learn. Unlike a time limit, it gives
// the same outcome on every machine.
const conflictBudget = 20_000

// lowestPriority is below any that an encoding gives its own costs.
const lowestPriority = -1 << 30

// A WrongAnswer is the outcome of [FindWrongAnswer].
type WrongAnswer struct {
	// Answer has an automaton unless there is none, or the search was cut short.
	encoding.Answer
	// Wrong are the examples that the automaton gets wrong, if they are too many.
	Wrong []nfa.Example
	// CutShort says that the budget ran out, so a wrong answer set may exist.
	CutShort bool
}

// FindWrongAnswer returns a wrong answer set if the query has one, and otherwise any.
// Of an encoding that optimises, only the optimal ones count: being wrong breaks
// ties, below all of the encoding's own priorities.
func FindWrongAnswer(ctx context.Context, solver *clingo.Solver, e *encoding.Encoding, query encoding.Query) (WrongAnswer, error) {
	// The constant cost makes clingo report an optimum even if grounding decides $wrong.
	query.Further += WrongAnswerRules(e, query.Instance) + Rules(e, "#minimize { 1@%[1]d,$right : not $wrong; 1@%[1]d,$always }.", lowestPriority)
	query.Conflicts = conflictBudget
	answer, err := e.Solve(ctx, solver, query)
	found := WrongAnswer{Answer: answer, CutShort: answer.Verdict != clingo.Unsatisfiable && !answer.Optimal}
	mayNotBeOptimal := found.CutShort && e.Optimizes()
	if err != nil || mayNotBeOptimal {
		found.Automaton = nil
	}
	found.Wrong = Misclassified(found.Automaton, query.Instance)
	return found, err
}

// Misclassified returns the examples that an automaton gets wrong, if they are more
// than the instance allows. A nil automaton has none.
func Misclassified(a *nfa.Automaton, instance encoding.Instance) []nfa.Example {
	if a == nil {
		return nil
	}
	if wrong := a.Misclassified(instance.Sample); len(wrong) > instance.Errors {
		return wrong
	}
	return nil
}
