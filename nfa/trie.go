package nfa

import "slices"

// A Trie is a tree of words over numbered symbols. Node 0 is the empty word,
// and a node comes after its parent. Its size does not depend on the alphabet's.
type Trie struct{ Nodes []Node }

// A Node is its parent's word followed by one symbol. Child is its first child
// and Sibling its parent's next one; 0 means none.
type Node struct{ Parent, Symbol, Child, Sibling int32 }

// NewTrie returns the tree of the empty word.
func NewTrie() *Trie { return &Trie{Nodes: make([]Node, 1, 64)} }

// Find returns a node's child for a symbol, or 0.
func (t *Trie) Find(node, symbol int32) int32 {
	child := t.Nodes[node].Child
	for child != 0 && t.Nodes[child].Symbol != symbol {
		child = t.Nodes[child].Sibling
	}
	return child
}

// Step returns a node's child for a symbol, which it adds if need be.
func (t *Trie) Step(node, symbol int32) int32 {
	child := t.Find(node, symbol)
	if child == 0 {
		child = int32(len(t.Nodes))
		t.Nodes = append(t.Nodes, Node{Parent: node, Symbol: symbol, Sibling: t.Nodes[node].Child})
		t.Nodes[node].Child = child
	}
	return child
}

// Add adds a word and returns its node.
func (t *Trie) Add(word []int32) (node int32) {
	for _, symbol := range word {
		node = t.Step(node, symbol)
	}
	return node
}

// AddReversed adds a word from its last symbol to its first, and returns its node.
func (t *Trie) AddReversed(word []int32) (node int32) {
	for _, symbol := range slices.Backward(word) {
		node = t.Step(node, symbol)
	}
	return node
}

// Upwards returns the symbols from a node up to the root: its word, reversed.
func (t *Trie) Upwards(node int32) []int32 {
	var symbols []int32
	for ; node != 0; node = t.Nodes[node].Parent {
		symbols = append(symbols, t.Nodes[node].Symbol)
	}
	return symbols
}

// Numbered returns the word of each example, with each symbol as its index in the alphabet.
func (s Sample) Numbered() [][]int32 {
	symbols := newNumbering(s.Alphabet)
	all, words := make([]int32, 0, s.Length()), make([][]int32, len(s.Examples))
	for i, example := range s.Examples {
		start := len(all)
		for symbol := range example.Word.All() {
			all = append(all, int32(symbols.find(symbol)))
		}
		words[i] = all[start:len(all):len(all)]
	}
	return words
}

// Word returns the word whose symbols have these indexes in the alphabet.
func (s Sample) Word(numbers []int32) Word {
	symbols := make([]string, len(numbers))
	for i, n := range numbers {
		symbols[i] = s.Alphabet[n]
	}
	return NewWord(symbols...)
}
