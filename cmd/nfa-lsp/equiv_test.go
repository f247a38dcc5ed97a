package main

import (
	"strings"
	"testing"
)

func TestEquiv(t *testing.T) {
	files := map[string]string{"door.dot": doorDFA, "bad.jff": "<structure><type>pda</type></structure>"}
	for name, arguments := range map[string]string{
		"abb.json":  "(a|b)*abb --format json",
		"abb.jff":   "(a|b)*abb --format jflap --complete",
		"other.dot": "a*abb|ba --format dot",
		"fewer.dot": "abb --format dot",
	} {
		files[name], _, _ = runLine(t, "convert --regex "+arguments, "")
	}
	// JFLAP drops our comment when it saves a file again.
	door, _, _ := runLine(t, "convert - --format jflap", doorDFA)
	files["door.jff"] = strings.Replace(door, "Written by nfa-lsp", "Saved", 1)
	inFolder(t, files)
	checkSessions(t, []session{
		{"equiv abb.json abb.jff", "", 0, says("abb.json and abb.jff accept the same words\n")},
		{"equiv door.dot door.jff", "", 0, says("the same words")},
		{"equiv abb.json other.dot", "", 1, says("only abb.json accepts: babb\nonly other.dot accepts: ba\n")},
		{"equiv abb.json fewer.dot --format json", "", 1, says(
			`{"reference":"abb.json","automata":[{"name":"fewer.dot","result":"different","missing":["a","a","b","b"]}]}`)},
		{"equiv abb.json abb.jff other.dot fewer.dot", "", 1, says(`automaton  result     wrongly accepts  wrongly rejects
abb.jff    same
other.dot  different  ba               babb
fewer.dot  different                   aabb

The same words as abb.json: 1 of 3.
`)},
		{"equiv abb.json bad.jff abb.jff", "", 2, says("bad.jff    error\nabb.jff    same\n", "bad.jff: this JFLAP file holds a pushdown automaton")},
		{"equiv bad.jff abb.jff", "", 2, says("pushdown")},

		{"equiv abb.json --regex .*abb", "", 0, says("range over a b")},
		{"equiv abb.json --regex .*abb --alphabet c", "", 1, says("only .*abb accepts: cabb")},
		{"equiv door.dot --regex (open[^open])+", "", 1, says("only door.dot accepts: ε\n")},
		{"equiv --regex (ab)*a --regex a(ba)*", "", 0, says("the same words")},
		{"equiv --regex [^a]* --regex .*", "", 2, says("say with --alphabet")},
		{"equiv --regex a.* abb.json fewer.dot", "", 2, says("say with --alphabet")},
		{"equiv abb.json", "", 2, says("at least two")},
		{"equiv - -", "", 2, says("only one")},
	})
}
