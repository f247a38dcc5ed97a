package search

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// A Key is the same for two tasks exactly if they ask the same of the same
// words. It is the same in every process, so it may name a file.
type Key struct {
	// Encoding stands for the encoding's name and texts, Question for all other
	// settings, and Words for the examples, the alphabet and the repeats that count.
	Encoding, Question, Words [sha256.Size]byte
}

// Key returns the task's key. The path plays no part in it.
func (t Task) Key() Key {
	key := t.question()
	key.Words = t.Sample.Fingerprint()
	if counts := t.counts(t.Sample); counts != nil {
		key.Words = sha256.Sum256(fmt.Append(key.Words[:], counts))
	}
	return key
}

// question returns the task's key without its words.
func (t Task) question() Key {
	key := Key{Question: sha256.Sum256(fmt.Appendf(nil, "%s %q %v %q %t %s", t.fittingKey(), t.Symbols, t.Sizes, t.Constants, t.Unaided, t.goal()))}
	if t.Encoding != nil {
		key.Encoding = t.Encoding.Fingerprint()
	}
	return key
}

// fittingKey stands for the settings that decide, with the words, which NFAs fit.
func (t Task) fittingKey() string { return fmt.Sprintf("%d %s", t.Errors, t.Constraints) }

// String returns the key as hexadecimal digits.
func (k Key) String() string {
	return fmt.Sprintf("%x", sha256.Sum256(slices.Concat(k.Encoding[:], k.Question[:], k.Words[:])))
}
