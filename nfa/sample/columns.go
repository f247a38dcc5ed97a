package sample

import (
	"errors"
	"slices"
	"strings"

	"nfa-lsp/source"
)

// The names of the two columns. The first wins if a header has several.
var (
	wordNames  = []string{"word", "string", "input", "trace", "sequence", "text", "sample", "example"}
	labelNames = []string{"label", "class", "target", "accept", "accepted", "positive", "member", "match", "valid", "verdict", "result", "output"}
)

// named returns the column that has one of the names, or -1 if not exactly one has.
func (r row) named(names []string) int {
	for _, names := range [][]string{names[:1], names} {
		var found []int
		for i, c := range r.cells {
			name := strings.ToLower(strings.TrimLeft(c.text, "# "))
			if slices.Contains(names, name) || slices.Contains(names, strings.TrimSuffix(name, "s")) {
				found = append(found, i)
			}
		}
		if len(found) == 1 {
			return found[0]
		}
	}
	return -1
}

// logAdvice ends the messages about a table that may be an event log.
const logAdvice = ". If each row is an event, name the columns `case` and `event`, or pass their names with `--case` and `--event`"

var errNoLabels = errors.New("found no column of labels. Give each word a label such as 1/0, +/-, true/false, yes/no or accept/reject, after a comma, a semicolon or a tab" + logAdvice)

// A layout says how a table is to be read.
type layout struct {
	delimiter   rune
	word, label int         // columns; label is -1 in a table of words alone
	id          int         // the column that the header names as that of ids, or -1
	header      source.Span // the row that names a column, if there is one
	width       int         // the columns from here on are empty
	score       int         // the number of rows with a label, plus the width of the header
	err         error       // why the columns are in doubt
}

// findLayout tries each delimiter, and takes the one under which most rows have a label.
func (p *parser) findLayout() layout {
	if p.layout != nil {
		return *p.layout
	}
	best := layout{err: errNoLabels}
	for _, delimiter := range p.delimiters() {
		next := p.layoutFor(delimiter)
		isTie := next.score == best.score && next.score > 0 && next.err == nil
		switch {
		case next.score > best.score, isTie && best.err != nil:
			best = next
		case isTie:
			best.err = errors.New("more than one character could be the delimiter. Add the header `word,label`, written with the right one")
		}
	}
	p.layout = &best
	return best
}

// A columnCounts counts the cells of one column that are filled, and those that hold a label.
type columnCounts struct{ filled, labels int }

func (p *parser) layoutFor(delimiter rune) layout {
	l := layout{delimiter: delimiter, word: -1, label: -1, id: -1}
	var columns []columnCounts
	labelled, first := false, true
	for r := range p.rows(delimiter) {
		hasLabel := len(r.cells) > 1 && slices.ContainsFunc(r.cells, func(c cell) bool { return tableLabel(c.text) != "" })
		isHeader := !labelled && l.label < 0 && l.readHeader(r, hasLabel, first)
		first = first && p.isTableComment(r, l)
		if isHeader {
			continue
		}
		labelled = labelled || hasLabel
		if !labelled || len(r.cells) < 2 {
			continue
		}
		for i, c := range r.cells {
			if i == len(columns) {
				columns = append(columns, columnCounts{})
			}
			if c.text != "" {
				columns[i].filled++
			}
			if tableLabel(c.text) != "" {
				columns[i].labels++
			}
		}
	}
	l.chooseColumns(columns)
	return l
}

// readHeader reports whether a row names the columns, and if so records them.
func (l *layout) readHeader(r row, hasLabel, first bool) bool {
	word, label := r.named(wordNames), r.named(labelNames)
	// A row with only one of the two names could be data, as "accept" is both a label and the name of their column.
	var isHeader bool
	switch {
	case word >= 0 && label >= 0:
		isHeader = true
	case word >= 0:
		isHeader = !hasLabel && first
	case label >= 0:
		isHeader = !hasLabel && r.filled() > 1
	}
	if !isHeader {
		return false
	}
	l.word, l.label, l.header, l.width = word, label, r.span(), len(r.cells)
	l.id = slices.IndexFunc(r.cells, func(c cell) bool { return c.text == "" || slices.Contains(caseNames, plainName(c.text)) })
	return true
}

// chooseColumns finds the columns that no header names.
func (l *layout) chooseColumns(columns []columnCounts) {
	if l.label < 0 {
		for i, column := range columns {
			isTaken := i == l.word || i == l.id
			if isTaken || column.labels == 0 || column.labels < l.score {
				continue
			}
			l.err = nil
			if column.labels == l.score {
				l.err = errors.New("more than one column could hold the labels. Add a header that names them, like `word,label`")
			}
			l.label, l.score = i, column.labels
		}
		// Cases that are numbered 1, 2, 3 and so on make a column with a few labels.
		if l.label >= 0 && 2*l.score < columns[l.label].filled {
			l.err = errNoLabels
		}
	} else if l.label < len(columns) {
		l.score = columns[l.label].labels
	}
	if l.header.End > 0 {
		l.score += l.width
	}
	if l.word < 0 {
		l.chooseWordColumn(columns)
	}
	l.width = max(l.width, l.word+1, l.label+1)
}

func (l *layout) chooseWordColumn(columns []columnCounts) {
	for i, column := range columns {
		if i == l.label || column.filled == 0 {
			continue
		}
		// A mostly empty column at the end comes from rows with a cell too many, which are reported one by one.
		isTrailing := l.word >= 0 && i > l.label
		if isTrailing && 2*column.filled < columns[l.word].filled {
			continue
		}
		if l.word >= 0 {
			l.err = errors.New("more than one column could hold the words. If each row is a word, add a header that names them, like `word,label`" + logAdvice)
		}
		l.word = i
	}
	if l.word < 0 { // only the empty word
		l.word = max(1-l.label, 0)
	}
}
