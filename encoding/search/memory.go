package search

import (
	"crypto/sha256"
	"fmt"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"nfa-lsp/nfa"
)

// How much a Memory holds.
const (
	rememberedResults = 256
	rememberedSamples = 32
	// A larger proof would keep a whole large sample alive.
	rememberedProofWords = 4096
)

// A Memory lets runs reuse what earlier runs found. It is bounded, and safe for concurrent use.
type Memory struct {
	results *lru.Cache[resultKey, Result]
	known   *lru.Cache[knownKey, knowledge]
}

// resultKey stands for all that decides a result.
type resultKey [sha256.Size]byte

// knownKey stands for one file under one question, whatever its words are.
type knownKey struct{ path, question string }

// NewMemory returns an empty memory.
func NewMemory() *Memory {
	// These fail only for a size that is not positive.
	results, _ := lru.New[resultKey, Result](rememberedResults)
	known, _ := lru.New[knownKey, knowledge](rememberedSamples)
	return &Memory{results, known}
}

// serve returns the result from memory, or else lets learn start from what
// still holds. A nil memory remembers nothing.
func (m *Memory) serve(r *run, learn func() Result) Result {
	if m == nil {
		return learn()
	}
	question := fmt.Sprintf("%s %q %v %d", r.Encoding.Fingerprint(), r.Constants, r.Sizes, r.Errors)
	if !r.Encoding.IsDefault() {
		// Even a lazy encoding promises nothing about other symbols.
		question += fmt.Sprintf("%q", r.Sample.Alphabet)
	}
	file, version := knownKey{r.Path, question}, sha256.Sum256(r.Sample.AppendKey([]byte(question+string(r.Symbols))))
	known, _ := m.known.Get(file)
	result, found := m.results.Get(version)
	if found {
		r.knowledge = known.after(result)
		result.Stats = r.result.Stats
	} else {
		r.resume(known)
		result = learn()
	}
	if r.Encoding.TakesWordsOnDemand() {
		m.known.Add(file, r.knowledge)
	}
	if result.Err == nil {
		kept := result
		if len(kept.Proof) > rememberedProofWords {
			kept.Proof = nil
		}
		m.results.Add(version, kept)
	}
	return result
}

// after returns the knowledge with what a remembered result adds to it.
func (k knowledge) after(result Result) knowledge {
	k.fitting = result.Automaton
	if result.Proof != nil {
		k.refutations = slices.DeleteFunc(slices.Clone(k.refutations), func(old refutation) bool { return old.size >= result.LowerBound-1 })
		k.refutations = append(k.refutations, refutation{result.LowerBound - 1, result.Proof})
	}
	return k
}

// resume takes over what still holds for the sample as it is now.
func (r *run) resume(known knowledge) {
	gone := func(example nfa.Example) bool { return !r.Sample.Has(example) }
	r.given = slices.DeleteFunc(slices.Clone(known.given), gone)
	for _, old := range known.refutations {
		if !slices.ContainsFunc(old.examples, gone) {
			r.refute(old.size, old.examples)
		}
	}
	if known.fitting != nil && r.Encoding.IsDefault() {
		r.earlier = known.fitting
		r.offer(known.fitting)
	}
}
