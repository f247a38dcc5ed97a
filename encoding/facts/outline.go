package facts

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/exact"
)

// OfCase returns the input by which the encoding default solves one case of a
// proof: the exact search's words, cuts and symmetry as facts, and the case's conditions as constraints.
func OfCase(o exact.Outline) string {
	var text strings.Builder
	w := &writer{text: bufio.NewWriter(&text)}
	write := func(name string, arguments ...string) {
		w.name = name
		w.fact(arguments...)
	}
	symbol := func(number int32) string { return string(clingo.Quote(o.Alphabet[number])) }
	text.WriteString("#defined symbol/1. #defined piece/3. #defined ahead/3. #defined behind/3.\n")
	text.WriteString("#defined accept/2. #defined reject/2. #defined pinned/3. #defined ranked/2.\n")
	write("q", "0..k-1")
	write(Errors.Name, "0")
	for i, node := range o.Prefixes[1:] {
		write("symbol", symbol(node.Symbol))
		write("ahead", prefixTerm(node.Parent), symbol(node.Symbol), prefixTerm(int32(i+1)))
	}
	for i, node := range o.Suffixes[1:] {
		write("symbol", symbol(node.Symbol))
		write("behind", symbol(node.Symbol), suffixTerm(node.Parent), suffixTerm(int32(i+1)))
	}
	for _, cut := range o.Cuts {
		name := "reject"
		if cut.Positive {
			name = "accept"
		}
		write(name, prefixTerm(cut.Prefix), suffixTerm(cut.Suffix))
	}
	for i, pin := range o.Pins {
		write("pinned", prefixTerm(pin.Prefix), suffixTerm(pin.Suffix), strconv.Itoa(i+1))
	}
	for i, node := range o.Ranked {
		write("ranked", strconv.Itoa(i+1), suffixTerm(node))
	}
	for i, condition := range o.Case {
		negation, predicate, term := "", "from", prefixTerm(o.CaseNodes[i])
		if condition.IsSuffix {
			predicate, term = "into", suffixTerm(o.CaseNodes[i])
		}
		if condition.Holds {
			negation = "not "
		}
		fmt.Fprintf(w.text, ":- %s%s(%s,%d).\n", negation, predicate, term, condition.State)
	}
	_ = w.text.Flush() // A Builder takes everything.
	return text.String()
}

// CaseSpeller is [Speller] for the facts of [OfCase].
func CaseSpeller(o exact.Outline) func(clingo.Term) (nfa.Word, bool) {
	return speller(nfa.Sample{Alphabet: o.Alphabet}, &nfa.Trie{Nodes: o.Prefixes}, &nfa.Trie{Nodes: o.Suffixes})
}
