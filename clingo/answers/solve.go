package answers

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/source"
)

// A Status says how a search ended.
type Status string

// The statuses. A search that was cut short is satisfiable if it found an answer, and otherwise unknown.
const (
	Satisfiable   Status = "satisfiable"
	Optimal       Status = "optimal"
	Unsatisfiable Status = "unsatisfiable"
	Unknown       Status = "unknown"
)

// A Result is what a search for answer sets has come to.
type Result struct {
	Status Status
	// Complete says that no answer was left out or, with costs, that none is better.
	Complete bool
	// Count is how many answers were found, and Cost is that of the last.
	Count int
	Cost  []int
	// Problems are clingo's messages, or what kept it from starting.
	Problems []source.Problem
	// Err is the limit or the fault that ended the search.
	Err error
}

// Record counts an answer. It may be a fuller version of the last one, with the same number.
func (r *Result) Record(set *Set) {
	r.Status, r.Count, r.Cost = Satisfiable, set.Number, set.Model.Cost
}

// Solve searches for answer sets, and hands each to found as it arrives. As with
// [clingo.Request.OnModel], a set may come again under its number, with more in it.
func Solve(ctx context.Context, solver *clingo.Solver, call invoke.Call, found func(*Set)) Result {
	result := Result{Status: Unknown}
	call.Request.OnModel = func(number int, model clingo.Model) {
		set := NewSet(number, model)
		result.Record(set)
		found(set)
	}
	outcome, problems, err := call.Solve(ctx, solver)
	result.Complete, result.Problems, result.Err = outcome.Complete, problems, err
	switch {
	case outcome.Verdict == clingo.Unsatisfiable && result.Count == 0:
		result.Status = Unsatisfiable
	case outcome.Optimal && err == nil:
		result.Status = Optimal
	}
	return result
}

// Summary returns the result in a few words, such as "6 answer sets".
func (r Result) Summary() string {
	count := humanize.Comma(int64(r.Count)) + " " + english.PluralWord(r.Count, "answer set", "")
	switch {
	case r.Status == Unsatisfiable:
		return "no answer set"
	case r.Status == Unknown:
		return "no result"
	case r.Status == Optimal:
		return fmt.Sprintf("cost %s, optimal", FormatCost(r.Cost))
	case len(r.Cost) > 0:
		return fmt.Sprintf("cost %s, not proved optimal", FormatCost(r.Cost))
	case r.Complete:
		return count
	}
	return count + ", there may be more"
}

// FormatCost writes a cost as clingo does, by falling priority.
func FormatCost(cost []int) string {
	levels := make([]string, len(cost))
	for i, level := range cost {
		levels[i] = strconv.Itoa(level)
	}
	return strings.Join(levels, " ")
}
