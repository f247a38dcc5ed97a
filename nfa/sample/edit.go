package sample

import (
	"fmt"
	"slices"
	"strconv"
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

// removeEntries returns the edits that delete entries, and keep the count in a header right.
func (d *Document) removeEntries(entries ...*Entry) []source.Edit {
	edits := d.recount(-len(entries), nfa.Word{})
	for _, entry := range entries {
		edits = append(edits, d.Remove(entry.Span()))
	}
	return edits
}

// Relabel returns the edit that gives an entry another label, spelled as the file spells it.
func (d *Document) Relabel(entry Entry, label Label) source.Edit {
	return source.Edit{Span: entry.MarkSpan, Text: d.spellLabel(label)}
}

// Add returns the edits that add a word at the end of the file, in the file's own
// conventions. It reports false if the format cannot hold the word on a line of its own.
func (d *Document) Add(word nfa.Word, label Label) ([]source.Edit, bool) {
	var line string
	switch d.Format {
	case Samples:
		line = string(label) + " " + d.Symbols.Spell(word)
	case Abbadingo:
		line = d.abbadingoLine(word, label)
	case Table:
		line = d.tableRow(word, label)
	default:
		return nil, false
	}
	edits := append(d.recount(1, word), d.appendLine(line))
	if d.Format != Samples && !d.endsWith(edits, word, label) {
		return nil, false
	}
	return edits, true
}

// appendLine inserts before the file's last line break, since Neovim would add a blank line to a text that follows it.
func (d *Document) appendLine(line string) source.Edit {
	last := d.File.Line(d.File.Lines() - 1)
	at, text := last.End, d.lineBreak()+line
	switch {
	case d.File.Text == "":
		text = line + d.lineBreak()
	case last.Start == last.End:
		at = d.File.Line(d.File.Lines() - 2).End
	default:
		text += d.lineBreak()
	}
	return source.Edit{Span: source.Span{Start: at, End: at}, Text: text}
}

// endsWith reports whether edits leave a file whose last entry has a word and a
// label. Not every word can be written in a format that has no quotes for symbols.
func (d *Document) endsWith(edits []source.Edit, word nfa.Word, label Label) bool {
	entries := Parse(source.NewFile(d.File.Path, source.Apply(d.File.Text, edits)), Options{Symbols: d.Symbols}).Entries
	return len(entries) == len(d.Entries)+1 && entries[len(d.Entries)].Word == word && entries[len(d.Entries)].Label == label
}

func (d *Document) abbadingoLine(word nfa.Word, label Label) string {
	var line strings.Builder
	if d.Symbols == Chars && word.Len() > 0 {
		fmt.Fprintf(&line, "%s %d %s", abbadingoLabel(label), word.Len(), strings.Join(word.Symbols(), ""))
	} else {
		writeAbbadingoLine(&line, Entry{Label: label, Word: word})
	}
	return line.String()
}

// tableRow leaves the cells of any further columns empty.
func (d *Document) tableRow(word nfa.Word, label Label) string {
	l := newParser(d.File, Options{}).findLayout()
	if l.label < 0 {
		return ""
	}
	separator := ""
	areAllSpaced := d.firstSpelled[spaced].End > 0 && d.firstSpelled[joined].End == 0
	if d.Symbols == Words || areAllSpaced {
		separator = " "
	}
	text := strings.Join(word.Symbols(), separator)
	if strings.ContainsAny(text, `"`+string(l.delimiter)) {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	cells := make([]string, l.width)
	cells[l.word], cells[l.label] = text, d.spellLabel(label)
	return strings.Join(cells, string(l.delimiter))
}

// recount returns the edits that an Abbadingo header needs when the number of words changes. An added word may bring new symbols.
func (d *Document) recount(change int, added nfa.Word) (edits []source.Edit) {
	if d.Format != Abbadingo {
		return nil
	}
	p := newParser(d.File, Options{})
	header, found := p.abbadingoHeader(p.firstLine())
	if !found || len(d.Within(header.line)) > 0 {
		return nil
	}
	edits = append(edits, source.Edit{Span: header.wordsSpan, Text: strconv.Itoa(max(header.words+change, 0))})
	if change < 0 {
		return edits
	}
	if symbols := len(alphabet(append(slices.Clip(d.Entries), Entry{Word: added}))); symbols > header.symbols {
		digits, _, _ := strings.Cut(p.at(header.symbolsSpan), ":")
		span := source.Span{Start: header.symbolsSpan.Start, End: header.symbolsSpan.Start + len(digits)}
		edits = append(edits, source.Edit{Span: span, Text: strconv.Itoa(symbols)})
	}
	return edits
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
