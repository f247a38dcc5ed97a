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
	// settings, and Words for the examples and the alphabet.
	Encoding, Question, Words [sha256.Size]byte
}

// Key returns the task's key. The path plays no part in it.
func (t Task) Key() Key {
	key := Key{Words: t.Sample.Fingerprint()}
	key.Question = sha256.Sum256(fmt.Appendf(nil, "%q %v %d %q %t", t.Symbols, t.Sizes, t.Errors, t.Constants, t.Unaided))
	if t.Encoding != nil {
		key.Encoding = t.Encoding.Fingerprint()
	}
	return key
}

// String returns the key as hexadecimal digits.
func (k Key) String() string {
	return fmt.Sprintf("%x", sha256.Sum256(slices.Concat(k.Encoding[:], k.Question[:], k.Words[:])))
}
