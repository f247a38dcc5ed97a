package search

import (
	"slices"
	"testing"
)

// SplitEarly makes even easy proofs go by many cases, with no help from the heuristics. The test must not be parallel.
func SplitEarly(t *testing.T) {
	usualStages, usualEffort := stages, caseEffort
	t.Cleanup(func() { stages, caseEffort = usualStages, usualEffort })
	stages = slices.Clone(stages)
	for i := range stages {
		stages[i].work, stages[i].lessWork, stages[i].steps = 1, 1, 1000
	}
	caseEffort = effort{briefSteps: 1000, steps: 10_000, conflicts: 40}
}
