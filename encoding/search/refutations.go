package search

import (
	"slices"

	"nfa-lsp/nfa"
)

// A Refutation says that no automaton of a size fits some words and the task's constraints.
type Refutation struct {
	States int
	// Examples are the task's own, or follow from its constraints. If they are nil, it takes all of the task's.
	Examples []nfa.Example
	// OnlyForEncoding says that it holds only among the answers of the task's encoding.
	OnlyForEncoding bool
	// CoversSmaller says that it rules out all smaller sizes too.
	CoversSmaller bool
}

// refutations returns those that no other makes needless, by rising size.
func (s *search) refutations() (needed []Refutation) {
	add := func(b *bounds, onlyForEncoding bool) {
		for _, r := range b.refuted() {
			if slices.ContainsFunc(needed, func(other Refutation) bool { return other.States >= r.size }) {
				continue
			}
			if b.monotone {
				needed = nil
			}
			needed = append(needed, Refutation{r.size, r.examples, onlyForEncoding, b.monotone})
		}
	}
	if s.nfas != nil {
		add(s.nfas.bounds, false)
	}
	if s.own != nil {
		add(s.own.bounds, !s.job.task.Encoding.Properties.AllNFAs)
	}
	return needed
}
