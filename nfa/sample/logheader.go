package sample

import (
	"slices"
	"strings"
	"unicode"

	"nfa-lsp/source"
)

// The names of a log's columns, as [plainName] spells them. An earlier one wins if a header has several.
var (
	caseNames = []string{
		"caseconceptname", "caseid", "case", "casenumber", "casename", "traceid", "sessionid", "session", "trace", "processinstance", "processinstanceid", idName,
	}
	eventNames = []string{"conceptname", "activity", "activityname", "event", "eventname", "eventtype", "symb", "symbol", "action"}
	timeNames  = []string{
		"timetimestamp", "timestamp", "completetimestamp", "completetime", "endtimestamp", "endtime", "datetime", "eventtime", "eventtimestamp",
		"time", "ts", "starttimestamp", "starttime", "createdat", "enddate", "startdate", "eventdate", dateName,
	}
	caseLabelNames = []string{"label", "caselabel", "casepdcispos"}
	// A column with one of these names holds the labels only if each case has one label in it.
	possibleLabelNames = append(slices.Clone(labelNames), "type")
)

const (
	idName   = "id" // FlexFringe's name for the case; elsewhere it often numbers the rows
	dateName = "date"
)

// maxTitleRows is how far down a log's header may stand.
const maxTitleRows = 20

// plainName returns the letters and digits of a name in lower case, so that Case ID is case_id.
func plainName(name string) string {
	// FlexFringe writes a column's part before its name, as in symb:state.
	if part, _, _ := strings.Cut(name, ":"); part == idName || part == "symb" || part == "type" {
		return part
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// A logHeader is a row that may name the columns of a log. A column that it lacks is -1.
type logHeader struct {
	delimiter    rune
	span         source.Span
	names, plain []string
	id, event    int
}

// column returns the column with the earliest of some plain names, or -1.
func (h *logHeader) column(names ...string) int {
	for _, name := range names {
		if i := slices.Index(h.plain, name); i >= 0 {
			return i
		}
	}
	return -1
}

// chosen returns the column that a flag names or, with no flag, that has one of the usual names.
func (h *logHeader) chosen(flag string, usual []string) int {
	if flag == "" {
		return h.column(usual...)
	}
	if i := slices.Index(h.names, flag); i >= 0 || plainName(flag) == "" {
		return i
	}
	return h.column(plainName(flag))
}

// found returns how many of the two columns that a log needs are there.
func (h *logHeader) found() int { return min(h.id+1, 1) + min(h.event+1, 1) }

// findLogHeader returns the first of the top rows that names most of a log's
// columns, under any delimiter. It is nil if none of them has two cells.
func (p *parser) findLogHeader() *logHeader {
	var best *logHeader
	for _, delimiter := range p.delimiters() {
		count := 0
		for r := range p.rows(delimiter) {
			if h := p.asLogHeader(r, delimiter); r.filled() > 1 && (best == nil || h.found() > best.found()) {
				best = h
			}
			count++
			if count == maxTitleRows {
				break
			}
		}
	}
	return best
}

func (p *parser) asLogHeader(r row, delimiter rune) *logHeader {
	h := &logHeader{delimiter: delimiter, span: r.span()}
	for _, c := range r.cells {
		h.names, h.plain = append(h.names, c.text), append(h.plain, plainName(c.text))
	}
	h.id, h.event = h.chosen(p.options.Case, caseNames), h.chosen(p.options.Event, eventNames)
	return h
}

func (p *parser) isLog() bool {
	h := p.findLogHeader()
	switch {
	case h == nil:
		return false
	case p.options.Case != "" || p.options.Event != "":
		return h.found() == 2 || p.given == "" || p.isNamedTable()
	case h.found() < 2 || h.column(wordNames[0]) >= 0:
		return false
	}
	return h.plain[h.id] != idName || h.column(wordNames...) < 0
}

// askForColumn says which column of a log is not known.
func (p *parser) askForColumn(h *logHeader) {
	p.Columns = h.names
	code, flag, given, what := NeedsEvent, "--event", p.options.Event, "events"
	if h.id < 0 {
		code, flag, given, what = NeedsCase, "--case", p.options.Case, "cases"
	}
	if given != "" && h.id != h.event || given != "" && h.id < 0 {
		p.fail(h.span, code, "%s names %s, but the header has no such column%s", flag, excerpt(given), choices(h.names))
		return
	}
	p.fail(h.span, code, "if this is an event log, name its column of %s with `%s`%s; a table with a row for each word needs the header `word,label`", what, flag, choices(h.names))
}

// askLogOrWords names the choice for a table that could be either.
func (p *parser) askLogOrWords(h *logHeader, id, event int, otherwise string) {
	p.Columns = h.names
	p.fail(h.span, LogOrWords, "this table could be an event log or a list of words. If each row is an event, pass `--case %s --event %s`. If each row is a word, %s",
		quote(h.names[id]), quote(h.names[event]), otherwise)
}

// doubtsWords asks for a flag, and reports true, if a table that was not
// recognised as a log may still be one. Its case ids would pass for words.
func (p *parser) doubtsWords(l layout) bool {
	h := p.findLogHeader()
	if h == nil || h.found() == 0 {
		return false
	}
	hasCase := h.id >= 0 && h.plain[h.id] != idName
	// With no header that it knows, the table's reader would take case ids such as 0 and 1 for labels.
	if l.err != nil || l.header.End == 0 {
		isData := slices.ContainsFunc(h.names, func(name string) bool { return tableLabel(name) != "" }) && h.span != l.header
		if isData || !hasCase && h.event < 0 || h.found() == 2 {
			return false
		}
		p.askForColumn(h)
		return true
	}
	if h.span != l.header || l.word >= len(h.names) {
		return false
	}
	if h.event >= 0 && h.event != l.word {
		id := l.word
		if hasCase {
			id = h.id
		}
		isInDoubt := p.repeats(h, id)
		if isInDoubt {
			p.askLogOrWords(h, id, h.event, "rename or remove the column "+excerpt(h.names[h.event]))
		}
		return isInDoubt
	}
	if !hasCase || h.plain[l.word] == wordNames[0] || !p.repeats(h, h.id) {
		return false
	}
	event := l.word
	if l.word == h.id {
		event = p.likelyEventColumn(h, l)
	}
	if event >= 0 {
		p.askLogOrWords(h, h.id, event, "rename the column "+excerpt(h.names[l.word])+" to `word`")
	}
	return event >= 0
}

// repeats reports whether two rows have the same text in a column.
func (p *parser) repeats(h *logHeader, column int) bool {
	seen := map[string]bool{}
	for r := range p.rowsBelow(h) {
		if seen[r.text(column)] {
			return true
		}
		seen[r.text(column)] = true
	}
	return false
}

// likelyEventColumn returns a column that is neither the words, the labels, the
// times nor the numbers of the rows, and that no row leaves empty; or else -1.
func (p *parser) likelyEventColumn(h *logHeader, l layout) int {
	hasGap, hasText := make([]bool, len(h.names)), make([]bool, len(h.names))
	for r := range p.rowsBelow(h) {
		for i := range h.names {
			hasGap[i] = hasGap[i] || r.text(i) == ""
			hasText[i] = hasText[i] || !isNumber(r.text(i))
		}
	}
	numbers := -1
	for i, name := range h.plain {
		switch {
		case i == l.word || i == l.label || hasGap[i] || name == "" || name == idName || slices.Contains(timeNames, name):
		case hasText[i]:
			return i
		case numbers < 0:
			numbers = i
		}
	}
	if numbers >= 0 && p.repeats(h, numbers) {
		return numbers
	}
	return -1
}
