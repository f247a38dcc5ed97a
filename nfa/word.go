// Package nfa defines words, samples and nondeterministic finite automata, and the operations on them. It
// knows neither the solver nor the editor.
package nfa

import (
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"
)

// terminator follows each symbol inside a Word.
const terminator = "\x00"

// A Word is an immutable sequence of symbols. Words compare with == and serve
// as map keys; the zero value is the empty word. A symbol is any text that is
// not empty and holds no NUL.
type Word struct{ packed string }

// NewWord returns the word that has these symbols.
func NewWord(symbols ...string) Word { return Word{}.Append(symbols...) }

// Append returns the word followed by more symbols.
func (w Word) Append(symbols ...string) Word {
	size := len(w.packed) + len(symbols)
	for _, symbol := range symbols {
		size += len(symbol)
	}
	var packed strings.Builder
	packed.Grow(size)
	packed.WriteString(w.packed)
	for _, symbol := range symbols {
		packed.WriteString(symbol)
		packed.WriteByte(terminator[0])
	}
	return Word{packed.String()}
}

// Len returns the number of symbols.
func (w Word) Len() int { return strings.Count(w.packed, terminator) }

// All yields the symbols from first to last.
func (w Word) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := w.packed; rest != ""; {
			size := 0
			for rest[size] != terminator[0] {
				size++
			}
			if !yield(rest[:size]) {
				return
			}
			rest = rest[size+1:]
		}
	}
}

// Symbols returns the symbols in a new slice, which is never nil.
func (w Word) Symbols() []string { return slices.AppendSeq(make([]string, 0, w.Len()), w.All()) }

// Prefixes yields the word's proper prefixes, the empty one first.
func (w Word) Prefixes() iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for length := 0; length < len(w.packed); {
			if !yield(Word{w.packed[:length]}) {
				return
			}
			length += strings.Index(w.packed[length:], terminator) + len(terminator)
		}
	}
}

// CutPrefix returns the rest of the word after a prefix, and whether it starts with that.
func (w Word) CutPrefix(prefix Word) (rest Word, found bool) {
	rest.packed, found = strings.CutPrefix(w.packed, prefix.packed)
	return rest, found
}

// Compare orders words by length, then by their symbols.
func Compare(a, b Word) int {
	return cmp.Or(cmp.Compare(a.Len(), b.Len()), strings.Compare(a.packed, b.packed))
}

// String is for logs and tests. Users see a word as their sample file spells it.
func (w Word) String() string { return "[" + strings.Join(w.Symbols(), " ") + "]" }

// MarshalJSON writes the word as an array of symbols.
func (w Word) MarshalJSON() ([]byte, error) { return json.Marshal(w.Symbols()) }

// UnmarshalJSON reads an array of symbols.
func (w *Word) UnmarshalJSON(data []byte) error {
	var symbols []string
	if err := json.Unmarshal(data, &symbols); err != nil {
		return err
	}
	if slices.ContainsFunc(symbols, func(symbol string) bool { return symbol == "" || strings.Contains(symbol, terminator) }) {
		return errors.New("a symbol is empty or holds a NUL")
	}
	*w = NewWord(symbols...)
	return nil
}
