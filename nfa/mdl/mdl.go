// Package mdl scores automata by minimum description length: the bits that it
// takes to write down an automaton and then, with its help, a sample. Fewer
// bits mean a greater posterior probability.
//
// The sample is written in the shorter of two ways. Either all words are
// spelled out, and the automaton saves their labels. Or only the negative words
// are, and each positive word is a random walk through the automaton. All
// probabilities, and the strengths of their priors, are averaged over, so there
// is nothing to tune.
//
// A function named xLength returns the length of a code for x, in nats.
// Where its comment says that it "writes" something, it only computes that length.
package mdl

import (
	"math"
	"sync"

	"nfa-lsp/nfa"
)

// Tolerance is the difference in bits below which two lengths count as equal. It is far above the errors of rounding.
const Tolerance = 1e-3

// A Score is the description length of a sample by way of an automaton.
type Score struct {
	// Bits is the whole length, and AutomatonBits the automaton's share of it.
	Bits, AutomatonBits float64
	// WalkBits is the length with the positive words as random walks through the automaton.
	WalkBits float64
}

// ByWalks reports whether walks explain the positive words best. Otherwise only the labels carry evidence.
func (s Score) ByWalks() bool { return s.WalkBits <= s.Bits }

// A Scorer scores automata on one sample. It is safe for concurrent use.
type Scorer struct {
	sample nfa.Sample
	words  [][]int32
	counts []int

	positive, negative, all *wordBag
	// These are the lengths, in nats, of the words spelled out without an automaton.
	allSpelled, negativeSpelled float64
	fixedCounts                 func() []fixedCount
}

// New returns a scorer for a sample and its [nfa.Sample.Numbered] words. The
// counts say how often each example occurs; nil means once.
func New(s nfa.Sample, words [][]int32, counts []int) *Scorer {
	scorer := &Scorer{sample: s, words: words, counts: counts, positive: newWordBag(s), negative: newWordBag(s), all: newWordBag(s)}
	for i, example := range s.Examples {
		labelled := scorer.negative
		if example.Positive {
			labelled = scorer.positive
		}
		labelled.add(words[i], scorer.count(i))
		scorer.all.add(words[i], scorer.count(i))
	}
	scorer.allSpelled, scorer.negativeSpelled = scorer.all.spelledLength(), scorer.negative.spelledLength()
	scorer.fixedCounts = sync.OnceValue(scorer.findFixedCounts)
	return scorer
}

func (s *Scorer) count(example int) int {
	if s.counts == nil {
		return 1
	}
	return s.counts[example]
}

// Countings returns the ways to count the positive words that differ on this sample.
func (s *Scorer) Countings() []Counting { return s.positive.countings() }

// SavedBits returns how much shorter the sample is with an automaton that is known already than with all words
// and labels spelled out. An automaton that itself takes more bits than that only memorises the sample.
func (s *Scorer) SavedBits(score Score) float64 {
	labels := subsetLength(s.positive.counted[EachWord].words, len(s.words))
	return (s.allSpelled+labels)/math.Ln2 - (score.Bits - score.AutomatonBits)
}

// Score returns the description length by way of an automaton, which may be
// nondeterministic and may get words wrong.
func (s *Scorer) Score(a *nfa.Automaton) Score {
	best := Score{WalkBits: math.Inf(1)}
	for _, counting := range s.Countings() {
		if score := s.ScoreTally(s.Tally(a, counting)); score.WalkBits < best.WalkBits {
			best = score
		}
	}
	return best
}

// ScoreTally is [Scorer.Score] for one way to count, and a caller that has
// counted already. Its time depends on the size of the automaton, and not on that of the sample.
func (s *Scorer) ScoreTally(t Tally) Score {
	automaton := automatonLength(t, len(s.sample.Alphabet))
	exceptions := integerLength(t.Wrong) + logChoose(len(s.words), t.Wrong)
	// A positive word without a walk is spelled out, with all symbols and the end equally likely.
	rejected := float64(t.Rejected) * math.Log(float64(len(s.sample.Alphabet)+1))
	byWalks := s.negativeSpelled + s.positive.repeatsLength(t.Counting) + s.walksLength(t) + rejected
	byLabels := s.allSpelled
	if s.negative.counted[EachWord].words == 0 {
		byLabels = math.Inf(1) // One label for all words tells nothing.
	}
	return Score{
		Bits:          (automaton + exceptions + min(byWalks, byLabels)) / math.Ln2,
		AutomatonBits: automaton / math.Ln2,
		WalkBits:      (automaton + exceptions + byWalks) / math.Ln2,
	}
}
