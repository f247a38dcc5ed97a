package verify

import (
	"slices"

	"nfa-lsp/nfa"
)

// A test reports whether a case still shows a fault.
type test func(Case) (bool, error)

// shrink calls the test with smaller and smaller cases. Unless the test returns an error, the last
// case that showed the fault is minimal: no word, symbol or allowed error can be taken from it.
func shrink(c Case, shows test) error {
	s := shrinker{Case: c, shows: shows}
	for before := ""; before != s.key() && s.err == nil; {
		before = s.key()
		if s.Errors > 0 {
			s.try(s.Sample.Examples, s.Errors-1)
		}
		reduce(s.Sample.Examples, func(fewer []nfa.Example) bool { return s.try(fewer, s.Errors) })
		for _, example := range s.Sample.Examples {
			s.shorten(example)
		}
		for _, symbol := range s.Sample.Alphabet {
			s.remove(symbol)
		}
	}
	return s.err
}

type shrinker struct {
	Case
	shows test
	err   error
}

// try takes other examples if they show the fault too.
func (s *shrinker) try(examples []nfa.Example, errors int) bool {
	if s.err != nil || len(examples) == 0 {
		return false
	}
	smaller := s.Case
	smaller.Sample, smaller.Errors = nfa.NewSample(examples), errors
	if len(smaller.Sample.Conflicts()) > errors {
		return false
	}
	shows, err := s.shows(smaller)
	s.err = err
	if shows && err == nil {
		s.Case = smaller
	}
	return shows && err == nil
}

// shorten takes symbols out of one word.
func (s *shrinker) shorten(example nfa.Example) {
	others := slices.DeleteFunc(slices.Clone(s.Sample.Examples), func(e nfa.Example) bool { return e == example })
	reduce(example.Word.Symbols(), func(fewer []string) bool {
		return s.try(append(slices.Clip(others), nfa.Example{Word: nfa.NewWord(fewer...), Positive: example.Positive}), s.Errors)
	})
}

// remove takes a symbol out of all words at once.
func (s *shrinker) remove(symbol string) {
	examples := slices.Clone(s.Sample.Examples)
	for i, example := range examples {
		examples[i].Word = nfa.NewWord(slices.DeleteFunc(example.Word.Symbols(), func(other string) bool { return other == symbol })...)
	}
	s.try(examples, s.Errors)
}

// reduce tries to leave out chunks of the items, from the end, and halves the chunks after
// each sweep. Whenever take accepts what is left, it goes on with that.
func reduce[T any](items []T, take func([]T) bool) {
	for chunk := len(items); chunk > 0; chunk /= 2 {
		for end := len(items); end > 0; end -= chunk {
			if fewer := slices.Concat(items[:max(end-chunk, 0)], items[end:]); take(fewer) {
				items = fewer
			}
		}
	}
}
