package format

import (
	"strings"

	"nfa-lsp/clingo/syntax"
)

// A neck is the ":-" of a rule or constraint, on the statement's first line.
type neck struct {
	statement int // the index in the file
	offset    int

	inputColumn int
	minColumn   int // where it stands once formatted, or in the input without indentation if that is further right
	hasHead     bool
	isPadded    bool // more than one blank stands before it
}

// recordNeck is called once the gap before the ":-" is decided.
func (p *printer) recordNeck(token syntax.Token, statement syntax.Node) {
	line := p.file.Line(p.file.LineAt(token.Start))
	column := p.columnOf(token.Start)
	if column == 0 || statement.Span().Start < line.Start {
		return
	}
	before := p.file.Text[line.Start:token.Start]
	indentation := len(before) - len(strings.TrimLeft(before, " \t"))
	hasHead := statement.Kind() == syntax.Rule
	p.necks = append(p.necks, neck{
		statement:   p.statement,
		offset:      token.Start,
		inputColumn: column,
		minColumn:   max(p.column, column-indentation),
		hasHead:     hasHead,
		isPadded:    !hasHead || strings.HasSuffix(before, "  "),
	})
}

// alignedColumns finds the statements in a row whose ":-" the writer has moved
// into one column, and returns that column by the offset of each ":-".
func alignedColumns(necks []neck) map[int]int {
	columns := map[int]int{}
	for len(necks) > 0 {
		length := 1
		for length < len(necks) && necks[length].isBelow(necks[length-1]) {
			length++
		}
		alignGroup(necks[:length], columns)
		necks = necks[length:]
	}
	return columns
}

func (n neck) isBelow(previous neck) bool {
	return n.statement == previous.statement+1 && n.inputColumn == previous.inputColumn
}

// alignGroup gives necks that stand below each other one column, unless they
// line up by chance: the heads are equally wide, or all are indented constraints.
func alignGroup(group []neck, columns map[int]int) {
	column, anyHead, anyPadded := 0, false, false
	for _, n := range group {
		column = max(column, n.minColumn)
		anyHead = anyHead || n.hasHead
		anyPadded = anyPadded || n.isPadded
	}
	if len(group) == 1 || !anyHead || !anyPadded {
		return
	}
	for _, n := range group {
		columns[n.offset] = column
	}
}
