package sample_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

var jsonReadings = []reading{
	{"{\"alphabet\": [\"a\"], \"accepting\": [\"ab\", \"\"],\n\"Rejecting\": [\" \", \"\\\"a\\\"\"], \"?\": [\"c\"]}", "+a|b + -  -\"|a|\" ?c", "", ""},
	{`{"positive": [["open", "a b"], []], "negative": [[0, 12]]}`, "+open|a b + -0|12", "", ""},
	{`{"pos": ["a"], "others": ["b"], "name": "x"}`, "+a", "1:label?", `"others" is skipped`},
	{"{\"pos\": [\"a\",\n]}", "+a", "2:syntax", "not valid JSON"},
	{`{"pos": ["a"`, "+a", "1:syntax", "ends before"},
	{`{"pos": [11, 12]}`, "", "1:format", "is a string"},
	{`{"pos": "a"}`, "", "1:format", "an array of words"},
	{`{"pos": ["\u0000"]}`, "", "1:format", "NUL"},
	{`{"pos": [["a", ""]]}`, "", "1:format", "not empty"},
	{`{"name": ["a"]}`, "", "1:format", "holds no words"},
	{`{"accepting": ["q1"], "transitions": []}`, "", "1:format", "an automaton in JSON"},
	{`["a", "b"]`, "", "1:needs-label", "--positive"},
}

// otherReadings are in formats that their content shows, under any name but .samples.
var otherReadings = []reading{
	{"odd, 1\nand so on\n++\n\"ab\"\n\"\"\nc\n\n--\nb", "+a|b + +c -b", "", ""},
	{"++\n--\n++\na", "+a", "", ""},
	{"t\n++\n0X\n--\nX1X\n\"X\"", "+0|0 +0|1 -0|1|0 -0|1|1 -1|1|0 -1|1|1 -X", "", "X stands for both"},
	{"t\n++\nXY\n--\n0", "+X|Y -0", "", ""},
	{"t\n++\n0" + strings.Repeat("X", 17), "", "3:limit", ""},
	{"1 3 MKV\n0 1 P\n0 0\n-1 2 11", "+M|K|V -P - ?1|1", "", ""},
	{"1 2 go on\n0 1 stop", "+go|on -stop", "", ""},
	{"1 3 MKV\n0 3 PD\n0 1 P", "+M|K|V -P", "2:length", ""},
	{"0 0\n1 2 ab\n0 1 b", "- +a|b -b", "1:header?", "the empty word"},
	{"3 2\n2 0 1\n0\n1 0", "+0|1 + +0", "", ""},
	{"3 2\n2 0 1\n3 0\n1 1", "+0|1 +1", "3:length", ""},
	{"1 1\n1 0", "+", "", ""},

	{">a\nMK\n>b\nP", "", "1:needs-label", "a FASTA file"},
	{strings.Repeat("ab\n", 30), "", "1:needs-label", "--positive"},
	{"a,go\nb,stop", "", "1:needs-label", "--case"},
	{"<?xml version=\"1.0\"?><!-- x --><structure>\n<type>fa</type>\n</structure>", "", "1:format", "JFLAP"},
	{"<?xml version=\"1.0\"?>\n<svg/>", "", "1:format", "not an XES log"},
	{"digraph g {\n0 -> 1\n}", "", "1:format", "DOT"},
	{"% colours\nedge(1,0).\nedge(0,1).\n:- edge(X,X).", "", "1:format", "a logic program"},
	{"PK\x03\x04\x00\n\x00", "", "1:format", "Save it as CSV"},
	{"\x1f\x8b\x08\x00", "", "1:format", "gzip"},
	{"a\x00b\x00\n\x00", "", "1:format", "UTF-16"},
}

func TestJSON(t *testing.T) {
	check(t, "a.json", sample.Options{}, jsonReadings)
	check(t, "<stdin>", sample.Options{}, jsonReadings)
	check(t, "a.json", sample.Options{Unlabelled: true}, []reading{{`["a"]`, "?a", "", ""}, {"[\"a\"]\n[\"b\"]", "?a", "2:format", ".jsonl"}})
}

func TestJSONWithAComment(t *testing.T) {
	check(t, "a.json", sample.Options{}, []reading{{"// mine\n{}", "", "1:syntax", "not valid JSON"}})
}

func TestFormatsAreToldByTheirContent(t *testing.T) {
	check(t, "a.txt", sample.Options{}, otherReadings)
	check(t, "a.txt", sample.Options{}, []reading{
		{"@r1\nACGT\n+\nIIII\n@r2\nAC\n+\nII", "", "1:format", "FASTQ"},
		{"2 1\ni 0\nt 0 0 1\nt 1 0 0\na 1", "", "1:format", "Abbadingo by its first line"},
	})
	check(t, "<stdin>", sample.Options{Unlabelled: true}, []reading{
		{"1 1 0\n0 1 1", "?1|1|0 ?0|1|1", "", ""},
		{"++\na", "?+|+ ?a", "", ""},
		{"f(a).", "?f|(|a|)|.", "", ""},
	})
	if d := parse("a.lp", "a.\nb."); d.Format != sample.Program || len(d.Problems) != 1 {
		t.Errorf("%s: %v", d.Format, d.Problems)
	}
}

func TestFormatsOfLists(t *testing.T) {
	for _, c := range []struct {
		name string
		reading
	}{
		{"a.fasta", reading{"; old\n>p1 first\nMK\nV L\n\n>p2\n>p3\nG", "-M|K|V|L - -G", "6:ambiguous?", "no sequence"}},
		{"a.txt", reading{">p1\nMK\nV", "-M|K|V", "", "read as FASTA"}},
		{"a.txt", reading{"><\n<>", "->|< -<|>", "", ""}},
		{"a.txt", reading{"\">a\"\nb", "->|a -b", "", ""}},
		{"a.txt", reading{"[\"ab\",\n \"\"]", "-a|b -", "", ""}},
		{"a.txt", reading{"[[0,1],[]]", "-0|1 -", "", ""}},
		{"a.txt", reading{"['a','b']", "", "1:syntax", "not valid JSON"}},
		{"a.txt", reading{"[]\n[[]]", "-[|] -[|[|]|]", "", ""}},
		{"a.txt", reading{"[\"a\"]\n1", "-[|\"|a|\"|] -1", "", ""}},
		{"a.jsonl", reading{"[\"go\",\"on\"]\n[\"go\"]", "-go|on -go", "", ""}},
		{"a.json", reading{"[]", "", "1:blank? 1:empty", ""}},
		{"a.json", reading{`{"accepting": ["a"]}`, "+a", "1:label", "given as a list of negative words"}},
		{"a.csv", reading{"case,event\n1,go\n1,on", "-go|on", "", ""}},
		{"a.csv", reading{"id,word\n1,ab", "-a|b", "", ""}},
		{"a.csv", reading{"a,1", "-a|,|1", "", ""}},
		{"a.xes", reading{xesLog(xesEvent("go", "")), "-go", "", ""}},
		{"a.txt", reading{"@r1\nACGT\n+\nIIII", "", "1:format", "FASTQ"}},
		{"a.jff", reading{"a\nb", "", "1:format", "JFLAP"}},
	} {
		for _, lineBreak := range []string{"\n", "\r\n"} {
			file := source.NewFile(c.name, strings.ReplaceAll(c.text, "\n", lineBreak))
			d := sample.ParseLists([]sample.WordList{{File: file, Label: sample.Negative}}, sample.Options{})
			if !c.isMetBy(d) {
				t.Errorf("%s %q: got %q, %q\n%v", c.name, file.Text, words(d), faults(d), d.Problems)
			}
		}
	}
}

func TestListsOfSeveralFormatsMakeOneDocument(t *testing.T) {
	d := sample.ParseLists([]sample.WordList{
		{File: source.NewFile("bad.txt", "stop\ngo on"), Label: sample.Negative},
		{File: source.NewFile("good.csv", "case,event\nc1,go\nc2,stop"), Label: sample.Positive},
	}, sample.Options{})
	if words(d) != "-stop -go|on +go +stop" || !slices.Equal(d.Names, []string{"", "", "c1", "c2"}) || d.Symbols != sample.Words {
		t.Errorf("%s, %q", words(d), d.Names)
	}
	if got := fmt.Sprint(d.Problems); !strings.Contains(got, "good.csv:3:1: error: this word is positive here and negative on line 1 of bad.txt") {
		t.Error(got)
	}
}

func TestRepeatedLinesOfALogGetOneNote(t *testing.T) {
	list := []sample.WordList{{File: source.NewFile("a.txt", strings.Repeat("ab\n", 30)), Label: sample.Positive}}
	for _, d := range []*sample.Document{
		parse("a.samples", strings.Repeat("+ ab\n", 30)),
		parse("a.csv", strings.Repeat("ab,1\nb,0\n", 15)),
		sample.ParseLists(list, sample.Options{}),
	} {
		notes := slices.DeleteFunc(slices.Clone(d.Problems), func(p source.Problem) bool { return p.Code != "duplicate" })
		if len(d.Entries) != 30 || len(notes) != 1 || notes[0].Severity != source.Info {
			t.Errorf("%s: %d entries, %v", d.File.Path, len(d.Entries), d.Problems)
		}
	}
}

func FuzzJSON(f *testing.F)  { fuzz(f, "a.json", jsonReadings) }
func FuzzOther(f *testing.F) { fuzz(f, "a.txt", otherReadings) }
