package verify

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// How many samples a pass tries, the corner cases included.
const (
	quickSamples    = 24
	thoroughSamples = 150
)

// A Case is a sample to try an encoding on.
type Case struct {
	Sample  nfa.Sample
	Symbols sample.Mode
	Errors  int
	// Path is the file that it comes from, or "" for a seeded one.
	Path string
}

// CaseOf returns the case of a task's words.
func CaseOf(task search.Task) Case {
	return Case{Sample: task.Sample, Symbols: task.Symbols, Errors: task.Errors, Path: task.Path}
}

// Text returns the case as a .samples file for an encoding.
func (c Case) Text(encodingName string) string {
	text := sample.WriteSamples(sample.Entries(c.Sample), c.Symbols)
	set := func(name, value string) {
		edit := sample.Parse(source.NewFile("", text), sample.Options{}).SetDirective(name, value)
		text = source.Apply(text, []source.Edit{edit})
	}
	if c.Errors > 0 {
		set("errors", fmt.Sprint(c.Errors))
	}
	set("encoding", encodingName)
	return text
}

// cornerCases are samples that random ones seldom are. A mark alone is the empty word.
var cornerCases = []string{
	"+a -b", "+ -a", "+a +b -", "+", "-a -ab", "+ +a +ab",
	"+ +aaa -a -aa -aaaa", "+ab +ba -aa -bb -a -b -", "+a +b +c -aa -ac -cb -",
	"+a +abb +abbbb - -b -aa -ab -ba -bb -aba -abbb",               // a(bb)*, with a state behind the final one
	"+a +ab +ac +abb +acc - -b -c -aa -ba -ca -abc -acb -aba -aca", // a(b*|c*), which must branch on one symbol
}

// noisyCornerCases are for an encoding that allows errors, with one allowed.
var noisyCornerCases = []string{"+aa -a", "+a -a +aa -b"}

// maxNamedSymbols is how many of the symbols that an encoding names get samples of their own.
const maxNamedSymbols = 8

// seededCases returns the samples for a pass over some encodings.
func seededCases(encodings []*encoding.Encoding, thorough bool) []Case {
	count := quickSamples
	if thorough {
		count = thoroughSamples
	}
	allowsErrors := !slices.ContainsFunc(encodings, func(e *encoding.Encoding) bool { return !e.AllowsErrors() })
	cases := overLetters(count, allowsErrors)
	// Each named symbol takes the place of a in turn, and those after it the places of b and c.
	named := namedSymbols(encodings)
	symbols := slices.Concat(named, letters)
	patterns := cases[:len(cornerCases)]
	if thorough {
		patterns = cases[:quickSamples]
	}
	for i := range min(len(named), maxNamedSymbols) {
		for _, c := range patterns {
			cases = append(cases, c.renamed(symbols[i:]))
		}
	}
	return cases
}

var letters = []string{"a", "b", "c"}

// namedSymbols returns the strings in the encodings' rules that are not among the letters.
func namedSymbols(encodings []*encoding.Encoding) (symbols []string) {
	for _, e := range encodings {
		for _, statement := range e.Program.Statements {
			statement.Node.Walk(func(node syntax.Node) bool {
				if node.Kind() != syntax.String {
					return node.Kind() != syntax.Include
				}
				symbol := syntax.Unquote(node.Text())
				if symbol != "" && !strings.Contains(symbol, "\x00") && !slices.Contains(letters, symbol) && !slices.Contains(symbols, symbol) {
					symbols = append(symbols, symbol)
				}
				return false
			})
		}
	}
	return symbols
}

// renamed returns a case over the letters with other symbols in their places.
func (c Case) renamed(symbols []string) Case {
	examples := slices.Clone(c.Sample.Examples)
	for i, example := range examples {
		word := example.Word.Symbols()
		for j, letter := range word {
			word[j] = symbols[slices.Index(letters, letter)]
		}
		examples[i].Word = nfa.NewWord(word...)
	}
	c.Sample, c.Symbols = nfa.NewSample(examples), sample.Words
	return c
}

// overLetters returns the first samples of a fixed sequence.
func overLetters(count int, allowsErrors bool) []Case {
	var cases []Case
	for _, corner := range cornerCases {
		cases = append(cases, Case{Sample: parseSample(corner), Symbols: sample.Chars})
	}
	for _, corner := range noisyCornerCases {
		if allowsErrors {
			cases = append(cases, Case{Sample: parseSample(corner), Symbols: sample.Chars, Errors: 1})
		}
	}
	seen := map[string]bool{}
	for i := 0; len(cases) < count; i++ {
		c := Case{Sample: randomSample(i), Symbols: sample.Chars}
		if allowsErrors && i%5 == 4 {
			// Every fifth sample allows errors: one for two such samples, then two for the next two.
			c.Errors = 1 + i/10%2
		}
		if key := c.key(); !seen[key] {
			seen[key] = true
			cases = append(cases, c)
		}
	}
	return cases
}

func (c Case) key() string {
	return search.Task{Sample: c.Sample, Errors: c.Errors}.Key().String()
}

func parseSample(text string) nfa.Sample {
	return sample.Parse(source.NewFile(".samples", strings.ReplaceAll(text, " ", "\n")), sample.Options{}).Sample()
}

func randomSample(i int) nfa.Sample {
	r := rand.New(rand.NewPCG(uint64(i), 0))
	if i%3 == 0 {
		return sparseSample(r)
	}
	states := 2 + i%2
	extra := r.IntN(2)
	if i >= quickSamples { // The thorough pass goes on to larger automata.
		states += extra
	}
	return denseSample(r, states)
}

// sparseSample returns a few words with random labels, which leave most of an automaton open.
func sparseSample(r *rand.Rand) nfa.Sample {
	var examples []nfa.Example
	alphabet := letters[:1+r.IntN(3)]
	for range 3 + r.IntN(4) {
		var word nfa.Word
		for range r.IntN(6) {
			word = word.Append(alphabet[r.IntN(len(alphabet))])
		}
		examples = append(examples, nfa.Example{Word: word, Positive: r.IntN(2) == 0})
	}
	return nfa.NewSample(examples).WithoutConflicts()
}

// denseWords is the number of words over two symbols with a length of up to four.
const denseWords = 31

// denseSample returns all short words as a random automaton labels them. Few
// automata of the smallest size fit, so a rule that loses one of them shows.
func denseSample(r *rand.Rand, states int) nfa.Sample {
	alphabet, words := []string{"a", "b"}, []nfa.Word{{}}
	if r.IntN(4) == 0 {
		alphabet = append(alphabet, "c")
	}
	for i := 0; len(words) < denseWords; i++ {
		for _, symbol := range alphabet {
			words = append(words, words[i].Append(symbol))
		}
	}
	for {
		transitions := make([]nfa.Transition, states*len(alphabet)+1)
		for i := range transitions {
			transitions[i] = nfa.Transition{From: r.IntN(states), Symbol: alphabet[r.IntN(len(alphabet))], To: r.IntN(states)}
		}
		a := nfa.New(states, alphabet, []int{r.IntN(states), r.IntN(states)}, transitions)
		examples, positives := make([]nfa.Example, len(words)), 0
		for i, word := range words {
			examples[i] = nfa.Example{Word: word, Positive: a.Accepts(word)}
			if examples[i].Positive {
				positives++
			}
		}
		hasBothLabelsOften := positives > len(words)/6 && positives < len(words)*5/6
		if a.Reachable().States == states && hasBothLabelsOften {
			return nfa.NewSample(examples)
		}
	}
}
