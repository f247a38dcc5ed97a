package constraint

import (
	"slices"

	"nfa-lsp/nfa"
)

// A Premise is the word from which an example follows. It is the example's own word or, under
// PrefixClosed, an extension of a positive one or a prefix of a negative one.
type Premise struct {
	Word nfa.Word
	// Matches is the constraint whose pattern gives the word its label, or nil if the sample does.
	Matches *Constraint
}

// Premise returns the word from which an example follows, given a sample and the set. It reports false if it finds none.
func (s *Set) Premise(example nfa.Example, sample nfa.Sample) (Premise, bool) {
	related := []nfa.Word{example.Word}
	switch {
	case !s.IsPrefixClosed():
	case example.Positive:
		related = append(related, firstExtension(example.Word, sample)...)
		for _, language := range s.Languages(Always) {
			related = append(related, shortestExtension(language, example.Word))
		}
	default:
		related = slices.AppendSeq(related, example.Word.Prefixes())
	}
	kind := Never
	if example.Positive {
		kind = Always
	}
	for _, word := range related {
		if sample.Has(nfa.Example{Word: word, Positive: example.Positive}) {
			return Premise{Word: word}, true
		}
		for i, c := range s.All() {
			if c.Kind == kind && s.languages[i].Accepts(word) {
				return Premise{word, &c}, true
			}
		}
	}
	return Premise{}, false
}

// firstExtension returns the shortest positive word with a prefix, or none.
func firstExtension(prefix nfa.Word, sample nfa.Sample) []nfa.Word {
	for _, example := range sample.Examples {
		if _, found := example.Word.CutPrefix(prefix); found && example.Positive {
			return []nfa.Word{example.Word}
		}
	}
	return nil
}
