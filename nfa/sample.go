package nfa

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"fmt"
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
	// Classes are the classes whose symbols stand in the words in place of their members.
	Classes Classes
}

// NewSample returns the sample of these examples, over the symbols that they use.
func NewSample(examples []Example) Sample {
	return Sample{Alphabet: AlphabetOf(examples)}.With(examples)
}

// AlphabetOf returns the symbols that the examples use, sorted.
func AlphabetOf(examples []Example) []string {
	used := newNumbering(nil)
	for _, example := range examples {
		for symbol := range example.Word.All() {
			used.add(symbol)
		}
	}
	slices.Sort(used.symbols)
	return used.symbols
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
		return cmp.Or(strings.Compare(a.Word.packed, b.Word.packed), compareLabels(a.Example, b.Example))
	})
	s.Examples = make([]Example, 0, len(entries))
	for _, e := range slices.Compact(entries) {
		s.Examples = append(s.Examples, e.Example)
	}
	return s
}

func compareLabels(a, b Example) int {
	switch {
	case a.Positive == b.Positive:
		return 0
	case a.Positive:
		return 1
	}
	return -1
}

func compareExamples(a, b Example) int { return cmp.Or(Compare(a.Word, b.Word), compareLabels(a, b)) }

// Edited returns the sample with some examples removed, and then others added. Its alphabet
// is the symbols that are then used. For a few changes it is far quicker than [NewSample].
func (s Sample) Edited(added, removed []Example) Sample {
	addedSample := NewSample(added)
	edited, rest := Sample{Examples: make([]Example, 0, len(s.Examples)+len(added)), Classes: s.Classes}, s.Examples
	for _, example := range s.With(slices.Concat(added, removed)).Examples {
		i, found := slices.BinarySearchFunc(rest, example, compareExamples)
		edited.Examples, rest = append(edited.Examples, rest[:i]...), rest[i:]
		if found {
			rest = rest[1:]
		}
		if addedSample.Has(example) {
			edited.Examples = append(edited.Examples, example)
		}
	}
	edited.Examples = append(edited.Examples, rest...)
	unused := edited.unused(AlphabetOf(removed))
	edited.Alphabet = slices.DeleteFunc(sortedSet(slices.Concat(s.Alphabet, addedSample.Alphabet), cmp.Compare), func(symbol string) bool { return unused[symbol] })
	return edited
}

// unused returns those of the symbols that no word has.
func (s Sample) unused(symbols []string) map[string]bool {
	unused := map[string]bool{}
	for _, symbol := range symbols {
		unused[symbol] = true
	}
	for i := 0; i < len(s.Examples) && len(unused) > 0; i++ {
		for symbol := range s.Examples[i].Word.All() {
			delete(unused, symbol)
		}
	}
	return unused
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

// Length returns the number of symbols in all words.
func (s Sample) Length() (symbols int) {
	for _, example := range s.Examples {
		symbols += example.Word.Len()
	}
	return symbols
}

// Has reports whether the sample holds the example.
func (s Sample) Has(example Example) bool { return s.Index(example) >= 0 }

// Index returns an example's place among the Examples, or -1.
func (s Sample) Index(example Example) int {
	if i, found := slices.BinarySearchFunc(s.Examples, example, compareExamples); found {
		return i
	}
	return -1
}

// Changes returns the examples that the sample has and an earlier one lacks, and the reverse.
func (s Sample) Changes(earlier Sample) (added, removed []Example) {
	now, old := s.Examples, earlier.Examples
	for len(now) > 0 && len(old) > 0 {
		if now[0] == old[0] {
			now, old = now[1:], old[1:]
		} else if compareExamples(now[0], old[0]) < 0 {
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
		// The labels are compared first, since that is cheaper than to compare the words.
		before, example := s.Examples[i-1], s.Examples[i]
		if example.Positive && !before.Positive && example.Word == before.Word {
			words = append(words, example.Word)
		}
	}
	return words
}

// Fingerprint is the same only for samples with the same examples, alphabet and classes.
func (s Sample) Fingerprint() [sha256.Size]byte {
	hash := sha256.New()
	text := bufio.NewWriter(hash)
	fmt.Fprintf(text, "%q", s.Alphabet)
	if len(s.Classes) > 0 {
		fmt.Fprintf(text, "%q", s.Classes)
	}
	for _, example := range s.Examples {
		// No symbol is empty, so a second terminator marks the end of the word. Writing to a hash cannot fail.
		_, _ = text.WriteString(example.Word.packed)
		_, _ = text.WriteString(terminator)
		_, _ = text.WriteString(strconv.FormatBool(example.Positive)[:1])
	}
	_ = text.Flush()
	return [sha256.Size]byte(hash.Sum(nil))
}

// WithoutConflicts returns the sample without the positive example of each word that has both labels.
func (s Sample) WithoutConflicts() Sample {
	s.Examples = slices.CompactFunc(slices.Clone(s.Examples), func(a, b Example) bool { return a.Word == b.Word })
	return s
}
