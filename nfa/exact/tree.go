package exact

import (
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/cdcl"
)

// A tree has the prefixes, or the reversed suffixes, that have a vector of
// states: those that a prefix leads to, or from which a suffix is accepted.
type tree struct {
	trie      *nfa.Trie
	backwards bool
	solver    *cdcl.Solver
	// moves has the transitions by symbol, or the zero value while no node has that symbol. Both trees share it.
	moves   []cdcl.Matrix
	vectors []cdcl.Vector // by node
	// isSupported says by node that its vector has no state too many, and isClosed that it has none too few.
	isSupported, isClosed []bool
}

func newTree(solver *cdcl.Solver, moves []cdcl.Matrix, backwards bool) *tree {
	return &tree{
		trie: nfa.NewTrie(), backwards: backwards, solver: solver, moves: moves,
		vectors: []cdcl.Vector{solver.NewVector()}, isSupported: []bool{true}, isClosed: []bool{true},
	}
}

// product says how a node's vector follows from its parent's.
func (t *tree) product(node int32) cdcl.Product {
	n := t.trie.Nodes[node]
	if t.moves[n.Symbol] == (cdcl.Matrix{}) {
		t.moves[n.Symbol] = t.solver.NewMatrix()
	}
	matrix := t.moves[n.Symbol]
	if t.backwards {
		matrix = matrix.Transposed()
	}
	return cdcl.Product{In: t.vectors[n.Parent], Matrix: matrix, Out: t.vectors[node]}
}

// step returns a node's child, which it adds if need be.
func (t *tree) step(node, symbol int32) int32 {
	child := t.trie.Step(node, symbol)
	if int(child) == len(t.vectors) {
		t.vectors = append(t.vectors, t.solver.NewVector())
		t.isSupported, t.isClosed = append(t.isSupported, false), append(t.isClosed, false)
	}
	return child
}

// symbolAt returns the symbol of a word that comes after so many others, in the tree's direction.
func (t *tree) symbolAt(word []int32, depth int) int32 {
	if t.backwards {
		return word[len(word)-1-depth]
	}
	return word[depth]
}

// add returns the node of a prefix or a suffix, which it adds if need be.
func (t *tree) add(word []int32) (node int32) {
	for depth := range word {
		node = t.step(node, t.symbolAt(word, depth))
	}
	return node
}

// spell returns a node's prefix or suffix.
func (t *tree) spell(node int32) []int32 {
	word := t.trie.Upwards(node)
	if !t.backwards {
		slices.Reverse(word)
	}
	return word
}

// supported returns a node's vector, and rules out states too many in it. That is all that a positive word needs.
func (t *tree) supported(node int32) cdcl.Vector {
	return t.constrain(node, t.isSupported, t.solver.Support)
}

// closed returns a node's vector, and rules out states too few in it. That is all that a negative word needs.
func (t *tree) closed(node int32) cdcl.Vector { return t.constrain(node, t.isClosed, t.solver.Close) }

// exact returns a node's vector, which is both supported and closed.
func (t *tree) exact(node int32) cdcl.Vector {
	t.supported(node)
	return t.closed(node)
}

// constrain adds one direction of the products on the way to a node, where it is not there yet.
func (t *tree) constrain(node int32, isThere []bool, add func(cdcl.Product)) cdcl.Vector {
	for n := node; !isThere[n]; n = t.trie.Nodes[n].Parent {
		isThere[n] = true
		add(t.product(n))
	}
	return t.vectors[node]
}

// A path is how far a word leads into a tree.
type path struct {
	node  int32
	depth int
}

// follow lengthens a word's path as far as the tree has nodes.
func (t *tree) follow(p path, word []int32) path {
	for p.depth < len(word) {
		child := t.trie.Find(p.node, t.symbolAt(word, p.depth))
		if child == 0 {
			break
		}
		p = path{child, p.depth + 1}
	}
	return p
}
