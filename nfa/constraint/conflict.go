package constraint

import (
	"context"

	"nfa-lsp/nfa"
)

// A Demand is a labelled word or a constraint.
type Demand struct {
	// Example is an index among the examples. It is negative for a constraint.
	Example    int
	Constraint Constraint
}

func demandOf(c Constraint) Demand { return Demand{Example: -1, Constraint: c} }

// IsWord reports whether the demand is a labelled word.
func (d Demand) IsWord() bool { return d.Example >= 0 }

// A Conflict is a word that one demand wants accepted and another rejected.
// Under PrefixClosed that may be through a prefix or an extension of the word.
type Conflict struct {
	Word             nfa.Word
	Accepts, Rejects Demand
}

// Conflicts returns the conflicts that involve the set: at most one for each word and for each pair of patterns.
func (s *Set) Conflicts(ctx context.Context, examples []nfa.Example) (conflicts []Conflict) {
	if s == nil {
		return nil
	}
	conflicts = s.patternConflicts(ctx)
	reported := map[nfa.Example]bool{}
	for i, c := range s.constraints {
		if c.Kind == PrefixClosed {
			continue
		}
		demanded := s.withExtensions(s.languages[i])
		if c.Kind == Always {
			demanded = s.Closed(s.languages[i])
		}
		matcher := demanded.Matcher()
		for j, example := range examples {
			hasOppositeLabel := example.Positive == (c.Kind == Never)
			if !hasOppositeLabel || !matcher.Accepts(example.Word) || reported[example] {
				continue
			}
			reported[example] = true
			conflict := Conflict{example.Word, Demand{Example: j}, demandOf(c)}
			if c.Kind == Always {
				conflict.Accepts, conflict.Rejects = conflict.Rejects, conflict.Accepts
			}
			conflicts = append(conflicts, conflict)
		}
	}
	if s.IsPrefixClosed() {
		conflicts = append(conflicts, prefixConflicts(examples, reported)...)
	}
	return conflicts
}

func (s *Set) patternConflicts(ctx context.Context) (conflicts []Conflict) {
	for i, always := range s.constraints {
		for j, never := range s.constraints {
			if always.Kind != Always || never.Kind != Never {
				continue
			}
			// If the budget ends first, the conflict is not reported here. The search then finds no automaton.
			word, found, _ := nfa.ShortestInBoth(nfa.NewBudget(ctx, nfa.QuickSteps), s.Closed(s.languages[i]), s.languages[j])
			if found {
				conflicts = append(conflicts, Conflict{word, demandOf(always), demandOf(never)})
			}
		}
	}
	return conflicts
}

// prefixConflicts pairs negative words with positive ones of which they are a prefix. Each
// word is in one pair at most, so that an automaton gets at least as many words wrong as there are pairs.
func prefixConflicts(examples []nfa.Example, reported map[nfa.Example]bool) (conflicts []Conflict) {
	negatives := map[nfa.Word]int{}
	for i, example := range examples {
		if _, seen := negatives[example.Word]; !example.Positive && !reported[example] && !seen {
			negatives[example.Word] = i
		}
	}
	for i, example := range examples {
		if !example.Positive || reported[example] {
			continue
		}
		for prefix := range example.Word.Prefixes() {
			if j, found := negatives[prefix]; found {
				conflicts = append(conflicts, Conflict{prefix, Demand{Example: i}, Demand{Example: j}})
				reported[example] = true
				delete(negatives, prefix)
				break
			}
		}
	}
	return conflicts
}
