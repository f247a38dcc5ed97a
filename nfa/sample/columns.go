package sample

import (
	"errors"
	"slices"
	"strings"

	"nfa-lsp/source"
)

// tableLabel reads a label as people write them. It returns "" for other text.
func tableLabel(text string) Label {
	switch strings.ToLower(text) {
	case "1", "+1", "1.0", "1,0", "1.00", "+", "true", "t", "yes", "y", "accept", "accepted", "positive", "pos":
		return Positive
	case "0", "0.0", "0,0", "0.00", "-", "–", "−", "—", "false", "f", "no", "n", "reject", "rejected", "negative", "neg":
		return Negative
	case "?":
		return Query
	}
	if isMinusOne(text) {
		return Negative
	}
	return ""
}

func isMinusOne(text string) bool {
	return text == "-1" || text == "-1.0" || text == "−1" || text == "–1"
}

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

// A layout says how a table is to be read.
type layout struct {
	delimiter   rune
	word, label int         // columns; label is -1 in a table of words alone
	header      source.Span // the row that names a column, if there is one
	width       int         // the columns from here on are empty
	score       int         // how many rows speak for this layout
	err         error       // why the columns are in doubt
}

// findLayout tries each delimiter, and takes the one under which most rows have a label.
func (p *parser) findLayout() layout {
	best := layout{err: errors.New("found no column of labels, such as 1/0, +/-, true/false, yes/no or accept/reject, set off by a comma, a semicolon or a tab")}
	for _, delimiter := range ",;\t|" {
		if delimiter != ',' && !strings.ContainsRune(p.text, delimiter) {
			continue
		}
		switch next := p.layoutFor(delimiter); {
		case next.score > best.score || next.score == best.score && next.score > 0 && best.err != nil && next.err == nil:
			best = next
		case next.score == best.score && next.score > 0 && next.err == nil:
			best.err = errors.New("more than one character could be the delimiter; add the header `word,label`, with the right one")
		}
	}
	return best
}

func (p *parser) hasLabelColumn() bool {
	l := p.findLayout()
	return l.score > 0 && l.label >= 0
}

// A tally counts the cells of one column.
type tally struct{ filled, labels int }

func (p *parser) layoutFor(delimiter rune) layout {
	l := layout{delimiter: delimiter, word: -1, label: -1}
	var columns []tally
	labelled := false
	for r := range p.rows(delimiter) {
		hasLabel := len(r.cells) > 1 && slices.ContainsFunc(r.cells, func(c cell) bool { return tableLabel(c.text) != "" })
		if !labelled && l.header.End == 0 && l.takeHeader(r, hasLabel) {
			continue
		}
		if labelled = labelled || hasLabel; !labelled || len(r.cells) < 2 {
			continue
		}
		for i, c := range r.cells {
			if i == len(columns) {
				columns = append(columns, tally{})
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

// takeHeader reports whether a row names a column, and notes which.
func (l *layout) takeHeader(r row, hasLabel bool) bool {
	word, label := r.named(wordNames), r.named(labelNames)
	// "accept" can be a label and the name of their column.
	if word < 0 && (label < 0 || hasLabel) || hasLabel && label < 0 || r.filled() < 2 && word < 0 {
		return false
	}
	l.word, l.label, l.header, l.width = word, label, r.span(), len(r.cells)
	return true
}

// chooseColumns finds the columns that no header names.
func (l *layout) chooseColumns(columns []tally) {
	if l.label < 0 {
		for i, column := range columns {
			if i == l.word || column.labels == 0 || column.labels < l.score {
				continue
			}
			if l.err = nil; column.labels == l.score {
				l.err = errors.New("more than one column could hold the labels; add a header that names them, like `word,label`")
			}
			l.label, l.score = i, column.labels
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

func (l *layout) chooseWordColumn(columns []tally) {
	for i, column := range columns {
		// A few rows with a cell too many are reported one by one.
		if i == l.label || column.filled == 0 || l.word >= 0 && i > l.label && 2*column.filled < columns[l.word].filled {
			continue
		}
		if l.word >= 0 {
			l.err = errors.New("more than one column could hold the words; add a header that names them, like `word,label`")
		}
		l.word = i
	}
	if l.word < 0 { // only the empty word
		l.word = max(1-l.label, 0)
	}
}
