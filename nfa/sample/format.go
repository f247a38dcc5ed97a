package sample

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Formatted returns a .samples file in its tidy form: one space after a mark
// and between symbols, ε for the empty word, aligned comments, no two blank
// lines in a row. Order, comments and lines with errors stay, and so does a
// file of another format.
func (d *Document) Formatted() string {
	if d.Format != Samples {
		return d.File.Text
	}
	lines := d.tidyLines()
	var text strings.Builder
	text.Grow(len(d.File.Text))
	const gap = 2 // spaces before a comment
	lineBreak, column := d.lineBreak(), 0
	for i, line := range lines {
		text.WriteString(line.code)
		if line.comment != "" {
			if i == 0 || lines[i-1].comment == "" {
				column = commentColumn(lines[i:])
			}
			text.WriteString(strings.Repeat(" ", max(column-uniseg.StringWidth(line.code), 0)+gap) + line.comment)
		}
		text.WriteString(lineBreak)
	}
	return text.String()
}

// A tidyLine has a comment only after a word or a directive.
type tidyLine struct{ code, comment string }

func (d *Document) tidyLines() []tidyLine {
	lines := make([]tidyLine, 0, d.File.Lines())
	entries, directives := d.Entries, d.Directives
	for n := range d.File.Lines() {
		span := d.File.Line(n)
		rest := func(start int) string { return strings.TrimFunc(d.File.Text[start:span.End], isBlank) }
		line := tidyLine{code: rest(span.Start)}
		if len(entries) > 0 && span.Contains(entries[0].MarkSpan.Start) {
			// "+ #" keeps its form, and with it the warning that it may mean a symbol.
			if entry, comment := entries[0], rest(entries[0].WordSpan.End); comment != "#" || entry.WordSpan.Start < entry.WordSpan.End {
				line = tidyLine{string(entry.Label) + " " + d.tidyWord(entry), comment}
			}
			entries = entries[1:]
		} else if len(directives) > 0 && span.Contains(directives[0].NameSpan.Start) {
			value := directives[0].ValueSpan
			line = tidyLine{strings.TrimSuffix("@"+directives[0].Name+" "+d.File.At(value).Text(), " "), rest(value.End)}
			directives = directives[1:]
		}
		followsText := len(lines) > 0 && lines[len(lines)-1].code != ""
		if line.code != "" || followsText {
			lines = append(lines, line)
		}
	}
	if n := len(lines); n > 0 && lines[n-1].code == "" {
		return lines[:n-1]
	}
	return lines
}

func (d *Document) tidyWord(entry Entry) string {
	written := d.File.At(entry.WordSpan).Text()
	switch tokens := strings.FieldsFunc(written, isBlank); {
	case len(tokens) == 0 || written == `""`:
		return epsilon
	case tokens[0] == "#": // a blank before it would make it a comment
		return `"#"` + written[1:]
	case strings.Contains(written, `"`):
		return written
	default:
		return strings.Join(tokens, " ")
	}
}

// commentColumn returns the width of the widest line in the run of commented lines at the start.
func commentColumn(lines []tidyLine) int {
	const maxColumn = 60 // one long word does not push all comments out of sight
	column := 0
	for _, line := range lines {
		if line.comment == "" {
			break
		}
		if width := uniseg.StringWidth(line.code); width <= maxColumn {
			column = max(column, width)
		}
	}
	return column
}
