package sample_test

import (
	"fmt"
	"strings"
	"testing"

	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// everything spells out all that a document says.
func everything(d *sample.Document) string {
	var text strings.Builder
	fmt.Fprintln(&text, d.Format, d.Symbols, d.Encoding, d.States, d.Errors, d.Entries, d.Directives, d.Comments, d.Sample())
	for _, problem := range d.Problems {
		fmt.Fprintln(&text, problem.File == d.File, problem.Span, problem, problem.Fixes, problem.More)
		for _, note := range problem.Related {
			fmt.Fprintln(&text, note.File == d.File, note.Span, note.Message)
		}
	}
	return text.String()
}

func checkReparse(t *testing.T, earlier *sample.Document, text string) *sample.Document {
	t.Helper()
	file := source.NewFile("a.samples", text)
	d := earlier.Reparse(file)
	if got, want := everything(d), everything(sample.Parse(file, sample.Options{})); got != want {
		t.Fatalf("from %q to %q:\n%s\nwant:\n%s", earlier.File.Text, text, got, want)
	}
	return d
}

func TestReparseEqualsParse(t *testing.T) {
	common := []string{"+ a\n", "- a\n", "+ ab\n", "- ba # c\n", "? a\n", "+\n", "- c\r\n", "+ a b\n", "# note\n", "\n", "+ żb\r"}
	rare := []string{"@errors 1\n", "@symbols words # c\n", "@states 2\n", "+ ab c\n", "2 2\n", "a", " ", "#", "@", `"`, "\r", "\n", "ε", "\xff"}
	for seed := range 400 {
		r := nfatest.Rand(seed)
		d := parse("a.samples", "")
		for range 40 {
			text, inserted := d.File.Text, common[r.IntN(len(common))]
			first := r.IntN(d.File.Lines())
			span := source.Span{Start: d.File.Line(first).Start, End: d.File.Line(first + r.IntN(5)/3).Start}
			switch r.IntN(12) {
			case 0:
				inserted, span.Start = rare[r.IntN(len(rare))], span.Start+r.IntN(span.End-span.Start+1)
			case 1, 2, 3:
				inserted, span.End = "", d.File.Line(first+1).Start
			}
			d = checkReparse(t, d, text[:span.Start]+inserted+text[span.End:])
		}
	}
}

func TestReparseKeepsTheOtherLines(t *testing.T) {
	var text strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&text, "%s %b\n", string(sample.LabelOf(i%3 == 0)), i)
	}
	d := parse("a.samples", "@states 3\n+ 0\n"+text.String())
	edited := strings.Replace(d.File.Text, "+ 110\n", "- 2\n", 1)
	d.Sample()
	if allocations := testing.AllocsPerRun(1, func() { d.Reparse(source.NewFile("a.samples", edited)).Sample() }); allocations > 200 {
		t.Errorf("%v allocations for one changed line", allocations)
	}
	checkReparse(t, d, edited)
}

func FuzzReparse(f *testing.F) {
	f.Add("+ a\n", "- b # c\n", "+ a b\n", "? ab\n@errors 1")
	f.Add("# c\r", "\n+ #", "2 2\n1 1 a", "\n- a")
	f.Fuzz(func(t *testing.T, head, old, now, tail string) {
		d := parse("a.samples", head+old+tail)
		d.Sample()
		checkReparse(t, checkReparse(t, d, head+now+tail), now+tail)
	})
}
