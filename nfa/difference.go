package nfa

import (
	"cmp"
	"slices"
)

// ShortestOnlyIn returns the first word, by [Compare], that a accepts and b
// rejects. If none is found, b accepts all that a does.
func ShortestOnlyIn(budget *Budget, a, b *Automaton) (word Word, found bool, err error) {
	return searchProducts(budget, a, b, func(a, b adjacency) []product {
		return []product{withComplement{a, newSubsetConstruction(budget, b)}}
	})
}

// ShortestDifference returns the first word, by [Compare], that one automaton
// accepts and the other rejects. If none is found, their languages are equal.
func ShortestDifference(budget *Budget, a, b *Automaton) (word Word, found bool, err error) {
	return searchProducts(budget, a, b, func(a, b adjacency) []product {
		return []product{withComplement{a, newSubsetConstruction(budget, b)}, withComplement{b, newSubsetConstruction(budget, a)}}
	})
}

// ShortestInBoth returns the first word, by [Compare], that both automata accept.
func ShortestInBoth(budget *Budget, a, b *Automaton) (word Word, found bool, err error) {
	return searchProducts(budget, a, b, func(a, b adjacency) []product { return []product{intersection{a, b}} })
}

// A product is an automaton whose states are pairs of states. It starts at the pair of zeros.
type product interface {
	isFinal(at statePair) bool
	// appendArcs appends the transitions that leave a pair.
	appendArcs(budget *Budget, arcs []pairArc, from statePair) ([]pairArc, error)
}

// A statePair is a state of one of the products that are searched together.
type statePair struct{ product, left, right int }

type pairArc struct {
	symbol int
	to     statePair
}

// An intersection accepts the words that both of its sides do.
type intersection struct{ left, right adjacency }

func (p intersection) isFinal(at statePair) bool {
	return p.left.final[at.left] && p.right.final[at.right]
}

func (p intersection) appendArcs(budget *Budget, arcs []pairArc, from statePair) ([]pairArc, error) {
	left, right := p.left.arcs[from.left], p.right.arcs[from.right]
	fewer := left
	if len(right) < len(left) {
		fewer = right
	}
	for i, next := range fewer {
		if i > 0 && fewer[i-1].symbol == next.symbol {
			continue
		}
		lefts, rights := arcsOn(left, next.symbol), arcsOn(right, next.symbol)
		if err := budget.Spend(1 + pairSteps*len(lefts)*len(rights)); err != nil {
			return nil, err
		}
		for _, l := range lefts {
			for _, r := range rights {
				arcs = append(arcs, pairArc{next.symbol, statePair{from.product, l.to, r.to}})
			}
		}
	}
	return arcs, nil
}

// withComplement accepts the words that its left side accepts and its right
// side rejects. Only the right side needs the subset construction.
type withComplement struct {
	left  adjacency
	right *subsetConstruction
}

func (p withComplement) isFinal(at statePair) bool {
	return p.left.final[at.left] && !p.right.isFinal(at.right)
}

func (p withComplement) appendArcs(budget *Budget, arcs []pairArc, from statePair) ([]pairArc, error) {
	right, err := p.right.arcs(from.right)
	if err != nil {
		return nil, err
	}
	for _, l := range p.left.arcs[from.left] {
		to := statePair{from.product, l.to, emptySubset}
		if r := arcsOn(right, l.symbol); len(r) > 0 {
			to.right = r[0].to
		}
		arcs = append(arcs, pairArc{l.symbol, to})
	}
	return arcs, budget.Spend(pairSteps * len(p.left.arcs[from.left]))
}

// pairSteps is the cost of a transition of a product, which is sorted and looked up.
const pairSteps = 4

// A prefix is a word in the queue of the search: the word at the index parent, followed by a symbol.
type prefix struct {
	parent, symbol int
	pairs          []statePair // those that this word is the first to reach
}

// searchProducts returns the first word that one of the products accepts. It
// searches breadth first, and follows all pairs of one word together, so that
// it meets the words in the order of [Compare].
func searchProducts(budget *Budget, a, b *Automaton, build func(a, b adjacency) []product) (Word, bool, error) {
	if err := budget.Spend(a.size() + b.size()); err != nil {
		return Word{}, false, err
	}
	alphabet := sortedSet(slices.Concat(a.Alphabet, b.Alphabet), cmp.Compare)
	symbols := newNumbering(alphabet)
	products := build(newAdjacency(a, symbols), newAdjacency(b, symbols))
	queue, seen := []prefix{{}}, map[statePair]bool{}
	for i := range products {
		queue[0].pairs = append(queue[0].pairs, statePair{product: i})
		seen[statePair{product: i}] = true
	}
	var arcs []pairArc
	for at := 0; at < len(queue); at++ {
		if slices.ContainsFunc(queue[at].pairs, func(pair statePair) bool { return products[pair.product].isFinal(pair) }) {
			return spellPrefix(queue, at, alphabet), true, nil
		}
		arcs = arcs[:0]
		for _, pair := range queue[at].pairs {
			var err error
			arcs, err = products[pair.product].appendArcs(budget, arcs, pair)
			if err != nil {
				return Word{}, false, err
			}
		}
		queue[at].pairs = nil
		slices.SortFunc(arcs, func(a, b pairArc) int { return a.symbol - b.symbol })
		firstChild := len(queue)
		for _, next := range arcs {
			if seen[next.to] {
				continue
			}
			if err := budget.Spend(StoreSteps); err != nil {
				return Word{}, false, err
			}
			seen[next.to] = true
			if len(queue) == firstChild || queue[len(queue)-1].symbol != next.symbol {
				queue = append(queue, prefix{parent: at, symbol: next.symbol})
			}
			child := &queue[len(queue)-1]
			child.pairs = append(child.pairs, next.to)
		}
	}
	return Word{}, false, nil
}

func spellPrefix(queue []prefix, at int, alphabet []string) Word {
	var symbols []string
	for ; at > 0; at = queue[at].parent {
		symbols = append(symbols, alphabet[queue[at].symbol])
	}
	slices.Reverse(symbols)
	return NewWord(symbols...)
}
