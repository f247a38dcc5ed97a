package export_test

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/process"
)

var odd = []string{`"`, `\`, "<x>", "%", "`", "a|b", "*", "=1+1", `\N`, "&lt;", "ż", "0", "<eps>"}

// automata has the empty language, the empty word, one with odd symbols, and random ones.
func automata() []*nfa.Automaton {
	var transitions []nfa.Transition
	for i, symbol := range odd {
		transitions = append(transitions, nfa.Transition{From: i % 3, Symbol: symbol, To: i / 3 % 3})
	}
	all := []*nfa.Automaton{
		nfa.New(2, nil, []int{1}, []nfa.Transition{{From: 1, Symbol: "a", To: 1}}),
		nfa.New(1, []string{"a"}, []int{0}, nil),
		nfa.New(3, nil, []int{2}, transitions),
	}
	for seed := range 8 {
		all = append(all, nfatest.RandomAutomaton(nfatest.Rand(seed), "ab", 2+seed%4))
	}
	return all
}

func write(t *testing.T, name string, a *nfa.Automaton) string {
	t.Helper()
	format, _ := export.Lookup(name)
	data, err := format.Write(t.Context(), a)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func pipe(t *testing.T, input string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v on %q: %v", command, input, err)
	}
	return string(output)
}

func number(text string) int {
	n, _ := strconv.Atoi(strings.TrimLeft(text, "qs"))
	return n
}

// readBack checks that a reader gets each automaton's language from what a format writes.
func readBack(t *testing.T, format string, read func(text string, a *nfa.Automaton) (final []int, transitions []nfa.Transition)) {
	for _, a := range automata() {
		text := write(t, format, a)
		final, transitions := read(text, a)
		word, differ, err := nfa.ShortestDifference(nfa.NewBudget(t.Context(), nfa.DefaultSteps), a, nfa.New(a.States, nil, final, transitions))
		if differ || err != nil {
			t.Errorf("%+v differs on %v (%v) from\n%s", a, word, err, text)
		}
	}
}

func TestGraphvizReadsDOT(t *testing.T) {
	readBack(t, "dot", func(text string, _ *nfa.Automaton) (final []int, transitions []nfa.Transition) {
		// The picture is read, since the JSON of some versions doubles a label's backslashes.
		var picture struct {
			Parts []struct {
				Title   string     `xml:"title"`
				Label   string     `xml:"text"`
				Circles []struct{} `xml:"ellipse"`
			} `xml:"g>g"`
		}
		if err := xml.Unmarshal([]byte(pipe(t, text, "dot", "-Tsvg")), &picture); err != nil {
			t.Fatal(err)
		}
		for _, part := range picture.Parts {
			from, to, isEdge := strings.Cut(part.Title, "->")
			if len(part.Circles) == 2 {
				final = append(final, number(from))
			}
			if !isEdge {
				continue
			}
			if from != "__start0" {
				transitions = append(transitions, nfa.Transition{From: number(from), Symbol: part.Label, To: number(to)})
			} else if to != "s0" {
				t.Errorf("%s is initial", to)
			}
		}
		return final, transitions
	})
}

func TestOpenFstReadsATT(t *testing.T) {
	readBack(t, "att", func(text string, a *nfa.Automaton) (final []int, transitions []nfa.Transition) {
		symbols := filepath.Join(t.TempDir(), "a.syms")
		if err := os.WriteFile(symbols, []byte(write(t, "syms", a)), 0o666); err != nil {
			t.Fatal(err)
		}
		// fstcompile numbers the initial state 0.
		for line := range strings.Lines(pipe(t, pipe(t, text, "fstcompile", "--acceptor"), "fstprint", "--acceptor", "--isymbols="+symbols)) {
			switch fields := strings.Fields(line); len(fields) {
			case 1:
				final = append(final, number(fields[0]))
			case 3:
				transitions = append(transitions, nfa.Transition{From: number(fields[0]), Symbol: unquoted(fields[2]), To: number(fields[1])})
			}
		}
		return final, transitions
	})
}

func unquoted(token string) string {
	if text, err := strconv.Unquote(token); err == nil {
		return text
	}
	return token
}

func TestXMLParserReadsJFLAP(t *testing.T) {
	readBack(t, "jflap", func(text string, _ *nfa.Automaton) (final []int, transitions []nfa.Transition) {
		var file struct {
			Type   string `xml:"type"`
			States []struct {
				ID      int     `xml:"id,attr"`
				Initial *string `xml:"initial"`
				Final   *string `xml:"final"`
			} `xml:"automaton>state"`
			Transitions []struct {
				From   int    `xml:"from"`
				Symbol string `xml:"read"`
				To     int    `xml:"to"`
			} `xml:"automaton>transition"`
		}
		if err := xml.Unmarshal([]byte(text), &file); err != nil || file.Type != "fa" {
			t.Fatal(err, text)
		}
		for _, state := range file.States {
			if state.Final != nil {
				final = append(final, state.ID)
			}
			if (state.Initial != nil) != (state.ID == 0) {
				t.Errorf("state %d in %s", state.ID, text)
			}
		}
		for _, transition := range file.Transitions {
			transitions = append(transitions, nfa.Transition(transition))
		}
		return final, transitions
	})
}

func TestMata(t *testing.T) {
	readBack(t, "mata", func(text string, _ *nfa.Automaton) (final []int, transitions []nfa.Transition) {
		body, ok := strings.CutPrefix(text, "@NFA-explicit\n%Alphabet-auto\n%Initial q0\n%Final")
		finals, body, _ := strings.Cut(body, "\n")
		for state := range strings.FieldsSeq(finals) {
			final = append(final, number(state))
		}
		for line := range strings.Lines(body) {
			fields := strings.Fields(line)
			ok = ok && (fields[1][0] == '"' || !strings.ContainsAny(fields[1], `"%@#()&|!`))
			transitions = append(transitions, nfa.Transition{From: number(fields[0]), Symbol: unquoted(fields[1]), To: number(fields[2])})
		}
		if !ok {
			t.Error(text)
		}
		return final, transitions
	})
}

func TestRegexpReadsRegex(t *testing.T) {
	for _, a := range automata() {
		compiled, r := regexp.MustCompile(strings.TrimSuffix(write(t, "regex", a), "\n")), nfatest.Rand(1)
		for range 2000 {
			symbols := make([]string, r.IntN(5))
			for i := range symbols {
				symbols[i] = a.Alphabet[r.IntN(len(a.Alphabet))]
			}
			separator := map[sample.Mode]string{sample.Words: " "}[sample.ModeFor(a.Alphabet)]
			if compiled.MatchString(strings.Join(symbols, separator)) != a.Accepts(nfa.NewWord(symbols...)) {
				t.Fatalf("%+v and %s differ on %q", a, compiled, symbols)
			}
		}
	}
}

func TestPictures(t *testing.T) {
	a := automata()[2]
	var svg struct {
		Texts []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal([]byte(write(t, "svg", a)), &svg); err != nil {
		t.Fatal(err)
	}
	shown := strings.Split(strings.Join(svg.Texts, ", "), ", ")
	for _, symbol := range odd {
		if !slices.Contains(shown, sample.Words.Spell(nfa.NewWord(symbol))) {
			t.Errorf("%s is missing from %q", symbol, shown)
		}
	}
	if _, err := png.Decode(bytes.NewBufferString(write(t, "png", a))); err != nil {
		t.Error(err)
	}
	t.Setenv("PATH", "")
	format, _ := export.Lookup("svg")
	if _, err := format.Write(t.Context(), a); err == nil || !strings.Contains(err.Error(), "needs Graphviz") {
		t.Error(err)
	}
}

func TestTexts(t *testing.T) {
	a := nfa.New(2, nil, []int{1}, []nfa.Transition{{Symbol: "\x1b"}, {Symbol: "字"}, {Symbol: "字", To: 1}, {From: 1, Symbol: "```"}})
	wide := nfa.New(2, nil, []int{0}, []nfa.Transition{{Symbol: "a", To: 1}, {Symbol: strings.Repeat("b", 80), To: 1}})
	for _, c := range [][2]string{
		{export.Table(a), "       \"\\x1b\"  ```  字\n→  q0  q0      -    q0,q1\n * q1  -       q0   -\n"},
		{export.Table(wide), "→* q0  to q1  on a bbb"},
		{export.Markdown(a), "``````text\n"},
		{export.Code("`a"), "`` `a ``"},
		{write(t, "mermaid", a), "q1(((q1)))\n  q0 -->|\"#34;#92;x1b#34;, 字\"| q0\n  q0 -->|\"字\"| q1\n  q1 -->|\"#96;#96;#96;\"| q0\n"},
		{describe(t, nfa.New(1, nil, []int{0}, []nfa.Transition{{Symbol: "a"}}), nfatest.Sample("+ +aa -b")),
			"`^a*$`\n\nThe shortest accepted words that are not in the sample: `a`, `aaa`, "},
		{describe(t, automata()[1], nfatest.Sample("+")), "no word beyond"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("%s\nlacks\n%s", c[0], c[1])
		}
	}
}

func describe(t *testing.T, a *nfa.Automaton, s nfa.Sample) string {
	t.Helper()
	text, err := export.Describe(t.Context(), a, s, sample.Chars)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// anyOf returns the automaton for the words of one of these symbols.
func anyOf(symbols ...string) *nfa.Automaton {
	transitions := make([]nfa.Transition, len(symbols))
	for i, symbol := range symbols {
		transitions[i] = nfa.Transition{Symbol: symbol, To: 1}
	}
	return nfa.New(2, nil, []int{1}, transitions)
}

func TestOddSymbolsAreSpelledOrRefused(t *testing.T) {
	for _, test := range []struct {
		format  string
		symbols []string
		want    string
	}{
		{"mata", []string{"syn_ack"}, "q0 syn_ack q1"},
		{"mata", []string{`a\`}, `q0 a\ q1`},
		{"mata", []string{`a&b \c"`}, `q0 "a&b \c\"" q1`},
		{"mata", []string{"&"}, `cannot hold the symbol "&"`},
		{"mata", []string{`a b\`}, "cannot hold"},
		{"mata", []string{`\"`}, "cannot hold"},
		{"jflap", []string{"a[0]"}, `the symbol "a[0]"`},
		{"jflap", []string{"\uFFFF"}, "XML cannot hold"},
		{"jflap", []string{"a", "b", "ab"}, `the symbol "ab" from "a"`},
		{"jflap", []string{"a", "ab", "bc", "cd", "d"}, `the symbol "ab" from "a"`},
		{"jflap", []string{"read", "read_all", "close"}, "<read>read_all</read>"},
		{"regex", []string{"\t", "\u00a0", "\u200b", "😀"}, "^([\\x09\\xA0\u200b]|😀)$"},
		{"dot", []string{"a,b"}, `label="a,b", symbol=literal`},
	} {
		format, _ := export.Lookup(test.format)
		data, err := format.Write(t.Context(), anyOf(test.symbols...))
		if got := fmt.Sprint(string(data), err); !strings.Contains(got, test.want) {
			t.Errorf("%s of %q lacks %s:\n%s", test.format, test.symbols, test.want, got)
		}
	}
}

func TestSVGIsWellFormedWhateverTheSymbols(t *testing.T) {
	svg := write(t, "svg", anyOf("\uFFFF", "a\uFFFE", "\x01", "\u0085", "&#1;", "]]>"))
	if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil {
		t.Error(err)
	}
}

func TestJavaScriptReadsRegex(t *testing.T) {
	symbols := []string{"\t", "\u00a0", "\u200b", "\u2028", "😀", "😁", "-", "]"}
	a := anyOf(symbols...)
	a = nfa.New(2, nil, a.Final, append(a.Transitions, nfa.Transition{From: 1, Symbol: "😀", To: 1}))
	var words []string
	var want strings.Builder
	for _, first := range append(symbols, "x") {
		for _, second := range symbols {
			words = append(words, first+second+second)
			fmt.Fprint(&want, a.Accepts(nfa.NewWord(first, second, second)))
		}
	}
	for _, flags := range []string{"", "u"} {
		input, _ := json.Marshal([]any{strings.TrimSuffix(write(t, "regex", a), "\n"), flags, words})
		const script = `const [text, flags, words] = JSON.parse(require("fs").readFileSync(0, "utf8"));
			process.stdout.write(words.map(word => new RegExp(text, flags).test(word)).join(""))`
		if got := pipe(t, string(input), "node", "-e", script); got != want.String() {
			t.Errorf("JavaScript reads another language from %s", input)
		}
	}
}

func TestAHugeAutomatonGetsAnAnswerOrARefusal(t *testing.T) {
	// This is the prefix tree of 20,000 words, each with a symbol of its own.
	const words, length = 20_000, 3
	var transitions []nfa.Transition
	var final []int
	for i := range words * length {
		from := i
		if i%length == 0 {
			from = 0
			final = append(final, i+length)
		}
		transitions = append(transitions, nfa.Transition{From: from, Symbol: fmt.Sprint("s", i/length), To: i + 1})
	}
	a := nfa.New(len(transitions)+1, nil, final, transitions)
	if text := describe(t, a, nfa.Sample{}); !strings.Contains(text, "shortest accepted words") {
		t.Error(text)
	}
	if text := export.Markdown(a); !strings.Contains(text, "too large to show") {
		t.Errorf("the hover's table has %d bytes", len(text))
	}
	if dfa, err := export.DFA(t.Context(), a, false); err != nil || dfa.States != words*(length-1)+2 {
		t.Error("the DFA is wrong or missing:", err)
	}
	for _, name := range []string{"svg", "regex"} {
		format, _ := export.Lookup(name)
		if _, err := format.Write(t.Context(), a); err == nil || !strings.Contains(err.Error(), "too large") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestDrawingEndsWithItsContext(t *testing.T) {
	stop := errors.New("stopped by the test")
	ctx, cancel := context.WithTimeoutCause(t.Context(), 50*time.Millisecond, stop)
	defer cancel()
	// Graphviz needs many seconds for a random graph of this size.
	const states = 330
	var transitions []nfa.Transition
	r := nfatest.Rand(1)
	for i := range 2 * states {
		transitions = append(transitions, nfa.Transition{From: i / 2, Symbol: "a", To: r.IntN(states)})
	}
	format, _ := export.Lookup("svg")
	if _, err := format.Write(ctx, nfa.New(states, nil, nil, transitions)); !errors.Is(err, stop) || process.Running() {
		t.Error(err)
	}
}

func BenchmarkFormats(b *testing.B) {
	for _, states := range []int{5, 50} {
		a := nfatest.RandomAutomaton(nfatest.Rand(1), "ab", states)
		for _, format := range export.Formats {
			b.Run(fmt.Sprint(format.Name, "/", states), func(b *testing.B) {
				for b.Loop() {
					_, _ = format.Write(b.Context(), a)
				}
			})
		}
	}
}
