package encoding

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/nfa"
)

// A Fact is a predicate that is generated from the sample.
type Fact struct {
	Name      string
	Arguments []string
	Meaning   string
	write     func(*factWriter)
}

// Signature returns the predicate's name and arity.
func (f Fact) Signature() program.Signature {
	return program.Signature{Name: f.Name, Arity: len(f.Arguments)}
}

// IsPaper reports whether the fact is one of the paper's, which every encoding may count on.
func (f Fact) IsPaper() bool {
	return slices.ContainsFunc(paperFacts, func(paper Fact) bool { return paper.Name == f.Name })
}

// Facts lists all that can be generated, the paper's first.
var Facts = slices.Concat(paperFacts, halvesFacts, pieceFacts, []Fact{errorsFact}, dfaFacts)

var paperFacts = []Fact{
	{"q", []string{"I"}, "I is a state, from 0 to k-1. State 0 is the initial one.", func(w *factWriter) { w.fact("0..k-1") }},
	{"symbol", []string{"C"}, "C is a symbol of the alphabet, as a string.", func(w *factWriter) {
		for _, symbol := range w.symbols {
			w.fact(symbol)
		}
	}},
	{"prefix", []string{"P"}, "P is a prefix of a word. lambda is the empty one; the others are opaque.", func(w *factWriter) {
		w.wordEnds()
		for node := range w.prefixes.Nodes {
			w.fact(prefixTerm(int32(node)))
		}
	}},
	{"positive", []string{"P"}, "Prefix P is a word that must be accepted.", func(w *factWriter) { w.wholeWords(true) }},
	{"negative", []string{"P"}, "Prefix P is a word that must be rejected.", func(w *factWriter) { w.wholeWords(false) }},
	{"join", []string{"U", "C", "V"}, "Prefix U followed by symbol C is prefix V.", func(w *factWriter) {
		w.wordEnds()
		w.prefixSteps(len(w.prefixes.Nodes))
	}},
}

var errorsFact = Fact{"errors", []string{"N"}, "The automaton may get N words wrong. N is 0 unless the sample has @errors.", func(w *factWriter) {
	w.fact(strconv.Itoa(w.Errors))
}}

// Gets reports whether the encoding is given a fact. Beyond the paper's, it
// gets those that it uses and does not derive, so none clashes with its own.
func (e *Encoding) Gets(f Fact) bool {
	return f.IsPaper() || e.Program != nil && e.Program.Uses(f.Signature()) && !e.Program.Derives(f.Signature())
}

// Facts returns the facts that the encoding gets. The size is left to the constant k.
func (e *Encoding) Facts(instance Instance) string { return factsText(instance, e.Gets) }

// WriteFacts is Facts for a sample that may be large.
func (e *Encoding) WriteFacts(out io.Writer, instance Instance) error {
	return writeFacts(out, instance, e.Gets)
}

// memoryPerByte is far less than what clingo needs for each byte of facts.
const memoryPerByte = 16

// neededFacts is Facts without what no rule looks at, and with what further
// rules do. It fails if they cannot fit into clingo's memory.
func (e *Encoding) neededFacts(instance Instance, further *program.Program, memoryLimit uint64) (string, error) {
	scripted := len(statements(e.Program, syntax.Script)) > 0
	text := boundedText{limit: memoryLimit / memoryPerByte}
	err := writeFacts(&text, instance, func(f Fact) bool {
		if further.Uses(f.Signature()) {
			return f.IsPaper() || !e.Program.Derives(f.Signature()) && !further.Derives(f.Signature())
		}
		return e.Gets(f) && (scripted || e.Program.Uses(f.Signature()))
	})
	return text.written.String(), err
}

type boundedText struct {
	written strings.Builder
	limit   uint64
}

func (t *boundedText) Write(p []byte) (int, error) {
	if uint64(t.written.Len()+len(p)) > t.limit {
		return 0, fmt.Errorf("%w: the facts alone would not fit", clingo.ErrMemoryLimit)
	}
	return t.written.Write(p)
}

func factsText(instance Instance, wanted func(Fact) bool) string {
	var text strings.Builder
	_ = writeFacts(&text, instance, wanted) // A Builder takes everything.
	return text.String()
}

func writeFacts(out io.Writer, instance Instance, wanted func(Fact) bool) error {
	w := newFactWriter(instance)
	w.text = bufio.NewWriterSize(out, 32<<10)
	for _, fact := range Facts {
		if wanted(fact) {
			w.name, w.written = fact.Name, false
			if fact.write(w); !w.written {
				fmt.Fprintf(w.text, "#defined %s.\n", fact.Signature())
			}
		}
	}
	return w.text.Flush()
}

// A factWriter writes one predicate after another, and holds what they share.
type factWriter struct {
	Instance
	text    *bufio.Writer // It keeps the first error for Flush.
	name    string
	written bool      // whether the predicate has a fact yet
	symbols []string  // as terms
	words   [][]int32 // by example
	halves
	ends    []int32 // by example, among the prefixes
	packing *packing
}

func newFactWriter(instance Instance) *factWriter {
	w := &factWriter{Instance: instance, words: instance.Sample.Numbered()}
	for _, symbol := range instance.Sample.Alphabet {
		w.symbols = append(w.symbols, string(clingo.Quote(symbol)))
	}
	w.halves = cutInHalves(instance.Sample, w.words)
	return w
}

func (w *factWriter) fact(arguments ...string) {
	line, separator := append(w.text.AvailableBuffer(), w.name...), byte('(')
	for _, argument := range arguments {
		line, separator = append(append(line, separator), argument...), ','
	}
	_, _ = w.text.Write(append(line, ").\n"...))
	w.written = true
}

// wordEnds grows the left halves into all prefixes, and returns the node of each word.
func (w *factWriter) wordEnds() []int32 {
	for _, word := range w.words[len(w.ends):] {
		w.ends = append(w.ends, w.prefixes.Add(word))
	}
	return w.ends
}

func (w *factWriter) wholeWords(positive bool) {
	for i, node := range w.wordEnds() {
		if w.Sample.Examples[i].Positive == positive {
			w.fact(prefixTerm(node))
		}
	}
}

// prefixSteps writes how each of the first prefixes extends its parent.
func (w *factWriter) prefixSteps(count int) {
	for i, node := range w.prefixes.Nodes[1:count] {
		w.fact(prefixTerm(node.Parent), w.symbols[node.Symbol], prefixTerm(int32(i+1)))
	}
}

func prefixTerm(node int32) string { return nodeTerm("p(", node) }
func suffixTerm(node int32) string { return nodeTerm("s(", node) }

func nodeTerm(opening string, node int32) string {
	if node == 0 {
		return "lambda"
	}
	return opening + strconv.Itoa(int(node)) + ")"
}

// Speller returns a function that gives the word for an opaque term of the sample's facts.
func Speller(s nfa.Sample) func(clingo.Term) (nfa.Word, bool) {
	w := newFactWriter(Instance{Sample: s})
	w.wordEnds()
	return func(term clingo.Term) (nfa.Word, bool) {
		name, arguments := term.Split()
		trie := map[string]*nfa.Trie{"p": w.prefixes, "s": w.suffixes}[name]
		if trie == nil || len(arguments) != 1 {
			return nfa.Word{}, term == "lambda"
		}
		node, _ := arguments[0].Int()
		if node < 1 || node >= len(trie.Nodes) {
			return nfa.Word{}, false
		}
		symbols := trie.Upwards(int32(node))
		if trie == w.prefixes {
			slices.Reverse(symbols)
		}
		return s.Word(symbols), true
	}
}
