package search

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"nfa-lsp/nfa/sample"
)

// result returns what is known so far.
func (s *search) result() Result {
	task := s.job.task
	result := Result{Status: Unknown, Alphabet: task.Sample.Alphabet, Symbols: task.Symbols, Encoding: task.Encoding.Name, Goal: task.goal()}
	s.job.progress.copyTo(&result)

	best := s.goal.best()
	if s.likeliest() != nil {
		best, _ = s.likeliest().outcome()
	}
	isWrong := len(best.wrong) > task.Errors
	result.LowerBound = 1
	var proof *refutation
	if s.nfas != nil && !isWrong {
		result.LowerBound, proof = s.nfas.bounds.lowerFrom(1)
		result.Fitting = s.nfas.best().automaton
	}
	if s.own != nil {
		if bound, own := s.own.bounds.lowerFrom(result.LowerBound); bound > result.LowerBound {
			result.LowerBound, proof, result.OnlyForEncoding = bound, own, !task.Encoding.Properties.AllNFAs
		}
	}
	if proof != nil {
		result.Proof = task.proofOf(proof.examples)
	}
	if s.nfas != nil {
		result.Unfinished = s.nfas.unfinishedProof()
	}
	result.Refutations = s.refutations()
	result.RuledOut = s.ruledOut(result.LowerBound)

	if best.automaton == nil || best.automaton.States > s.job.allowed.high {
		return result
	}
	result.Automaton, result.Misclassified = padded(best.automaton, s.job.allowed.low).WithClasses(task.Sample.Classes), best.wrong
	result.Cost, result.Optimal = best.cost, best.optimal
	switch {
	case isWrong:
		result.Status = Wrong
	case result.Automaton.States == result.LowerBound:
		result.Status = Minimal
	default:
		result.Status = Consistent
	}
	return result
}

// ruledOut returns up to which size all the allowed ones are refuted.
func (s *search) ruledOut(lowerBound int) int {
	size := max(lowerBound, s.job.allowed.low)
	if s.own != nil {
		size, _ = s.own.bounds.lowerFrom(size)
	}
	return min(size-1, s.job.allowed.high)
}

// finish returns the result, with a message that explains it.
func (s *search) finish(err error) Result {
	result := s.result()
	result.Err, result.Note = err, s.note(result)
	switch {
	case errors.Is(err, context.Canceled):
		result.Message = "the search was cancelled"
	case err != nil:
		result.Message = err.Error()
	case result.Status == Wrong:
		result.Message = "the encoding returned an automaton that does not fit the sample"
	case result.Status == Consistent && result.Goal == sample.Smallest:
		result.Message = fmt.Sprintf("sizes below %d were not tried", s.job.allowed.low)
	case result.Status == Unknown:
		result.Status, result.Message = None, s.whyNone(result)
	}
	return result
}

// whyNone says which sizes have no automaton, and what is known to fit all the same.
func (s *search) whyNone(result Result) string {
	first, last := s.job.allowed.low, s.job.allowed.high
	hasRange := s.job.task.Sizes.Max > 0
	if !hasRange {
		last = s.own.lastSize
	}
	sizes := States(last)
	if first < last {
		sizes = fmt.Sprintf("%d to %d states", first, last)
	}
	name := filepath.Base(result.Encoding)
	switch {
	case result.Fitting != nil && result.Fitting.States <= last:
		return fmt.Sprintf("%s allows no automaton with %s, though one with %s fits", name, sizes, States(result.Fitting.States))
	case result.Fitting != nil && s.own == nil:
		return fmt.Sprintf("there is no automaton with %s; %d are enough", sizes, result.Fitting.States)
	case !hasRange:
		return fmt.Sprintf("%s allows no automaton with %s, though a DFA with %s fits", name, sizes, States(last-pastDFA))
	case s.own == nil || result.LowerBound > last && !result.OnlyForEncoding:
		return "there is no automaton with " + sizes
	}
	return fmt.Sprintf("%s allows no automaton with %s", name, sizes)
}
