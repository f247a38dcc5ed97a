package encoding

import "nfa-lsp/nfa"

var halvesFacts = []Fact{
	{"left", []string{"U", "C", "W"}, "Prefix U followed by symbol C is prefix W, in the left half of a word.", func(w *factWriter) {
		w.prefixSteps(w.leftCount)
	}},
	{"right", []string{"C", "V", "W"}, "Symbol C followed by suffix V is suffix W, in the right half of a word. lambda is the empty suffix.", func(w *factWriter) {
		for i, node := range w.suffixes.Nodes[1:] {
			w.fact(w.symbols[node.Symbol], suffixTerm(node.Parent), suffixTerm(int32(i+1)))
		}
	}},
	{"accept", []string{"U", "V"}, "Prefix U and suffix V are the halves of a positive word.", func(w *factWriter) { w.halvedWords(true) }},
	{"reject", []string{"U", "V"}, "Prefix U and suffix V are the halves of a negative word.", func(w *factWriter) { w.halvedWords(false) }},
	{"next", []string{"C", "D"}, "Symbol D comes right after symbol C in the alphabet.", func(w *factWriter) {
		for i := 1; i < len(w.symbols); i++ {
			w.fact(w.symbols[i-1], w.symbols[i])
		}
	}},
}

// halves has each word cut in the middle.
type halves struct {
	prefixes, suffixes *nfa.Trie
	leftCount          int     // how many of the prefixes belong to left halves
	lefts, rights      []int32 // by example
}

func cutInHalves(words [][]int32) halves {
	h := halves{prefixes: nfa.NewTrie(), suffixes: nfa.NewTrie()}
	for _, word := range words {
		middle := (len(word) + 1) / 2
		h.lefts = append(h.lefts, h.prefixes.Add(word[:middle]))
		h.rights = append(h.rights, h.suffixes.AddReversed(word[middle:]))
	}
	h.leftCount = len(h.prefixes.Nodes)
	return h
}

func (w *factWriter) halvedWords(positive bool) {
	for i, example := range w.Sample.Examples {
		if example.Positive == positive {
			w.fact(prefixTerm(w.lefts[i]), suffixTerm(w.rights[i]))
		}
	}
}
