package search

import (
	"slices"
	"sync"
	"sync/atomic"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa/exact"
	"nfa-lsp/source"
)

// A progress gathers the solver's figures and messages, and tells the caller of changes. It is safe for concurrent use.
type progress struct {
	// update is called for one change at a time, and with no lock held.
	update  func()
	pending atomic.Int64

	mu       sync.Mutex
	size     int
	stats    clingo.Stats
	problems []source.Problem
	// proof is the latest one that was split into cases, or nil.
	proof *exact.Proof
}

// changed calls update. If another goroutine is doing so, that one calls it once more.
func (p *progress) changed() {
	if p.update == nil || p.pending.Add(1) > 1 {
		return
	}
	for seen := int64(1); seen > 0; seen = p.pending.Add(-seen) {
		p.update()
	}
}

// trying takes note of the size that the solver is about to be asked.
func (p *progress) trying(size int) {
	p.mu.Lock()
	p.size = size
	p.mu.Unlock()
	p.changed()
}

// setProof takes note of how far a proof by cases has come.
func (p *progress) setProof(proof *exact.Proof) {
	p.mu.Lock()
	p.proof = proof
	p.mu.Unlock()
	p.changed()
}

func (p *progress) latestProof() *exact.Proof {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.proof
}

// record adds an answer's figures and messages.
func (p *progress) record(answer encoding.Answer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stats.Add(answer.Stats)
	p.problems = invoke.AddProblems(slices.Clone(p.problems), answer.Problems...)
}

// copyTo fills in a result's size, figures and problems.
func (p *progress) copyTo(result *Result) {
	p.mu.Lock()
	defer p.mu.Unlock()
	result.Size, result.Stats, result.Problems = p.size, p.stats, p.problems
}
