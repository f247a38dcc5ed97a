package search

import (
	"fmt"
	"hash/maphash"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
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
	known   *lru.Cache[knownKey, version]
	seeds   [2]maphash.Seed
}

// resultKey stands for all that decides a result.
type resultKey struct {
	question string
	symbols  sample.Mode
	words    digest
}

// A digest stands for a set of examples. It is the XOR of their hashes, so an
// edit updates it without a look at the other words.
type digest [2]uint64

// knownKey stands for one file under one question, whatever its words are.
type knownKey struct{ path, question string }

// A version is a file's words when they were last learned, and what was found.
type version struct {
	knowledge
	sample nfa.Sample
	digest digest
}

// NewMemory returns an empty memory.
func NewMemory() *Memory {
	// These fail only for a size that is not positive.
	results, _ := lru.New[resultKey, Result](rememberedResults)
	known, _ := lru.New[knownKey, version](rememberedSamples)
	return &Memory{results, known, [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}}
}

// toggled returns a digest with examples put in that it lacks, and taken out that it has.
func (m *Memory) toggled(d digest, examples []nfa.Example) digest {
	for _, example := range examples {
		for i, seed := range m.seeds {
			d[i] ^= maphash.Comparable(seed, example)
		}
	}
	return d
}

// serve returns the result from memory, or else lets learn start from what
// still holds. A nil memory remembers nothing.
func (m *Memory) serve(r *run, learn func() Result) Result {
	if m == nil {
		return learn()
	}
	question := fmt.Sprintf("%x %q %v %d", r.Encoding.Fingerprint(), r.Constants, r.Sizes, r.Errors)
	if !r.Encoding.IsDefault() {
		// Even a lazy encoding promises nothing about other symbols.
		question += fmt.Sprintf("%q", r.Sample.Alphabet)
	}
	file := knownKey{r.Path, question}
	last, _ := m.known.Get(file)
	added, removed := r.Sample.Changes(last.sample)
	key := resultKey{question, r.Symbols, m.toggled(m.toggled(last.digest, added), removed)}
	result, found := m.results.Get(key)
	if found {
		r.knowledge = knowledgeIn(result, r.Encoding)
		result.Stats = r.result.Stats
	} else {
		r.resume(last.knowledge, added, removed)
		result = learn()
	}
	if r.Encoding.TakesWordsOnDemand() {
		m.known.Add(file, version{r.knowledge, r.Sample, key.words})
	}
	if result.Err == nil {
		kept := result
		if len(kept.Proof) > rememberedProofWords {
			kept.Proof = nil
		}
		m.results.Add(key, kept)
	}
	return result
}

// knowledgeIn returns what a remembered result shows.
func knowledgeIn(result Result, e *encoding.Encoding) knowledge {
	k := knowledge{fitting: result.Automaton}
	// The default encoding's proof has kindred words, which would bring in ever more.
	if !e.IsDefault() {
		k.given = result.Proof
	}
	if result.Proof != nil {
		k.refutations = []refutation{{result.LowerBound - 1, result.Proof}}
	}
	return k
}

// resume takes over what still holds for the sample as it is now.
func (r *run) resume(last knowledge, added, removed []nfa.Example) {
	gone := nfa.Sample{Examples: removed}.Has
	r.given = slices.DeleteFunc(slices.Clone(last.given), gone)
	for _, old := range last.refutations {
		if !slices.ContainsFunc(old.examples, gone) {
			r.raiseBound(old)
		}
	}
	a := last.fitting
	if a == nil || !r.Encoding.IsDefault() {
		return
	}
	r.earlier = a
	// It has been run on the other words, and they still need all its transitions.
	if r.Errors == 0 && !slices.ContainsFunc(removed, func(e nfa.Example) bool { return e.Positive }) &&
		len(a.Misclassified(nfa.Sample{Examples: added})) == 0 {
		r.accept(nfa.New(a.States, r.Sample.Alphabet, a.Final, a.Transitions), nil)
	} else {
		r.offer(a)
	}
}
