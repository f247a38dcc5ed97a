// Package facts writes a sample as the facts that an encoding reads.
package facts

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/nfa"
)

// File is the include that stands for the generated facts.
const File = "facts.lp"

// EmptyWord is the term for the empty prefix and the empty suffix.
const EmptyWord = "lambda"

// An Input is what the facts say.
type Input struct {
	Sample nfa.Sample
	// Errors is how many words an automaton may get wrong.
	Errors int
	// Unpinned leaves only the empty prefix in distinct/2, so that it fixes no state but 0.
	Unpinned bool
}

// A Fact is a predicate that is generated from the sample.
type Fact struct {
	Name      string
	Arguments []string
	Meaning   string
	write     func(*writer)
}

// Signature returns the predicate's name and arity.
func (f Fact) Signature() program.Signature {
	return program.Signature{Name: f.Name, Arity: len(f.Arguments)}
}

// IsPaper reports whether the fact is one of the paper's, which every encoding may count on.
func (f Fact) IsPaper() bool {
	return slices.ContainsFunc(Paper, func(paper Fact) bool { return paper.Name == f.Name })
}

// IsGivenTo reports whether a program gets the fact. Beyond the paper's, it gets
// those that it uses and does not derive, so none clashes with its own.
func (f Fact) IsGivenTo(p *program.Program) bool {
	return f.IsPaper() || p.Uses(f.Signature()) && !p.Derives(f.Signature())
}

// DependsOnWords reports whether the fact can differ between samples with one alphabet.
func (f Fact) DependsOnWords() bool {
	return !slices.Contains([]string{"q", "symbol", "next", Errors.Name}, f.Name)
}

// Lookup returns the fact of a predicate, if it has one.
func Lookup(predicate program.Signature) (Fact, bool) {
	i := slices.IndexFunc(All, func(f Fact) bool { return f.Signature() == predicate })
	if i < 0 {
		return Fact{}, false
	}
	return All[i], true
}

// All lists all that can be generated, the paper's first.
var All = slices.Concat(Paper, halvesFacts, pieceFacts, []Fact{Errors}, dfaFacts)

// Paper lists the facts of the paper.
var Paper = []Fact{
	{"q", []string{"I"}, "I is a state, from 0 to k-1. State 0 is the initial one.", func(w *writer) { w.fact("0..k-1") }},
	{"symbol", []string{"C"}, "C is a symbol of the alphabet, as a string.", func(w *writer) {
		for _, symbol := range w.symbols {
			w.fact(symbol)
		}
	}},
	{"prefix", []string{"P"}, "P is a prefix of a word. lambda is the empty one; the others are opaque.", func(w *writer) {
		w.wordEnds()
		for node := range w.prefixes.Nodes {
			w.fact(prefixTerm(int32(node)))
		}
	}},
	{"positive", []string{"P"}, "Prefix P is a word that must be accepted.", func(w *writer) { w.wholeWords(true) }},
	{"negative", []string{"P"}, "Prefix P is a word that must be rejected.", func(w *writer) { w.wholeWords(false) }},
	{"join", []string{"U", "C", "V"}, "Prefix U followed by symbol C is prefix V.", func(w *writer) {
		w.wordEnds()
		w.prefixSteps(len(w.prefixes.Nodes))
	}},
}

// Errors is the fact by which an encoding allows wrong words.
var Errors = Fact{"errors", []string{"N"}, "The automaton may get N words wrong. N is 0 unless the sample has @errors.", func(w *writer) {
	w.fact(strconv.Itoa(w.Errors))
}}

// Text returns the wanted facts. The number of states is left to the constant k.
func Text(input Input, wanted func(Fact) bool) string {
	var text strings.Builder
	_ = Write(&text, input, wanted) // A Builder takes everything.
	return text.String()
}

// Write is [Text] for a sample that may be large.
func Write(out io.Writer, input Input, wanted func(Fact) bool) error {
	w := newWriter(input)
	w.text = bufio.NewWriterSize(out, 32<<10)
	for _, fact := range All {
		if wanted(fact) {
			w.name, w.written = fact.Name, false
			fact.write(w)
			if !w.written {
				fmt.Fprintf(w.text, "#defined %s.\n", fact.Signature())
			}
		}
	}
	return w.text.Flush()
}

// A writer writes one predicate after another, and holds what they share.
type writer struct {
	Input
	text    *bufio.Writer // It keeps the first error for Flush.
	name    string
	written bool      // whether the predicate has a fact yet
	symbols []string  // as terms
	words   [][]int32 // by example
	halves
	ends    []int32 // by example, among the prefixes
	packing *packing
}

func newWriter(input Input) *writer {
	w := &writer{Input: input, words: input.Sample.Numbered()}
	for _, symbol := range input.Sample.Alphabet {
		w.symbols = append(w.symbols, string(clingo.Quote(symbol)))
	}
	w.halves = cutInHalves(input.Sample, w.words)
	return w
}

func (w *writer) fact(arguments ...string) {
	line, separator := append(w.text.AvailableBuffer(), w.name...), byte('(')
	for _, argument := range arguments {
		line, separator = append(append(line, separator), argument...), ','
	}
	_, _ = w.text.Write(append(line, ").\n"...))
	w.written = true
}

// wordEnds grows the left halves into all prefixes, and returns the node of each word.
func (w *writer) wordEnds() []int32 {
	for _, word := range w.words[len(w.ends):] {
		w.ends = append(w.ends, w.prefixes.Add(word))
	}
	return w.ends
}

func (w *writer) wholeWords(positive bool) {
	for i, node := range w.wordEnds() {
		if w.Sample.Examples[i].Positive == positive {
			w.fact(prefixTerm(node))
		}
	}
}

// prefixSteps writes how each of the first prefixes extends its parent.
func (w *writer) prefixSteps(count int) {
	for i, node := range w.prefixes.Nodes[1:count] {
		w.fact(prefixTerm(node.Parent), w.symbols[node.Symbol], prefixTerm(int32(i+1)))
	}
}

func prefixTerm(node int32) string { return nodeTerm("p(", node) }
func suffixTerm(node int32) string { return nodeTerm("s(", node) }

func nodeTerm(opening string, node int32) string {
	if node == 0 {
		return EmptyWord
	}
	return opening + strconv.Itoa(int(node)) + ")"
}

// Speller returns a function that gives the word for an opaque term of the sample's facts.
func Speller(s nfa.Sample) func(clingo.Term) (nfa.Word, bool) {
	w := newWriter(Input{Sample: s})
	w.wordEnds()
	return speller(s, w.prefixes, w.suffixes)
}

func speller(s nfa.Sample, prefixes, suffixes *nfa.Trie) func(clingo.Term) (nfa.Word, bool) {
	return func(term clingo.Term) (nfa.Word, bool) {
		name, arguments := term.Split()
		trie := map[string]*nfa.Trie{"p": prefixes, "s": suffixes}[name]
		if trie == nil || len(arguments) != 1 {
			return nfa.Word{}, term == EmptyWord
		}
		node, _ := arguments[0].Int()
		if node < 1 || node >= len(trie.Nodes) {
			return nfa.Word{}, false
		}
		symbols := trie.Upwards(int32(node))
		if trie == prefixes {
			slices.Reverse(symbols)
		}
		return s.Word(symbols), true
	}
}
