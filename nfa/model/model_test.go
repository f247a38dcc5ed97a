package model_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/model"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/regex"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func read(t *testing.T, text string) (model.Model, error) {
	return model.Read(t.Context(), source.NewFile("in", text), model.Options{})
}

func TestOurOwnFilesComeBackUnchanged(t *testing.T) {
	var odd []nfa.Transition
	for i, symbol := range []string{`"`, `\`, `\N`, "a,b", ",", " ", " x ", "ε", "in / out", "&lt;", "R&D", "<b>", "\t", "\n", "👍🏽", "open", "start", "\uFFFD"} {
		odd = append(odd, nfa.Transition{From: i % 3, Symbol: symbol, To: i / 3 % 3})
	}
	automata := []*nfa.Automaton{nfa.New(3, nil, []int{2}, odd), nfa.New(1, nil, []int{0}, nil)}
	for seed := range 50 {
		a := nfatest.RandomAutomaton(nfatest.Rand(seed), "ab", 1+seed%12)
		automata = append(automata, nfa.New(a.States, nil, append(a.Final, a.States-1), a.Transitions))
	}
	for _, a := range automata {
		stored, err := json.Marshal(model.Model{Automaton: a}.Stored())
		if err != nil {
			t.Fatal(err)
		}
		format, _ := export.Lookup("jflap")
		jflap, err := format.Write(t.Context(), a)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{string(stored), export.DOT(a), string(jflap)} {
			if m, err := read(t, text); err != nil || !reflect.DeepEqual(m.Automaton, a) || len(m.Warnings) > 0 {
				t.Fatalf("%v, %q: %+v from\n%s", err, m.Warnings, m.Automaton, text)
			}
		}
	}
}

// jflap returns a file in which state 7 is initial, 3 is final, and 5 is neither. Each transition is "FROM TO LABEL".
func jflap(transitions ...string) string {
	var text strings.Builder
	text.WriteString(`<?xml version="1.0" encoding="UTF-8" standalone="no"?><!--Saved by hand.--><structure>&#13;
		<type>fa</type><automaton><state id="3" name="q3"><x>1.0</x><final/></state><state id="5"/><state id="7"><initial/></state>`)
	for _, transition := range transitions {
		parts := strings.SplitN(transition, " ", 3)
		fmt.Fprintf(&text, "<transition><from>%s</from><to>%s</to><read>%s</read></transition>", parts[0], parts[1], parts[2])
	}
	return text.String() + "</automaton></structure>"
}

func TestLanguages(t *testing.T) {
	for _, test := range []struct{ name, text, language, warning string }{
		{"AALpy", "digraph \"m\" {\r\ns0 [label=s0];\r\ns1 [label=s1, shape=doublecircle];\r\ns1 -> s1  [label=0];\r\ns0 -> s1  [label=1];\r\n" +
			"__start0 [label=\"\", shape=none];\r\n__start0 -> s0  [label=\"\"];\r\n}", "1 0*", ""},
		{"LearnLib, two initial states", `digraph g { s0 [shape="circle" label="0"]; s1 [shape="doublecircle" label="1"];
			s0 -> s1 [label="go(a, b)"]; s1 -> s1 [label="x"];
			__start0 [label="" shape="none" width="0" height="0"]; __start0 -> s0; __start1 [label="" shape="none"]; __start1 -> s1; }`, `"go(a, b)"? x*`, ""},
		{"defaults hold from where they are set", `/* a */ digraph { node [shape=point]; qi; node [shape=doublecircle]; B /* b */ node [shape=circle]
			qi -> A; A -> B -> "C" [label=" a "]; { node [shape=doublecircle] edge [label=b] A -> D } D -> E [label=c] } // end`, "a | b", ""},
		{"lists and the empty word", `digraph { "" -> p; p -> q [label="a, b,&epsilon;"]; q -> {r s} [label=<<i>c</i>>]; s [peripheries=2]; r -> p [style=invis] }`,
			"[a b]? c", "a choice of 3"},
		{"a cycle on the empty word", `digraph { start -> p; p -> q [label=ε]; q -> p [label=λ]; q -> q [label=a]; p [shape=doublecircle] }`, "a*", ""},
		{"a state named start", `digraph { x [shape=none]; x -> start [label=start]; start -> f [label=start]; f [shape=doublecircle] }`, "start", ""},
		{"our own, with no final state", export.DOT(nfa.New(1, nil, nil, nil)), "[^a] a", ""},
		{"JFLAP, the empty word", jflap("7 5 ", "5 5 a", "5 3 ", "3 7 b"), "a* (b a*)*", ""},
		{"JFLAP, a string", jflap("7 3 abc", "3 3 [0-2]"), "a b c [0 1 2]*", "3 symbols in a row"},
		{"JFLAP, a list", jflap("7 3 0, 1", "3 3 ,"), `[0 1] ","*`, "read as a choice"},
		{"JFLAP, a typed lambda", jflap("7 3 λ"), "ε", "read as the empty word"},
		{"old JFLAP", strings.NewReplacer("<automaton>", "", "</automaton>", "", "UTF-8", "UTF-16").Replace(jflap("7 3 a")), "a", ""},
	} {
		m, err := read(t, test.text)
		if err != nil {
			t.Errorf("%s: %v", test.name, err)
			continue
		}
		pattern, err := regex.Parse(test.language, true)
		if err != nil {
			t.Fatal(err)
		}
		word, differ, err := nfa.ShortestDifference(nfa.NewBudget(t.Context(), nfa.DefaultSteps), m.Automaton, pattern.Automaton(nil))
		if differ || err != nil {
			t.Errorf("%s is wrong on %v: %v", test.name, word, err)
		}
		if warnings := strings.Join(m.Warnings, "\n"); !strings.Contains(warnings, test.warning) || test.warning == "" && warnings != "" {
			t.Errorf("%s has the warnings %q", test.name, warnings)
		}
	}
}

func TestJFLAPLabelsAsWords(t *testing.T) {
	m, err := model.Read(t.Context(), source.NewFile("in", jflap("7 3 open")), model.Options{Symbols: sample.Words})
	if err != nil || !m.Automaton.Accepts(nfa.NewWord("open")) || m.Symbols != sample.Words {
		t.Error(m, err)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"+ ab\n":                         "in: this is not an automaton",
		"digraph {\n a -> ; }":           "line 2, column 7",
		"digraph {} digraph {}":          "2 graphs",
		"digraph { a -> b [label=x] }":   "no state is initial",
		"digraph { start -> a; a -> b }": "a -> b has no label",
		`digraph { start -> a; a -> a [label="coin/beep"] }`:                "Mealy",
		`digraph { start -> a; a [label="s0|on"]; a -> a [label=x] }`:       "Moore",
		`strict digraph { start -> a; a -> a [label=x]; a -> a [label=y] }`: "strict",
		`digraph { start -> a; a -> a [label="go:0.5"] }`:                   "not a DFA or an NFA",
		`{"states": 1, "transitions": [{"from": 0, "symbol": "a"}]}`:        "transition 1 lacks",
		"{\n\"states\": 1,\n}": "line 3: ",
		jflap("7 9 a"):         `to "9"`,
		jflap("7 3 [a]"):       "not a range",
		strings.Replace(jflap(), ">fa<", ">pda<", 1):    "a pushdown automaton",
		strings.Replace(jflap(), "<initial/>", "", 1):   "no state is initial",
		strings.Replace(jflap(), `id="5"`, `id="3"`, 1): "two states",
		jflap()[:200]:                           "not a JFLAP file",
		`[{"states": 1, "transitions": []}]`:    "this is a list",
		`{"states": 9e99, "transitions": []}`:   "not what `learn --format json` writes",
		`{"states": 2000000000}`:                "too large",
		`{"states": 1, "alphabet": ["\u0000"]}`: "NUL",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestWordsAreNotTakenForAutomata(t *testing.T) {
	for _, text := range []string{"", `["transitions"]`, `{"accepting": ["transitions"], "rejecting": []}`, "<log><trace/></log>", "digraph,1\n{,0\n", "# digraph {\n+ a\n"} {
		if model.Recognize(source.NewFile("in.json", text)) {
			t.Errorf("%q is taken for an automaton", text)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(jflap("7 5 ", "5 3 a,b"))
	f.Add(`digraph { start -> p; p -> {q r} [label="a,ε"]; q [shape=doublecircle] }`)
	f.Add(`{"states": 2, "final": [1], "transitions": [{"from": 0, "symbol": "a", "to": 1}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := read(t, text)
		if err != nil {
			return
		}
		stored, _ := json.Marshal(m.Stored())
		if again, err := read(t, string(stored)); err != nil || !reflect.DeepEqual(again.Automaton, m.Automaton) {
			t.Errorf("%s does not come back: %v", stored, err)
		}
	})
}
