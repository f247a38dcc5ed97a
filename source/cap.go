package source

import (
	"cmp"
	"fmt"
	"slices"
)

// Cap returns at most limit problems of one file. It keeps the worst. The last
// one says how many are left out, at the place of the first of those.
func Cap(problems []Problem, limit int) []Problem {
	if len(problems) <= limit {
		return problems
	}
	problems = slices.Clone(problems)
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Start, b.Start))
	})
	return append(problems[:limit-1], Problem{
		Location: problems[limit-1].Location, Severity: problems[limit-1].Severity, Code: "more",
		Message: fmt.Sprintf("%d more problems in this file are not shown", Count(problems[limit-1:])),
	})
}

// Count returns the number of problems, with those that [Problem.More] counts.
func Count(problems []Problem) int {
	count := len(problems)
	for _, problem := range problems {
		count += problem.More
	}
	return count
}
