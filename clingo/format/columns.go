package format

import (
	"strings"

	"nfa-lsp/clingo/syntax"
)

// An arrow is a ":-" on the first line of its statement.
type arrow struct {
	statement, offset int
	// The columns in the input, in the input without the line's indentation, and with a single blank.
	was, unindented, natural int
	hasHead, isSetApart      bool
}

// noteArrow is called once the gap before the ":-" is settled.
func (p *printer) noteArrow(token syntax.Token, statement syntax.Node) {
	line := p.file.Line(p.file.LineAt(token.Start))
	a := arrow{statement: p.statement, offset: token.Start, was: p.columnOf(token.Start), natural: p.column, hasHead: statement.Kind() == syntax.Rule}
	if a.was == 0 || statement.Span().Start < line.Start {
		return
	}
	before := p.file.Text[line.Start:token.Start]
	a.unindented = a.was - (len(before) - len(strings.TrimLeft(before, " \t")))
	a.isSetApart = !a.hasHead || strings.HasSuffix(before, "  ")
	p.arrows = append(p.arrows, a)
}

// alignedColumns finds the statements in a row whose ":-" the writer has moved
// into one column, and returns that column by the offset of each ":-".
func alignedColumns(arrows []arrow) map[int]int {
	columns := map[int]int{}
	for len(arrows) > 0 {
		length := 1
		for length < len(arrows) && arrows[length].was == arrows[0].was && arrows[length].statement == arrows[0].statement+length {
			length++
		}
		column, hasHead, isSetApart := 0, false, false
		for _, a := range arrows[:length] {
			column, hasHead, isSetApart = max(column, a.natural, a.unindented), hasHead || a.hasHead, isSetApart || a.isSetApart
		}
		for _, a := range arrows[:length] {
			if length > 1 && hasHead && isSetApart {
				columns[a.offset] = column
			}
		}
		arrows = arrows[length:]
	}
	return columns
}
