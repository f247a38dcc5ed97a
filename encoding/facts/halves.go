package facts

import (
	"strconv"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/fooling"
)

var halvesFacts = []Fact{
	{"left", []string{"U", "C", "W"}, "Prefix U followed by symbol C is prefix W, in the left half of a word.", func(w *writer) {
		w.prefixSteps(w.leftCount)
	}},
	{"right", []string{"C", "V", "W"}, "Symbol C followed by suffix V is suffix W, in the right half of a word. lambda is the empty suffix.", func(w *writer) {
		for i, node := range w.suffixes.Nodes[1:] {
			w.fact(w.symbols[node.Symbol], suffixTerm(node.Parent), suffixTerm(int32(i+1)))
		}
	}},
	{"accept", []string{"U", "V"}, "Prefix U and suffix V are the halves of a positive word.", func(w *writer) { w.halvedWords(true) }},
	{"reject", []string{"U", "V"}, "Prefix U and suffix V are the halves of a negative word.", func(w *writer) { w.halvedWords(false) }},
	{"pinned", []string{"U", "V", "I"}, "A positive word is prefix U followed by suffix V, and can be taken to pass state I between them: " +
		"no fitting automaton passes two such cuts, or one and the start, in the same state. There are none with @errors.", func(w *writer) {
		for i, pin := range w.pins {
			if w.Errors == 0 {
				w.fact(prefixTerm(pin.left), suffixTerm(pin.right), strconv.Itoa(i+1))
			}
		}
	}},
	{"next", []string{"C", "D"}, "Symbol D comes right after symbol C in the alphabet.", func(w *writer) {
		for i := 1; i < len(w.symbols); i++ {
			w.fact(w.symbols[i-1], w.symbols[i])
		}
	}},
}

// maxCuts is at how many places in the positive words pins are sought.
const maxCuts = 1024

// halves has each word cut in the middle, and some cut at a pin too.
type halves struct {
	prefixes, suffixes *nfa.Trie
	leftCount          int    // how many of the prefixes belong to left halves
	middles            []pair // by example
	pins               []pair
}

type pair struct{ left, right int32 }

func newHalves() halves { return halves{prefixes: nfa.NewTrie(), suffixes: nfa.NewTrie()} }

func middle(word []int32) int { return (len(word) + 1) / 2 }

func (h halves) cut(word []int32, at int) pair {
	return pair{h.prefixes.Add(word[:at]), h.suffixes.AddReversed(word[at:])}
}

func cutInHalves(s nfa.Sample, words [][]int32) halves {
	h := newHalves()
	for _, word := range words {
		h.middles = append(h.middles, h.cut(word, middle(word)))
	}
	for _, pin := range fooling.NewGraph(s, words, maxCuts).Anchored()[1:] {
		h.pins = append(h.pins, h.cut(words[pin.Example], pin.At))
	}
	h.leftCount = len(h.prefixes.Nodes)
	return h
}

func (w *writer) halvedWords(positive bool) {
	for i, middle := range w.middles {
		if w.Sample.Examples[i].Positive == positive {
			w.fact(prefixTerm(middle.left), suffixTerm(middle.right))
		}
	}
}
