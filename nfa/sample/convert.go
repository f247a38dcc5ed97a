package sample

import (
	"cmp"
	"slices"
	"strings"

	"nfa-lsp/source"
)

// Convert returns the document's words as a Samples or Abbadingo file, and the
// problems to report. A conflict is only a warning here: no word is lost, and
// an editor is the place to resolve it.
func (d *Document) Convert(to Format) (text string, problems []source.Problem, err error) {
	// What could be learned from the words is of no concern here.
	problems = slices.DeleteFunc(slices.Clone(d.Problems), func(p source.Problem) bool { return p.Code == "one-sided" || p.Code == "class" })
	for i, problem := range problems {
		hasOnlyQueries := problem.Code == "empty" && len(d.Entries) > 0
		if problem.Code == "conflict" || hasOnlyQueries {
			problems[i].Severity = source.Warning
		}
	}
	switch {
	case to == Abbadingo:
		for _, directive := range d.Directives {
			if directive.Name != "symbols" {
				problems = append(problems, source.Problem{
					Location: d.Locate(directive.Span()), Severity: source.Warning, Code: "directive",
					Message: "an Abbadingo file has no directives. Pass --" + directive.Name + " when you learn from it",
				})
			}
		}
		text, err = WriteAbbadingo(d.Entries)
	case d.Format == Samples:
		// If a flag has set the symbols, the written file needs a directive that says the same.
		written := d
		if directive, _ := d.Directive("symbols"); !strings.EqualFold(cmp.Or(directive.Value, string(Chars)), string(d.Symbols)) {
			written = Parse(source.NewFile(".samples", source.Apply(d.File.Text, []source.Edit{d.SetDirective("symbols", string(d.Symbols))})), Options{})
		}
		text = written.Formatted()
	case d.Format == Abbadingo || d.Format == PAutomaC:
		text = WriteSamples(d.Entries, Chars)
	default:
		text = WriteSamples(d.Entries, d.Symbols)
	}
	return text, problems, err
}
