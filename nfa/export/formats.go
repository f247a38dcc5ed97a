package export

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"unicode"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/regex"
	"nfa-lsp/nfa/sample"
)

// Limits on what can grow exponentially with the number of states.
const (
	maxDeterministicStates = 10_000
	maxRegexLength         = 100_000
)

// A Format is a kind of file that an automaton can be written as.
type Format struct {
	Name      string
	Extension string
	Title     string
	Write     func(context.Context, *nfa.Automaton) ([]byte, error)
}

// Formats lists the formats.
var Formats = []Format{
	{"dot", ".dot", "Graphviz DOT", infallible(DOT)},
	{"svg", ".svg", "SVG picture", graphviz("svg")},
	{"png", ".png", "PNG picture", graphviz("png")},
	{"mermaid", ".mmd", "Mermaid flowchart", infallible(mermaid)},
	{"regex", ".regex", "regular expression", regexLine},
	{"jflap", ".jff", "JFLAP automaton", jflap},
	{"mata", ".mata", "Mata automaton", mata},
	{"att", ".att", "AT&T text for OpenFst", infallible(att)},
	{"syms", ".syms", "OpenFst symbol table", infallible(symbolTable)},
}

// Names returns the names of the formats.
func Names() []string {
	names := make([]string, len(Formats))
	for i, format := range Formats {
		names[i] = format.Name
	}
	return names
}

// Lookup returns the format that has a name.
func Lookup(name string) (Format, bool) {
	if i := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name }); i >= 0 {
		return Formats[i], true
	}
	return Format{}, false
}

// Deterministic returns the smallest deterministic automaton for the language, without a dead state.
func Deterministic(a *nfa.Automaton) (*nfa.Automaton, error) {
	dfa, err := a.Determinize(maxDeterministicStates)
	if err != nil {
		return nil, err
	}
	return dfa.Minimize(), nil
}

func infallible(write func(*nfa.Automaton) string) func(context.Context, *nfa.Automaton) ([]byte, error) {
	return func(_ context.Context, a *nfa.Automaton) ([]byte, error) { return []byte(write(a)), nil }
}

func graphviz(format string) func(context.Context, *nfa.Automaton) ([]byte, error) {
	return func(ctx context.Context, a *nfa.Automaton) ([]byte, error) {
		dot := exec.CommandContext(ctx, "dot", "-T"+format)
		dot.Stdin = strings.NewReader(Drawing(a))
		picture, err := dot.Output()
		if errors.Is(err, exec.ErrNotFound) {
			return nil, fmt.Errorf("the %s format needs Graphviz: install the package graphviz, so that `dot` is on the PATH", format)
		}
		if failed, ok := errors.AsType[*exec.ExitError](err); ok {
			return nil, fmt.Errorf("dot failed (%w): %s", err, bytes.TrimSpace(failed.Stderr))
		}
		return picture, err
	}
}

// Regex returns an anchored RE2 expression of about limit bytes at most. If a
// symbol is longer than one character, it matches symbols that are one space apart.
func Regex(a *nfa.Automaton, limit int) (string, error) {
	separator := ""
	if sample.ModeFor(a.Alphabet) == sample.Words {
		separator = " "
		if i := slices.IndexFunc(a.Alphabet, func(symbol string) bool { return strings.Contains(symbol, " ") }); i >= 0 {
			return "", fmt.Errorf("a regular expression cannot tell the space in %q from the spaces between symbols", a.Alphabet[i])
		}
	}
	e, err := regex.From(a, separator, limit)
	if err != nil {
		return "", fmt.Errorf("%w: over %d bytes", err, limit)
	}
	return e.Anchored(), nil
}

func regexLine(_ context.Context, a *nfa.Automaton) ([]byte, error) {
	text, err := Regex(a, maxRegexLength)
	return []byte(text + "\n"), err
}

func mermaid(a *nfa.Automaton) string {
	var text strings.Builder
	text.WriteString("flowchart LR\n  start:::hidden --> q0\n")
	for state := range a.States {
		if a.IsFinal(state) {
			fmt.Fprintf(&text, "  q%d(((q%[1]d)))\n", state)
		} else {
			fmt.Fprintf(&text, "  q%d((q%[1]d))\n", state)
		}
	}
	for _, e := range edges(a) {
		fmt.Fprintf(&text, "  q%d -->|\"%s\"| q%d\n", e.from, mermaidText(strings.Join(e.symbols, ", ")), e.to)
	}
	return text.String() + "  classDef hidden display:none\n"
}

// mermaidText writes punctuation as entities, since a label may hold HTML and Markdown.
func mermaidText(label string) string {
	var text strings.Builder
	for _, r := range label {
		if r > unicode.MaxASCII || isAlphanumeric(r) || r == ' ' || r == ',' {
			text.WriteRune(r)
		} else {
			fmt.Fprintf(&text, "#%d;", r)
		}
	}
	return text.String()
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// jflap sets the states on a circle, since JFLAP does not lay them out itself.
func jflap(_ context.Context, a *nfa.Automaton) ([]byte, error) {
	type state struct {
		ID      int       `xml:"id,attr"`
		Name    string    `xml:"name,attr"`
		X       float64   `xml:"x"`
		Y       float64   `xml:"y"`
		Initial *struct{} `xml:"initial"`
		Final   *struct{} `xml:"final"`
	}
	type transition struct {
		From   int    `xml:"from"`
		Symbol string `xml:"read"`
		To     int    `xml:"to"`
	}
	file := struct {
		XMLName     xml.Name     `xml:"structure"`
		Type        string       `xml:"type"`
		States      []state      `xml:"automaton>state"`
		Transitions []transition `xml:"automaton>transition"`
	}{Type: "fa"}
	radius := 30 * float64(a.States)
	for id := range a.States {
		sin, cos := math.Sincos(2 * math.Pi * float64(id) / float64(a.States))
		s := state{ID: id, Name: fmt.Sprint("q", id), X: math.Round(80 + radius*(1-cos)), Y: math.Round(80 + radius*(1-sin))}
		if id == 0 {
			s.Initial = &struct{}{}
		}
		if a.IsFinal(id) {
			s.Final = &struct{}{}
		}
		file.States = append(file.States, s)
	}
	for _, t := range a.Transitions {
		if strings.ContainsFunc(t.Symbol, func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }) {
			return nil, fmt.Errorf("XML cannot hold the symbol %q", t.Symbol)
		}
		file.Transitions = append(file.Transitions, transition(t))
	}
	text, err := xml.MarshalIndent(file, "", "  ")
	return []byte(xml.Header + string(text) + "\n"), err
}

func mata(_ context.Context, a *nfa.Automaton) ([]byte, error) {
	var text bytes.Buffer
	text.WriteString("@NFA-explicit\n%Alphabet-auto\n%Initial q0\n%Final")
	for _, state := range a.Final {
		fmt.Fprintf(&text, " q%d", state)
	}
	text.WriteString("\n")
	for _, t := range a.Transitions {
		token := t.Symbol
		if strings.ContainsAny(token, "\r\n") {
			return nil, fmt.Errorf("the Mata format cannot hold the symbol %q", t.Symbol)
		}
		if strings.ContainsFunc(token, func(r rune) bool { return !isAlphanumeric(r) }) {
			token = `"` + backslashed(token) + `"`
		}
		fmt.Fprintf(&text, "q%d %s q%d\n", t.From, token, t.To)
	}
	return text.Bytes(), nil
}

// att numbers the symbols from 1 in the order of the alphabet, since label 0 is the empty word.
func att(a *nfa.Automaton) string {
	var text strings.Builder
	if len(a.Transitions) == 0 || a.Transitions[0].From != 0 {
		// The first line names the initial state, and no other can be reached.
		if a.IsFinal(0) {
			return "0\n"
		}
		return ""
	}
	for _, t := range a.Transitions {
		label, _ := slices.BinarySearch(a.Alphabet, t.Symbol)
		fmt.Fprintf(&text, "%d\t%d\t%d\n", t.From, t.To, label+1)
	}
	for _, state := range a.Final {
		fmt.Fprintf(&text, "%d\n", state)
	}
	return text.String()
}

// symbolTable returns OpenFst's table of the symbols behind the labels of the att format.
func symbolTable(a *nfa.Automaton) string {
	var text strings.Builder
	text.WriteString("<eps>\t0\n")
	for i, symbol := range a.Alphabet {
		name := strings.ReplaceAll(spell(symbol), " ", `\x20`)
		if name == "<eps>" {
			name = `"<eps>"`
		}
		fmt.Fprintf(&text, "%s\t%d\n", name, i+1)
	}
	return text.String()
}
