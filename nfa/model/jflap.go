package model

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rivo/uniseg"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/sample"
)

type jflapFile struct {
	XMLName xml.Name `xml:"structure"`
	Comment string   `xml:",comment"`
	Type    string   `xml:"type"`
	// Old versions of JFLAP put the states and transitions directly under the root.
	jflapAutomaton
	Automaton jflapAutomaton `xml:"automaton"`
}

type jflapAutomaton struct {
	States      []jflapState      `xml:"state"`
	Transitions []jflapTransition `xml:"transition"`
}

type jflapState struct {
	ID      string    `xml:"id,attr"`
	Initial *struct{} `xml:"initial"`
	Final   *struct{} `xml:"final"`
}

type jflapTransition struct {
	From  string `xml:"from"`
	To    string `xml:"to"`
	Label string `xml:"read"`
}

// jflapKinds names the other things that JFLAP saves.
var jflapKinds = map[string]string{
	"pda": "a pushdown automaton", "turing": "a Turing machine", "mealy": "a Mealy machine", "moore": "a Moore machine",
	"grammar": "a grammar", "re": "a regular expression",
}

// jflapRange matches a label such as [0-9], which JFLAP reads as any one of these characters.
var jflapRange = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\[(.)-(.)\]$`)
})

func newXMLDecoder(text string) *xml.Decoder {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text has been decoded already, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	return decoder
}

func isJFLAP(text string) bool {
	if !strings.HasPrefix(strings.TrimSpace(text), "<") {
		return false
	}
	for decoder := newXMLDecoder(text); ; {
		token, err := decoder.Token()
		if err != nil {
			return false
		}
		if root, isElement := token.(xml.StartElement); isElement {
			return root.Name.Local == "structure"
		}
	}
}

func readJFLAP(budget *nfa.Budget, text string, options Options) (Model, error) {
	var file jflapFile
	err := newXMLDecoder(text).Decode(&file)
	if errors.Is(err, io.EOF) {
		return Model{}, errors.New("this is not a JFLAP file: it has no XML in it")
	}
	if err != nil {
		return Model{}, fmt.Errorf("this is not a JFLAP file: %w", err)
	}
	if kind := strings.TrimSpace(file.Type); kind != "fa" {
		if name, known := jflapKinds[kind]; known {
			return Model{}, fmt.Errorf("this JFLAP file holds %s. Only a finite automaton can be read", name)
		}
		return Model{}, fmt.Errorf("this JFLAP file has the type %q. Only a finite automaton, of the type fa, can be read", kind)
	}
	r := jflapReader{builder: newBuilder(), states: map[string]int{}, symbols: options.Symbols, isOwnExport: strings.Contains(file.Comment, export.JFLAPComment)}
	for _, state := range slices.Concat(file.States, file.Automaton.States) {
		if err := r.addState(state); err != nil {
			return Model{}, err
		}
	}
	if len(r.builder.initial) == 0 {
		return Model{}, errors.New("no state is initial. Mark one in JFLAP")
	}
	for _, transition := range slices.Concat(file.Transitions, file.Automaton.Transitions) {
		if err := r.addTransition(transition); err != nil {
			return Model{}, err
		}
	}
	return r.builder.build(budget)
}

type jflapReader struct {
	builder     *builder
	states      map[string]int // by id
	symbols     sample.Mode
	isOwnExport bool // nfa-lsp wrote the file, so each label is one symbol
}

func (r jflapReader) addState(state jflapState) error {
	id := strings.TrimSpace(state.ID)
	if _, known := r.states[id]; known {
		return fmt.Errorf("two states have the id %q", id)
	}
	r.states[id] = r.builder.addState()
	if state.Initial != nil {
		r.builder.initial = append(r.builder.initial, r.states[id])
	}
	if state.Final != nil {
		r.builder.final = append(r.builder.final, r.states[id])
	}
	return nil
}

func (r jflapReader) addTransition(t jflapTransition) error {
	from, hasFrom := r.states[strings.TrimSpace(t.From)]
	to, hasTo := r.states[strings.TrimSpace(t.To)]
	if !hasFrom || !hasTo {
		return fmt.Errorf("a transition goes from the state %q to %q, and one of these does not exist", t.From, t.To)
	}
	words, err := r.words(t.Label)
	if err != nil {
		return err
	}
	for _, word := range words {
		if err := r.builder.addPath(from, to, word...); err != nil {
			return err
		}
	}
	return nil
}

// words returns the words that a transition with this label reads.
func (r jflapReader) words(label string) ([][]string, error) {
	switch {
	case label == "":
		return [][]string{nil}, nil
	case r.isOwnExport:
		return [][]string{{label}}, nil
	case strings.Contains(label, "["):
		return rangeWords(label)
	}
	choices := listedSymbols(label)
	if choices == nil {
		return [][]string{r.word(label)}, nil
	}
	r.builder.warnOnce("the label %q is read as a choice, though JFLAP itself reads the comma as a character. Draw one transition for each choice", label)
	words := make([][]string, len(choices))
	for i, choice := range choices {
		words[i] = r.word(choice)
	}
	return words, nil
}

func rangeWords(label string) ([][]string, error) {
	bounds := jflapRange().FindStringSubmatch(label)
	if bounds == nil || bounds[1] > bounds[2] {
		return nil, fmt.Errorf("the label %q has a [, but is not a range such as [0-9]", label)
	}
	var words [][]string
	for c, last := []rune(bounds[1])[0], []rune(bounds[2])[0]; c <= last; c++ {
		words = append(words, []string{string(c)})
	}
	return words, nil
}

// word splits a label that is not a list of choices into its symbols.
func (r jflapReader) word(label string) []string {
	if export.IsEmptyWordLabel(label) {
		r.builder.warnOnce("the label %s is read as the empty word, though JFLAP itself reads it as a character. Leave the label empty", label)
		return nil
	}
	if r.symbols == sample.Words {
		return []string{label}
	}
	var symbols []string
	for characters := uniseg.NewGraphemes(label); characters.Next(); {
		symbols = append(symbols, characters.Str())
	}
	if len(symbols) > 1 && r.symbols == "" {
		r.builder.warnOnce("the label %q is read as %d symbols in a row, as JFLAP does. Pass `--symbols words` if it is one symbol", label, len(symbols))
	}
	return symbols
}
