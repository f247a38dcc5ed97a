package nfa

import (
	"slices"
	"strconv"
	"strings"
)

// An Example is a word with its label.
type Example struct {
	Word     Word
	Positive bool
}

// A Sample is a set of examples in canonical form, so that nothing downstream
// depends on the order or the repetitions of a file's lines. It is immutable.
type Sample struct {
	// Alphabet is sorted and holds at least the symbols of the words.
	Alphabet []string
	// Examples are distinct and sorted by [Compare]. A word may have both
	// labels; then the negative one comes first.
	Examples []Example
}

// NewSample returns the sample of these examples, over the symbols that they use.
func NewSample(examples []Example) Sample {
	used := newNumbering(nil)
	for _, example := range examples {
		for symbol := range example.Word.All() {
			used.add(symbol)
		}
	}
	slices.Sort(used.symbols)
	return Sample{Alphabet: used.symbols}.With(examples)
}

// With returns a sample of other examples over the same alphabet.
func (s Sample) With(examples []Example) Sample {
	type entry struct {
		Example
		length int
	}
	entries := make([]entry, len(examples))
	for i, example := range examples {
		entries[i] = entry{example, example.Word.Len()}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.length != b.length {
			return a.length - b.length
		}
		if order := strings.Compare(a.Word.packed, b.Word.packed); order != 0 || a.Positive == b.Positive {
			return order
		}
		if a.Positive {
			return 1
		}
		return -1
	})
	s.Examples = make([]Example, 0, len(entries))
	for _, e := range slices.Compact(entries) {
		s.Examples = append(s.Examples, e.Example)
	}
	return s
}

// Words returns the words that have the given label, shortest first.
func (s Sample) Words(positive bool) []Word {
	var words []Word
	for _, example := range s.Examples {
		if example.Positive == positive {
			words = append(words, example.Word)
		}
	}
	return words
}

// Has reports whether the sample holds the example.
func (s Sample) Has(example Example) bool { return s.Index(example) >= 0 }

// Index returns an example's place among the Examples, or -1.
func (s Sample) Index(example Example) int {
	first, _ := slices.BinarySearchFunc(s.Examples, example.Word, func(e Example, w Word) int { return Compare(e.Word, w) })
	for i := first; i < min(first+2, len(s.Examples)); i++ {
		if s.Examples[i] == example {
			return i
		}
	}
	return -1
}

// Changes returns the examples that the sample has and an earlier one lacks, and the reverse.
func (s Sample) Changes(earlier Sample) (added, removed []Example) {
	now, old := s.Examples, earlier.Examples
	for len(now) > 0 && len(old) > 0 {
		if now[0] == old[0] {
			now, old = now[1:], old[1:]
		} else if order := Compare(now[0].Word, old[0].Word); order < 0 || order == 0 && old[0].Positive {
			added, now = append(added, now[0]), now[1:]
		} else {
			removed, old = append(removed, old[0]), old[1:]
		}
	}
	return append(added, now...), append(removed, old...)
}

// Conflicts returns the words that have both labels.
func (s Sample) Conflicts() []Word {
	var words []Word
	for i := 1; i < len(s.Examples); i++ {
		if s.Examples[i].Word == s.Examples[i-1].Word {
			words = append(words, s.Examples[i].Word)
		}
	}
	return words
}

// AppendKey appends bytes that are the same only for samples with the same examples.
func (s Sample) AppendKey(key []byte) []byte {
	for _, example := range s.Examples {
		key = append(append(strconv.AppendBool(key, example.Positive), example.Word.packed...), end+end...)
	}
	return key
}

// WithoutConflicts returns the sample less the positive label of each word that has both.
func (s Sample) WithoutConflicts() Sample {
	s.Examples = slices.CompactFunc(slices.Clone(s.Examples), func(a, b Example) bool { return a.Word == b.Word })
	return s
}
