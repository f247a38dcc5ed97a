package sample

import (
	"encoding/csv"
	"errors"
	"iter"
	"slices"
	"strings"

	"nfa-lsp/source"
)

// A cell is one field of a CSV or TSV file.
type cell struct {
	source.Span
	text string // without quotes and the blanks around it
}

// A row has at least one cell that is not empty, or else an error and one cell for its line.
type row struct {
	cells []cell
	err   error
}

func (r row) span() source.Span {
	return source.Span{Start: r.cells[0].Start, End: r.cells[len(r.cells)-1].End}
}

// text returns the text of a cell, which need not exist.
func (r row) text(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column].text
}

func (r row) filled() int {
	n := 0
	for _, c := range r.cells {
		if c.text != "" {
			n++
		}
	}
	return n
}

// isWiderThan reports whether a row has text beyond a number of cells.
func (r row) isWiderThan(width int) bool {
	return slices.ContainsFunc(r.cells[min(width, len(r.cells)):], func(c cell) bool { return c.text != "" })
}

func (p *parser) failOnQuotes(r row) {
	p.fail(r.span(), "syntax", `%v. A cell that has a quote is put in quotes, with that quote doubled, as in "a""b"`, r.err)
}

// delimiters returns the comma, and the other delimiters that the text has.
func (p *parser) delimiters() []rune {
	return slices.DeleteFunc([]rune(",;\t|"), func(r rune) bool { return r != ',' && !strings.ContainsRune(p.text, r) })
}

// rows yields the rows of the file. Each is valid until the next one.
func (p *parser) rows(delimiter rune) iter.Seq[row] {
	return func(yield func(row) bool) {
		reader := csv.NewReader(strings.NewReader(p.csvText()))
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = delimiter, -1, true
		reader.TrimLeadingSpace = delimiter != '\t'
		var cells []cell
		for {
			record, err := reader.Read()
			if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
				if !yield(row{cells: []cell{{Span: p.File.Line(malformed.StartLine - 1)}}, err: malformed.Err}) {
					return
				}
				continue
			} else if err != nil {
				return
			}
			cells = slices.Grow(cells[:0], len(record))[:len(record)]
			end := int(reader.InputOffset())
			for i, text := range slices.Backward(record) {
				line, column := reader.FieldPos(i)
				start := min(p.File.Line(line-1).Start+column-1, end)
				cells[i] = cell{p.trim(source.Span{Start: start, End: end}), strings.TrimFunc(text, isBlank)}
				end = max(start-1, 0)
			}
			if r := (row{cells: cells}); r.filled() > 0 && !yield(r) {
				return
			}
		}
	}
}

// csvText returns the text with the same offsets, but without the two
// things that encoding/csv would misread: a lone CR and a byte order mark.
func (p *parser) csvText() string {
	switch {
	case p.plainText != "":
	case !strings.Contains(p.text, "\uFEFF") && strings.Count(p.text, "\r") == strings.Count(p.text, "\r\n"):
		p.plainText = p.text
	default:
		p.plainText = strings.NewReplacer("\r\n", "\r\n", "\r", "\n", "\uFEFF", "   ").Replace(p.text)
	}
	return p.plainText
}
