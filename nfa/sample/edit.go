package sample

import (
	"strings"

	"nfa-lsp/nfa"
	"nfa-lsp/source"
)

func fix(title string, span source.Span, text string) source.Fix {
	return source.Fix{Title: title, Edits: []source.Edit{{Span: span, Text: text}}}
}

// IsEditable reports whether each entry has a line of its own with its label on
// it. Only then do [Document.Remove] and [Document.Relabel] change just that entry.
func (d *Document) IsEditable() bool {
	return d.Format == Samples || d.Format == Abbadingo || d.Format == Table
}

// Remove returns the edit that deletes the lines of a span.
func (d *Document) Remove(span source.Span) source.Edit {
	first, last := d.File.LineAt(span.Start), d.File.LineAt(span.End)
	return source.Edit{Span: source.Span{Start: d.File.Line(first).Start, End: d.File.Line(last + 1).Start}}
}

// Relabel returns the edit that gives an entry another label.
func (d *Document) Relabel(entry Entry, label Label) source.Edit {
	if d.Format == Samples || label == Query {
		return source.Edit{Span: entry.MarkSpan, Text: string(label)}
	}
	return source.Edit{Span: entry.MarkSpan, Text: abbadingoLabel(label)}
}

// Ask returns the edit that adds a query at the end of a .samples or Abbadingo file.
func (d *Document) Ask(word nfa.Word) (source.Edit, bool) {
	var line strings.Builder
	last := d.File.Line(d.File.Lines() - 1)
	if last.Start < last.End {
		line.WriteString(d.lineBreak())
	}
	switch d.Format {
	case Samples:
		line.WriteString(string(Query) + " " + d.Symbols.Spell(word))
	case Abbadingo:
		writeAbbadingoLine(&line, Entry{Label: Query, Word: word})
	default:
		return source.Edit{}, false
	}
	return source.Edit{Span: source.Span{Start: last.End, End: last.End}, Text: line.String() + d.lineBreak()}, true
}

// SetDirective returns the edit that gives a directive of a .samples file a value.
func (d *Document) SetDirective(name, value string) source.Edit {
	line := "@" + name + " " + quote(value)
	if directive, ok := d.Directive(name); ok {
		return source.Edit{Span: directive.Span(), Text: line}
	}
	return d.addDirectiveLine(line)
}

// addDirectiveLine returns the edit that adds a line below the comments that open the file.
func (d *Document) addDirectiveLine(line string) source.Edit {
	n := 0
	for n < d.File.Lines()-1 && strings.HasPrefix(d.File.At(d.File.Line(n)).Text(), "#") {
		n++
	}
	at := d.File.Line(n).Start
	return source.Edit{Span: source.Span{Start: at, End: at}, Text: line + d.lineBreak()}
}

// lineBreak returns the line break that the file uses.
func (d *Document) lineBreak() string {
	if d.File.Lines() == 1 {
		return "\n"
	}
	return d.File.Text[d.File.Line(0).End:d.File.Line(1).Start]
}
