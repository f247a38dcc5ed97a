package search

import (
	"context"
	"errors"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/exact"
)

// workPerStep converts the steps of the exact search to the units of the heuristics.
const workPerStep = 2

// maxBrokenModels is how many automata of the exact search may break a constraint before clingo takes over.
const maxBrokenModels = 16

// canSearchExactly reports whether the exact search in Go takes clingo's place. It
// knows constraints only by the words that they imply, so with those it gets just the first stage.
func (p *nfaProver) canSearchExactly(size, level int) bool {
	task := p.job.task
	if task.Errors > 0 || !p.encoding.HasRules() || !exact.Feasible(task.Sample, size) {
		return false
	}
	if task.Constraints == nil {
		return true
	}
	return level == 0 && p.brokenModels < maxBrokenModels
}

// problem returns the question for one size, on the words as they are now.
func (p *nfaProver) problem(size int, symmetry exact.Symmetry) exact.Problem {
	return exact.Problem{Sample: p.words.sample(), Words: p.words.numbered(), States: size, Symmetry: symmetry}
}

func (p *nfaProver) newExactSearch(size int) *exact.Search {
	problem := p.problem(size, p.symmetry)
	problem.Symmetry.Ranked = exact.CommonSuffixes(problem.Sample, problem.Words)
	return exact.New(problem, p.given)
}

// searchExactly works on a size for a stage's steps. At the last stage, it goes on by cases.
func (p *nfaProver) searchExactly(ctx context.Context, size int, s stage) (outcome, error) {
	if proof := p.unfinishedProof(); s.isLast() && proof != nil && proof.States == size {
		return p.proveByCases(ctx, *proof)
	}
	search := p.newExactSearch(size)
	found := p.runExactly(ctx, search, nil, s.steps)
	work := workPerStep * found.steps
	switch {
	case found.automaton != nil:
		return outcome{clingo.Satisfiable, work}, p.handleExactModel(ctx, found.automaton)
	case found.isRefuted:
		p.bounds.refute(size, found.examples)
		return outcome{clingo.Unsatisfiable, work}, nil
	case ctx.Err() != nil || !s.isLast():
		return outcome{}, context.Cause(ctx)
	}
	return p.proveByCases(ctx, exact.NewProof(search))
}

// A finding is what some work on a case has shown.
type finding struct {
	// automaton, if set, fits all words.
	automaton *nfa.Automaton
	// isRefuted says that the examples rule the case out.
	isRefuted bool
	examples  []nfa.Example
	// split, if set, is the condition by which the case is to be split.
	split *exact.Condition
	steps int
}

// runExactly runs a search on a case, and records its figures. Its time is none of clingo's.
func (p *nfaProver) runExactly(ctx context.Context, search *exact.Search, c exact.Case, steps int) (found finding) {
	before := search.Stats()
	found.automaton, found.isRefuted = search.Run(ctx, c, steps)
	if found.isRefuted {
		found.examples = search.Examples()
	}
	after := search.Stats()
	found.steps = after.Steps - before.Steps
	stats := clingo.Stats{Conflicts: after.Conflicts - before.Conflicts, Choices: after.Choices - before.Choices}
	p.job.progress.record(encoding.Answer{Outcome: clingo.Outcome{Stats: stats}})
	return found
}

// handleExactModel takes in an automaton that fits all words, but may break a constraint.
func (p *nfaProver) handleExactModel(ctx context.Context, a *nfa.Automaton) error {
	violations, err := p.tryCandidate(ctx, a)
	switch {
	case err != nil:
		return err
	case len(violations) > 0:
		p.brokenModels++
		p.violations = append(p.violations, violations...)
	case p.job.task.Constraints != nil:
		p.brokenModels++ // Closing it under prefixes may have made it wrong.
	case p.isOpen(a.States):
		return errors.New("the exact search gave an automaton that does not fit the words")
	}
	return nil
}
