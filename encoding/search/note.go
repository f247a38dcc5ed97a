package search

import (
	"fmt"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
)

// minNotedBits is the description length, of about five states, below which an automaton
// gets no note. A few words repay no automaton, and a reader takes in a small one at a glance.
const minNotedBits = 40

// note returns a warning if the result's automaton takes more bits to describe than it saves on the sample, and else "".
func (s *search) note(result Result) string {
	constraints := s.job.task.Constraints
	// The states may be there for a pattern, of which the words say nothing.
	hasPatterns := len(constraints.Languages(constraint.Never))+len(constraints.Languages(constraint.Always)) > 0
	if !result.Fits() || hasPatterns {
		return ""
	}
	used := result.Automaton.Reachable()
	if used.States == 1 || savesEnoughOnLabels(result, s.job.task.Sample) {
		return ""
	}
	scorer := s.job.scorer()
	score := scorer.Score(used)
	if s.likeliest() != nil {
		_, score = s.likeliest().outcome()
	}
	saved := scorer.SavedBits(score)
	if score.AutomatonBits < max(saved, minNotedBits) {
		return ""
	}
	return fmt.Sprintf("This automaton does little more than memorise the sample: it takes %.0f bits to describe, and saves only %.0f on the words. "+
		"Do not trust it on new words until more examples bear it out.", score.AutomatonBits, max(saved, 0))
}

// maxBitsPerPart is more than it takes to describe a state, a symbol, a transition or a wrong word.
const maxBitsPerPart = 64

// savesEnoughOnLabels reports whether the labels alone are sure to repay the automaton: it saves at least
// a bit for each word with the rarer label. That spares a large sample the scoring after each edit.
func savesEnoughOnLabels(result Result, s nfa.Sample) bool {
	positives := 0
	for _, example := range s.Examples {
		if example.Positive {
			positives++
		}
	}
	a := result.Automaton
	parts := a.States + len(a.Alphabet) + len(a.Transitions) + len(result.Misclassified)
	return min(positives, len(s.Examples)-positives) > maxBitsPerPart*parts
}
