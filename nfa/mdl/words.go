package mdl

import (
	"math"

	"nfa-lsp/nfa"
)

// A Counting says how a word that occurs several times is counted.
type Counting int

const (
	// EachOccurrence takes every occurrence of a word as drawn anew, so that all of them are evidence.
	EachOccurrence Counting = iota
	// EachWord takes a word as drawn once and then copied, as when a log holds some of its lines twice.
	EachWord
)

// copyingLength is the extra length that choosing [EachWord] costs. A log with copied lines saves that
// many times over, and a small sample whose few words repeat does not.
const copyingLength = 64 * math.Ln2

// of returns how many draws the occurrences of a word stand for.
func (c Counting) of(occurrences int) int {
	if c == EachWord {
		return 1
	}
	return occurrences
}

// A wordBag holds the statistics of a multiset of words.
type wordBag struct {
	counted [2]wordCounts // by Counting
	// sameOrders is the logarithm of the number of ways to permute equal words.
	sameOrders float64
	// copies is the length of the words' numbers of occurrences, under the
	// Yule-Simon law that arises when every second line copies an earlier one.
	copies float64
	// hasClasses says that equal words may have been written differently, and so are not copies.
	hasClasses bool
}

type wordCounts struct {
	words            int
	lengths, symbols []int
}

func newWordBag(s nfa.Sample) *wordBag {
	symbols := len(s.Alphabet)
	return &wordBag{counted: [2]wordCounts{{symbols: make([]int, symbols)}, {symbols: make([]int, symbols)}}, hasClasses: len(s.Classes) > 0}
}

// countings returns the ways to count the words that are possible, and that differ.
func (b *wordBag) countings() []Counting {
	if b.hasClasses || b.counted[EachOccurrence].words == b.counted[EachWord].words {
		return []Counting{EachOccurrence}
	}
	return []Counting{EachWord, EachOccurrence}
}

func (b *wordBag) add(word []int32, occurrences int) {
	for _, counting := range []Counting{EachOccurrence, EachWord} {
		b.counted[counting].add(word, counting.of(occurrences))
	}
	b.sameOrders += logFactorial(occurrences)
	b.copies += logFactorial(occurrences+2) - logFactorial(occurrences-1) - 2*math.Ln2
}

func (c *wordCounts) add(word []int32, count int) {
	c.words += count
	for len(c.lengths) <= len(word) {
		c.lengths = append(c.lengths, 0)
	}
	c.lengths[len(word)] += count
	for _, symbol := range word {
		c.symbols[symbol] += count
	}
}

// repeatsLength is what turns the length of the draws, as a sequence, into that
// of the multiset. It is mostly negative, since the order tells nothing.
func (b *wordBag) repeatsLength(counting Counting) float64 {
	draws := b.counted[counting].words
	length := integerLength(draws) - logFactorial(draws)
	if counting == EachWord {
		return length + copyingLength + b.copies
	}
	return length + b.sameOrders
}

// spelledLength writes the words without an automaton, by the frequencies of their lengths and their symbols.
func (b *wordBag) spelledLength() float64 {
	best := math.Inf(1)
	for _, counting := range b.countings() {
		c := b.counted[counting]
		draws := integerLength(len(c.lengths)) + sequenceLength(c.lengths) + sequenceLength(c.symbols)
		best = min(best, draws+b.repeatsLength(counting))
	}
	return best
}
