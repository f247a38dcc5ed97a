package main

import "testing"

// doorDFA accepts (open close)*, and has a dead state, as AALpy writes one.
const doorDFA = `digraph door {
s0 [label=s0, shape=doublecircle]; s1 [label=s1]; s2 [label=s2];
s0 -> s1 [label=open]; s1 -> s0 [label=close]; s0 -> s2 [label=close]; s1 -> s2 [label=open];
s2 -> s2 [label=open]; s2 -> s2 [label=close];
__start0 [label="", shape=none]; __start0 -> s0 [label=""];
}`

func TestClassifyCommand(t *testing.T) {
	learned := func(text string) string {
		stdout, _, _ := runLine(t, "learn - --format json", text)
		return stdout
	}
	inFolder(t, map[string]string{
		"even.json":   learned(evenAs),
		"bits.json":   learned("2 2\n1 2 1 1\n0 1 1"),
		"doors.json":  learned("@symbols words\n+ open close\n- open"),
		"none.json":   learned("@states 1\n" + evenAs),
		"broken.json": `{"states": 1, "transitions": [{"from": 0, "symbol": "a", "to": 1}]}`,
		"door.dot":    doorDFA,
	})
	checkSessions(t, []session{
		{"classify even.json -", "aaaa\na\nab", 0, says(
			"+ aaaa\n- a  # ends too early; allowed next: a\n- ab  # dies at symbol 2, b; allowed there: a\n", `does not know the symbol "b"`)},
		{"classify even.json -", "aa,1\naaaa,0\naaaaaa,0\na,1\naaa,0", 0, says("+ aaaa  # wrong", "accuracy  0.4000 (2 of 5)", "precision 0.3333 (1 of 3)", "recall    0.5000 (1 of 2)")},
		{"classify even.json - --format json", "- a\n? aa", 0, says(`"accuracy":1,"precision":null,"recall":null`,
			`{"word":["a"],"accepted":false,"positive":false,"rejection":{"position":2,"allowed":["a"],"allowedCount":1,"endAllowed":false}}`)},
		{"classify even.json --query -", "-a\n", 0, says("- -a  #")},
		{"classify bits.json -", "11\n1", 0, says("+ 11\n- 1  #", "one symbol per character")},
		{"classify doors.json -", "? open close\n? open", 0, says("+ open close\n- open  #")},
		{"classify door.dot -", "open close close open", 0, says("dies at symbol 3, close; allowed there: open, or the end of the word")},
		{"classify none.json -", "a", 2, says("holds no automaton")},
		{"classify broken.json -", "a", 2, says("there is no state 1")},
		{"classify - even.json", "+ a", 2, says("this is not an automaton")},
		{"classify - --query -", "", 2, says("only one of")},

		{"classify even.json - --strict", "+ aa\n- a\n? a", 0, says("accuracy  1.0000")},
		{"classify even.json - --strict", "+ aa\n+ a", 1, says("- a  # wrong: labelled positive; ends too early", "1 of 2 labelled words wrong")},
		{"classify even.json - --strict --format json", "- aa", 1, says(`"falsePositives":1`)},
		{"classify door.dot - --strict", "case,event\nt1,open\nt2,close\nt1,close\n", 1, says(
			"+ open close\n- close  # wrong: labelled positive; case t2; dies at symbol 1, close; allowed there: open, or the end of the word\n")},
		{"classify even.json - --strict", "aa\na", 2, says("nothing to check")},

		{"classify --regex a.*[^b] -", "axc\naxb", 0, says("+ axc\n- axb  # ends too early; allowed next: a b c x")},
		{"classify --regex (open|close)+ -", "@symbols words\n+ open close\n- shut", 0, says("accuracy  1.0000")},
		{"classify --regex a even.json -", "", 2, says("give an automaton or --regex")},
	})
}
