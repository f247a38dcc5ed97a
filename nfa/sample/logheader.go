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
	// FlexFringe writes a column's role before its name, as in symb:state.
	if role, _, _ := strings.Cut(name, ":"); role == idName || role == "symb" || role == "type" {
		return role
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
func (h *logHeader) found() (count int) {
	if h.id >= 0 {
		count++
	}
	if h.event >= 0 {
		count++
	}
	return count
}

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
		return h.found() == 2 || p.listLabel == "" || p.isNamedTable()
	case h.found() < 2 || h.column(wordNames[0]) >= 0:
		return false
	}
	return h.namesCase() || h.column(wordNames...) < 0
}

// namesCase reports whether a column's name says that it holds the cases, which "id" alone does not.
func (h *logHeader) namesCase() bool { return h.id >= 0 && h.plain[h.id] != idName }
