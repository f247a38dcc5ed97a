package sample_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func parse(name, text string) *sample.Document {
	return sample.Parse(source.NewFile(name, text), sample.Options{})
}

// words shows entries as "+a|b -", with a bar between symbols.
func words(d *sample.Document) string {
	var shown []string
	for _, entry := range d.Entries {
		shown = append(shown, string(entry.Label)+strings.Join(entry.Word.Symbols(), "|"))
	}
	return strings.Join(shown, " ")
}

// faults shows errors as "2:code", and warnings as "2:code?".
func faults(d *sample.Document) string {
	var shown []string
	for _, p := range d.Problems {
		if mark, ok := map[source.Severity]string{source.Error: "", source.Warning: "?"}[p.Severity]; ok {
			shown = append(shown, fmt.Sprintf("%d:%s%s", p.Line(), p.Code, mark))
		}
	}
	return strings.Join(shown, " ")
}

// A reading is a text, its words and faults, and a part of some message.
type reading struct{ text, words, faults, message string }

func (r reading) isMetBy(d *sample.Document) bool {
	return words(d) == r.words && faults(d) == r.faults && strings.Contains(fmt.Sprint(d.Problems), r.message)
}

func check(t *testing.T, name string, options sample.Options, readings []reading) {
	t.Helper()
	for _, r := range readings {
		for _, lineBreak := range []string{"\n", "\r\n", "\r"} {
			d := sample.Parse(source.NewFile(name, strings.ReplaceAll(r.text, "\n", lineBreak)), options)
			if !r.isMetBy(d) {
				t.Errorf("%s %q: got %q, %q, want %+v\n%v", name, d.File.Text, words(d), faults(d), r, d.Problems)
				break
			}
		}
	}
}

var samplesReadings = []reading{
	{"+ ab\n-b\n? a", "+a|b -b ?a", "", ""},
	{"\uFEFF\n\t+\tab  \n\n\u00a0-\u3000b\n", "+a|b -b", "", ""},
	{"– a\n− b\n—c\n＋d", "-a -b -c +d", "", ""},
	{"+\n? ε\n- \"ε\"\n- aε", "+ ? -ε -a|ε", "", ""},
	{"+ \"\"\n- a ε", "+ -a|ε", "2:ambiguous?", "not the empty word"},
	{"+ e\u0301\n- 👩‍👩‍👧🇵🇱", "+é -👩‍👩‍👧|🇵🇱", "", ""},
	{"+ é\n- e\u0301", "+é -é", "1:conflict 2:conflict", ""},
	{"+ ab\n- b\n- a b", "+a|b -b -a|b", "1:conflict 1:spelling? 3:conflict", "negative on line 3"},
	{"@errors 1\n+ a\n- a", "+a -a", "2:conflict? 3:conflict?", "uses up"},
	{"@errors 1\n+ a\n- a\n+\n-", "+a -a + -", "2:conflict 3:conflict 4:conflict 5:conflict", "cover only 1"},
	{"+ a\n- b\n+ a\n? a\n+ a", "+a -b +a ?a +a", "3:duplicate? 5:duplicate?", "already on line 1"},
	{"+ 1 2 3\n- 12", "+1|2|3 -1|2", "2:spelling?", "@symbols words"},
	{"+ a bc", "", "1:symbols", "@symbols words"},
	{"@symbols words\n+ open close #happy path", "+open|close", "", "no negative words"},
	{"- lambda not\n- \"a b\" \"#\"\n@Symbols Words # late", "-lambda|not -a b|#", "", "no positive words"},
	{"+ \"a b\"\n- \"\\\"\\\\\"\n- a\"b\\", "+a| |b -\"|\\ -a|\"|b|\\", "", ""},
	{"+ #fff # colour\n- a#b\n- # none\n-#", "+#|f|f|f -a|#|b - -#", "", ""},
	{"+ #", "+", "1:ambiguous?", `"#"`},
	{"+ a\n-----\n- ----", "+a --|-|-|-", "2:syntax", "needs a blank"},
	{"ab\n+ \"a\n+ \"a\"b\n+ \"\\q\"\n+ \"\\x00\"", "", "1:syntax 2:syntax 3:syntax 4:syntax 5:syntax", "never closed"},
	{`+ "\x00"`, "", "1:syntax", "cannot hold the character NUL"},
	{`+ "\xff"`, "", "1:syntax", "not UTF-8"},
	{"+ a\u200bb\n- “c”", "+a|\u200b|b -“|c|”", "1:ambiguous? 2:ambiguous?", "U+200B"},
	{"+ caf\xe9\n+\x00 \x00a", "", "1:charset 2:charset", "0xE9 is not UTF-8"},
	{"+ " + strings.Repeat("a", sample.MaxWordLength+1), "", "1:limit", ""},
	{"+" + strings.Repeat(" a", sample.MaxWordLength+1), "", "1:limit", ""},
	{strings.Repeat("\n", sample.MaxLines+1), "", "1:limit", "2000000 lines"},
	{"+ a\n" + strings.Repeat(",", sample.MaxLineSize+1), "", "2:limit", "4 MiB"},
	{"", "", "1:empty", "`+ ab`"},
	{"# nothing\n? a", "?a", "1:empty", ""},
	{"@state 3\n@foo\n@states 8..3\n@errors -1\n@symbols\n+ a", "+a", "1:directive 2:directive 3:directive 4:directive 5:directive", "Did you mean @states"},
	{"@states 2\n@states 2\n@states 1001\n+ a", "+a", "2:duplicate? 3:directive", "already set on line 1"},
	{"@states 1..1001\n+ a", "+a", "1:directive", "limit is 1000"},
}

var abbadingoReadings = []reading{
	{"2 1\n1 0\n0 1 a", "+ -a", "", ""},
	{"2 2\n1 2 1 1\n0 1 11", "+1|1 -11", "", ""},
	{"1 2\n1 2 a:b c/d", "+a:b|c/d", "", ""},
	{"1 2\n1 3 a b", "", "2:length", "3 symbols announced, 2 found"},
	{"1 9\n1 1 a", "+a", "", ""},
	{"5 2\n1 1 a\n0 1 b", "+a -b", "1:count?", "5 words and the file has 2"},
	{"1 2\n1 1 a\n0 1 b", "+a -b", "1:count?", "1 words and the file has 2"},
	{"2 2:0\n1 1 0\n0 1 1", "+0 -1", "", ""},
	{"2:d/n 2:d/size\n1 2:7 a:1.5 b:2/x\n0 1 a:3", "+a|b -a", "", ""},
	{"2 1\n1 1 a:1\n0 1 a:2", "+a:1 -a:2", "1:count?", "declare it in the header"},
	{"2 2\n1 2 ab\n0 1 b", "+a|b -b", "", ""},
	{"2 2\n1 2 ab\n0 2 a b", "-a|b", "2:length", ""},
	{"# title\n4\t2\n1\t1\ta\n\n1 1 a\n-1 1 #\n? 0 ", "+a +a ?# ?", "", ""},
	{"2 2\n2 1 a\n1", "", "2:label 3:syntax", ""},
}

var tableReadings = []reading{
	{"ab,1\nb,0\n,1", "+a|b -b +", "", ""},
	{"Label;Word\nYES;a,b\nno;\"a;\"\"\"\n?;c", "+a|,|b -a|;|\" ?c", "", ""},
	{"accept\tab\nREJECT\tb\n", "+a|b -b", "", ""},
	{"101\t1\n1\t0\n11\t1", "+1|0|1 -1 +1|1", "", ""},
	{"+,ab\n–,b", "+a|b -b", "", ""},
	{"ab, 1.0\nb , -1\n\"c\",+1\nd,1E+00", "+a|b -b +c +d", "", ""},
	{"sep=;\nMy words;\n;\nword;label\nab;TRUE\n;\n# note\nword;label\n#f;false", "+a|b -#|f", "", ""},
	{",id,word,label,note\n0,7,01,1,\n1,8,1,0,why not", "+0|1 -1", "", ""},
	{"word,label\n0,1\n1,0", "+0 -1", "", ""},
	{"word,accept\n=1+1,1\n\"=\"\"007\"\"\",0", "+=|1|+|1 -0|0|7", "", ""},
	{"Wort;Klasse\nab;1\nb;0", "+a|b -b", "1:header?", ""},
	{"x,y\nab,1\nb,0", "+a|b -b", "1:header?", ""},
	{"x,y\nab,y\nb,n", "+x +a|b -b", "", ""},
	{"word,accept\nab,accept\nb,reject", "+a|b -b", "1:header?", "also a label"},
	{"ba,ture\nab,true\nb,false", "+a|b -b", "1:label", `"ture" is not a label`},
	{",1\n,0\n,1", "+ - +", "1:columns 1:conflict 2:conflict 3:duplicate?", "empty in every row"},
	{"0,1\n1,0", "", "1:columns", "could hold the labels"},
	{"7,ab,1\n8,b,0", "", "1:columns", "could hold the words"},
	{"0,1;1\n1,0;0", "", "1:columns", "could be the delimiter"},
	{"ab,1\nb,0\nc,1\na,1,0\nd\ne,", "+a|b -b +c ?e", "4:columns 5:columns 6:unlabelled?", "too many cells"},
	{"a,1\nb,0\nc,-1", "+a -b -c", "3:label", "reject or unknown"},
	{"word,label\n,-\na,1\nb,0", "- +a -b", "2:label", "reject or no value"},
	{"a,1\n1.01E+11,0", "+a -1|.|0|1|E|+|1|1", "2:ambiguous?", "spreadsheet"},
	{"a,1\nb\"c,0\n\"d,1\ne,0", "+a", "2:syntax 3:syntax", "doubled"},
	{"a b,1\nopen close,0", "+a|b", "2:symbols", "--symbols words"},
}

func TestSamples(t *testing.T) {
	check(t, "a.samples", sample.Options{}, samplesReadings)
	check(t, "<stdin>", sample.Options{}, samplesReadings)
}

func TestAbbadingo(t *testing.T) {
	for _, name := range []string{"a.txt", "a.samples", "a.csv"} {
		check(t, name, sample.Options{}, abbadingoReadings)
	}
}

func TestTables(t *testing.T) {
	check(t, "a.CSV", sample.Options{}, tableReadings)
	check(t, "<stdin>", sample.Options{}, tableReadings)
	check(t, "a.csv", sample.Options{}, []reading{{"ab\nb", "", "1:columns", "no column of labels"}})
}

func TestOptions(t *testing.T) {
	check(t, "a.samples", sample.Options{Symbols: sample.Words, Errors: new(0)}, []reading{
		{"@symbols chars\n@errors 1\n+ ab\n- ab", "+ab -ab", "3:conflict 4:conflict", ""},
	})
	check(t, "a.csv", sample.Options{Symbols: sample.Chars}, []reading{
		{"a b,1\nab c,0", "+a| |b -a|b| |c", "", ""},
		{"a b,1\nc,0", "+a|b -c", "", ""},
	})
	check(t, "<stdin>", sample.Options{Unlabelled: true}, []reading{
		{"ab\n-1\n\nε", "?a|b ?-|1 ?", "", "blank lines are skipped"},
		{"? a\n+ b\n- b", "?a +b -b", "", ""},
	})
	check(t, "a.csv", sample.Options{Unlabelled: true}, []reading{
		{"id,word\n1,ab\n2,b", "?a|b ?b", "", ""},
		{",word\n0,ab\n1,b", "?a|b ?b", "", ""},
		{"word\nab\nword", "?a|b ?w|o|r|d", "", ""},
		{"ab\ntext", "?a|b ?t|e|x|t", "", ""},
	})
}

func TestLists(t *testing.T) {
	d := sample.ParseLists([]sample.WordList{
		{File: source.NewFile("good", "# a note\r\n ab \r\n#f\r\nε\r"), Label: sample.Positive},
		{File: source.NewFile("none", ""), Label: sample.Negative},
		{File: source.NewFile("bad", "\"a b\"\n-1\nab"), Label: sample.Negative},
	}, sample.Options{})
	if got := words(d); got != "+a|b +#|f + -a| |b --|1 -a|b" {
		t.Error(got)
	}
	for _, want := range []string{"bad:3:1: error: this word is negative here and positive on line 2 of good", "none:1:1: warning"} {
		if !strings.Contains(fmt.Sprint(d.Problems), want) {
			t.Errorf("%v lacks %q", d.Problems, want)
		}
	}
}

// The fast path for common characters must agree with the Unicode libraries.
func TestCharactersAreGraphemes(t *testing.T) {
	for r := rune(0xA1); r < 0xA000; r++ {
		text := "a" + string(r) + string(r) + "b"
		var want []string
		for graphemes := uniseg.NewGraphemes(norm.NFC.String(text)); graphemes.Next(); {
			want = append(want, graphemes.Str())
		}
		if d := parse("a.samples", `+ "`+text+`"`); d.Entries[0].Word != nfa.NewWord(want...) {
			t.Fatalf("%U: got %q, want %q", r, d.Entries[0].Word.Symbols(), want)
		}
	}
}

func TestDirectives(t *testing.T) {
	d := parse("a.samples", "@encoding my variants/a.lp # mine\n@states 3 .. 8\n@errors 2\n+ a #b\n# c")
	if d.Encoding != "my variants/a.lp" || d.States != (sample.Sizes{Min: 3, Max: 8}) || d.Errors != 2 || len(d.Comments) != 3 {
		t.Errorf("%+v", d)
	}
}

func TestFixes(t *testing.T) {
	for _, c := range []struct{ text, title, want string }{
		{"+ a\n- a\n- a # again\n- b", "Keep the positive", "+ a\n- b"},
		{"+ a\r\n- a", "Keep the negative", "- a"},
		{"+ a\n- a\n", "@errors 1", "@errors 1\n+ a\n- a\n"},
		{"+ a\n+ a\n- b", "Remove this duplicate", "+ a\n- b"},
		{"# title\r\n+ a bc", "@symbols words", "# title\r\n@symbols words\r\n+ a bc"},
		{"@symbols chars # old\n+ a bc", "@symbols words", "@symbols words # old\n+ a bc"},
		{"+ a bc", "Quote", `+ "a bc"`},
		{"+ a\n---", "comment", "+ a\n# ---"},
		{"5 2\n1 1 a", "header", "1 2\n1 1 a"},
	} {
		var fixes []source.Fix
		for _, problem := range parse("a.samples", c.text).Problems {
			fixes = append(fixes, problem.Fixes...)
		}
		i := slices.IndexFunc(fixes, func(fix source.Fix) bool { return strings.Contains(fix.Title, c.title) })
		if i < 0 || source.Apply(c.text, fixes[i].Edits) != c.want {
			t.Errorf("%q has no fix %q that gives %q: %+v", c.text, c.title, c.want, fixes)
		}
	}
}

func TestProblemsAreCapped(t *testing.T) {
	d := parse("a.samples", strings.Repeat("junk\n", 10_000))
	if n := len(d.Problems); n != 500 || !strings.Contains(d.Problems[n-1].Message, "9500 more") || !strings.HasPrefix(source.Cap(d.Problems, 11)[10].Message, "9990 more") {
		t.Errorf("%d problems, the last %v", n, d.Problems[n-1])
	}
}

func TestFormatted(t *testing.T) {
	for text, want := range map[string]string{
		"\n\n  # a\n@States   3 #b\n\n\n+a   b #c\n–\tżółć   # d\n?\n\n": "# a\n@states 3  #b\n\n+ a b   #c\n- żółć  # d\n? ε\n",
		"-\"a  b\"\r\n  junk  # x \r\n+#\r\n+ #":                         "- \"a  b\"\r\njunk  # x\r\n+ \"#\"\r\n+ #\r\n",
		"1  1\n1 1  a":                                                   "1  1\n1 1  a",
	} {
		if got := parse("a.samples", text).Formatted(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func fuzz(f *testing.F, name string, readings []reading) {
	for _, r := range readings {
		if len(r.text) < 1000 {
			f.Add(r.text, false)
		}
	}
	f.Fuzz(func(t *testing.T, text string, flag bool) {
		file, options := source.NewFile(name, text), sample.Options{Unlabelled: flag}
		d := sample.Parse(file, options)
		if name == "list" {
			d = sample.ParseLists([]sample.WordList{{File: file, Label: sample.Positive}, {File: file, Label: sample.Negative}}, options)
		}
		checkSpans(t, d)
		written := parse("a.samples", sample.WriteSamples(d.Entries, d.Symbols))
		if !sameEntries(d, written) {
			t.Fatalf("%s was written as %q", words(d), written.File.Text)
		}
		if text, err := sample.WriteAbbadingo(d.Entries); err == nil && !sameEntries(d, parse("a", text)) {
			t.Fatalf("%s was written as %q", words(d), text)
		}
		if name == "a.samples" {
			tidy := parse(name, d.Formatted())
			if !sameEntries(d, tidy) || len(d.Comments) != len(tidy.Comments) || d.Encoding != tidy.Encoding || tidy.Formatted() != tidy.File.Text {
				t.Fatalf("formatted as %q, then as %q", tidy.File.Text, tidy.Formatted())
			}
		}
	})
}

// checkSpans panics on a span outside its file.
func checkSpans(t *testing.T, d *sample.Document) {
	var last source.Span
	for _, entry := range d.Entries {
		_, _ = d.Locate(entry.MarkSpan).Text(), d.Locate(entry.WordSpan).Text()
		if entry.Span().Start < last.End && entry.Span() != last {
			t.Fatalf("%+v is out of order", entry)
		}
		last = entry.Span()
	}
	for _, problem := range d.Problems {
		_, _ = problem.Text(), problem.String()
		for _, fix := range problem.Fixes {
			source.Apply(d.File.Text, fix.Edits)
		}
	}
	for section := range d.Sections() {
		_ = d.File.At(section.Span).Text()
	}
}

func sameEntries(a, b *sample.Document) bool {
	return slices.EqualFunc(a.Entries, b.Entries, func(x, y sample.Entry) bool { return x.Label == y.Label && x.Word == y.Word })
}

func FuzzSamples(f *testing.F)   { fuzz(f, "a.samples", samplesReadings) }
func FuzzAbbadingo(f *testing.F) { fuzz(f, "a.txt", abbadingoReadings) }
func FuzzTable(f *testing.F)     { fuzz(f, "a.csv", tableReadings) }
func FuzzList(f *testing.F) {
	fuzz(f, "list", slices.Concat(samplesReadings, otherReadings, logReadings))
}

func BenchmarkDocument(b *testing.B) {
	for _, n := range []int{100, 100_000} {
		entries := make([]sample.Entry, n)
		var table, accented, list strings.Builder
		for i := range entries {
			digits := fmt.Sprintf("%b", i)
			entries[i] = sample.Entry{Label: sample.LabelOf(i%3 == 0), Word: nfa.NewWord(strings.Split(digits, "")...)}
			fmt.Fprintf(&table, "%s,%t\n", digits, i%3 == 0)
			fmt.Fprintf(&accented, "+ %s\n", strings.ReplaceAll(digits, "1", "ż"))
			fmt.Fprintln(&list, digits)
		}
		text := sample.WriteSamples(entries, sample.Chars)
		abbadingo, _ := sample.WriteAbbadingo(entries)
		d := parse("a.samples", text)
		for _, c := range []struct {
			name string
			run  func()
		}{
			{"samples", func() { parse("a.samples", text) }},
			{"accented", func() { parse("a.samples", accented.String()) }},
			{"abbadingo", func() { parse("a.txt", abbadingo) }},
			{"csv", func() { parse("a.csv", table.String()) }},
			{"list", func() {
				sample.ParseLists([]sample.WordList{{File: source.NewFile("a", list.String()), Label: sample.Positive}}, sample.Options{})
			}},
			{"format", func() { d.Formatted() }},
			{"convert", func() { _, _, _ = d.Convert(sample.Abbadingo) }},
		} {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) {
				for b.ReportAllocs(); b.Loop(); {
					c.run()
				}
			})
		}
	}
}

func TestLimitOnAllSymbols(t *testing.T) {
	words := sample.MaxSymbols / sample.MaxWordLength
	line := "? " + strings.Repeat("a", sample.MaxWordLength) + "\n"
	document := sample.Parse(source.NewFile("", "+\n"+strings.Repeat(line, words+2)), sample.Options{})
	limits := slices.DeleteFunc(slices.Clone(document.Problems), func(p source.Problem) bool { return p.Code != "limit" })
	if len(limits) != 1 || limits[0].Line() != words+2 {
		t.Errorf("%.200v", limits)
	}
}
