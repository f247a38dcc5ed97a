package sample

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"nfa-lsp/source"
)

// labelPairs are the labels that people write: a positive one, and its negative one.
var labelPairs = [][2]string{
	{"1", "0"}, {"1", "-1"}, {"+", "-"}, {"true", "false"}, {"t", "f"}, {"yes", "no"}, {"y", "n"},
	{"accept", "reject"}, {"accepted", "rejected"}, {"positive", "negative"}, {"pos", "neg"},
}

// plainLabel returns the text as labelPairs would have it: in lower case, with a plain dash, and 1 for 1.00.
func plainLabel(text string) string {
	const longest = 12
	if len(text) > longest {
		return ""
	}
	sign, size := cutMark(text)
	if sign == Query {
		return text
	}
	if digits := text[size:]; digits != "" && (digits[0] == '0' || digits[0] == '1') && (len(digits) == 1 || strings.ContainsRune(".,eE", rune(digits[1]))) {
		if n, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64); err == nil && n == float64(digits[0]-'0') {
			if sign == Negative {
				return "-" + digits[:1]
			}
			return digits[:1]
		}
	}
	if size == len(text) {
		return string(sign)
	}
	return strings.ToLower(text)
}

// tableLabel reads a label as people write them. It returns "" for other text.
func tableLabel(text string) Label {
	text = plainLabel(text)
	for _, pair := range labelPairs {
		if text == pair[0] || text == pair[1] {
			return LabelOf(text == pair[0])
		}
	}
	if text == string(Query) {
		return Query
	}
	return ""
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

// logAdvice ends the messages about a table that may be an event log.
const logAdvice = "; if each row is an event, name the columns `case` and `event`, or pass their names with `--case` and `--event`"

var errNoLabels = errors.New("found no column of labels, such as 1/0, +/-, true/false, yes/no or accept/reject, set off by a comma, a semicolon or a tab" + logAdvice)

// noLabel returns the message for a text that stands where a label should.
func noLabel(text string) string {
	return excerpt(text) + " is no label; write 1/0, +/-, true/false, yes/no or accept/reject, or ? to ask"
}

// A layout says how a table is to be read.
type layout struct {
	delimiter   rune
	word, label int         // columns; label is -1 in a table of words alone
	id          int         // the column that the header names as that of ids, or -1
	header      source.Span // the row that names a column, if there is one
	width       int         // the columns from here on are empty
	score       int         // how many rows speak for this layout
	err         error       // why the columns are in doubt
}

// findLayout tries each delimiter, and takes the one under which most rows have a label.
func (p *parser) findLayout() layout {
	if p.layout != nil {
		return *p.layout
	}
	best := layout{err: errNoLabels}
	for _, delimiter := range p.delimiters() {
		switch next := p.layoutFor(delimiter); {
		case next.score > best.score || next.score == best.score && next.score > 0 && best.err != nil && next.err == nil:
			best = next
		case next.score == best.score && next.score > 0 && next.err == nil:
			best.err = errors.New("more than one character could be the delimiter; add the header `word,label`, with the right one")
		}
	}
	p.layout = &best
	return best
}

// A tally counts the cells of one column.
type tally struct{ filled, labels int }

func (p *parser) layoutFor(delimiter rune) layout {
	l := layout{delimiter: delimiter, word: -1, label: -1, id: -1}
	var columns []tally
	labelled, first := false, true
	for r := range p.rows(delimiter) {
		hasLabel := len(r.cells) > 1 && slices.ContainsFunc(r.cells, func(c cell) bool { return tableLabel(c.text) != "" })
		isHeader := !labelled && l.label < 0 && l.takeHeader(r, hasLabel, first)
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

// takeHeader reports whether a row names the columns, and notes which. Below a title it has to name that of the labels.
func (l *layout) takeHeader(r row, hasLabel, first bool) bool {
	word, label := r.named(wordNames), r.named(labelNames)
	// "accept" can be a label and the name of their column.
	if label < 0 && (word < 0 || hasLabel || !first) || word < 0 && (hasLabel || r.filled() < 2) {
		return false
	}
	l.word, l.label, l.header, l.width = word, label, r.span(), len(r.cells)
	l.id = slices.IndexFunc(r.cells, func(c cell) bool { return c.text == "" || slices.Contains(caseNames, plainName(c.text)) })
	return true
}

// chooseColumns finds the columns that no header names.
func (l *layout) chooseColumns(columns []tally) {
	if l.label < 0 {
		for i, column := range columns {
			if i == l.word || i == l.id || column.labels == 0 || column.labels < l.score {
				continue
			}
			l.err = nil
			if column.labels == l.score {
				l.err = errors.New("more than one column could hold the labels; add a header that names them, like `word,label`")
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

func (l *layout) chooseWordColumn(columns []tally) {
	for i, column := range columns {
		// A few rows with a cell too many are reported one by one.
		if i == l.label || column.filled == 0 || l.word >= 0 && i > l.label && 2*column.filled < columns[l.word].filled {
			continue
		}
		if l.word >= 0 {
			l.err = errors.New("more than one column could hold the words; if each row is a word, add a header that names them, like `word,label`" + logAdvice)
		}
		l.word = i
	}
	if l.word < 0 { // only the empty word
		l.word = max(1-l.label, 0)
	}
}
