package sample

import (
	"fmt"
	"slices"
	"strings"
)

// askForColumn says which column of a log is not known.
func (p *parser) askForColumn(h *logHeader) {
	p.Columns = h.names
	code, flag, given, what := NeedsEvent, "--event", p.options.Event, "events"
	if h.id < 0 {
		code, flag, given, what = NeedsCase, "--case", p.options.Case, "cases"
	}
	isOneColumnForBoth := h.id >= 0 && h.id == h.event
	if given != "" && !isOneColumnForBoth {
		p.fail(h.span, code, "%s names %s, but the header has no such column%s", flag, excerpt(given), choices(h.names))
		return
	}
	p.fail(h.span, code, "if this is an event log, name its column of %s with `%s`%s. A table with a row for each word needs the header `word,label`", what, flag, choices(h.names))
}

// askLogOrWords reports a table that could be a log or a list of words, and says how to choose.
func (p *parser) askLogOrWords(h *logHeader, id, event int, otherwise string) {
	p.Columns = h.names
	p.fail(h.span, LogOrWords, "this table could be an event log or a list of words. If each row is an event, pass `--case %s --event %s`. If each row is a word, %s",
		quote(h.names[id]), quote(h.names[event]), otherwise)
}

// askIfLog asks for a flag, and reports true, if a table that was not recognised
// as a log may still be one. Otherwise its case ids would be read as words.
func (p *parser) askIfLog(l layout) bool {
	h := p.findLogHeader()
	if h == nil || h.found() == 0 {
		return false
	}
	// With no header that it knows, the table's reader would take case ids such as 0 and 1 for labels.
	if l.err != nil || l.header.End == 0 {
		isData := h.span != l.header && slices.ContainsFunc(h.names, func(name string) bool { return tableLabel(name) != "" })
		namesLogColumn := h.namesCase() || h.event >= 0
		if isData || !namesLogColumn || h.found() == 2 {
			return false
		}
		p.askForColumn(h)
		return true
	}
	if h.span != l.header || l.word >= len(h.names) {
		return false
	}
	if h.event >= 0 && h.event != l.word {
		return p.askIfCasesRepeat(h, l)
	}
	if !h.namesCase() || h.plain[l.word] == wordNames[0] || !p.repeats(h, h.id) {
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

// askIfCasesRepeat is askIfLog for a table that has a column of events beside that of the words.
func (p *parser) askIfCasesRepeat(h *logHeader, l layout) bool {
	id := l.word
	if h.namesCase() {
		id = h.id
	}
	// No flag can choose a column that has no name.
	if h.names[id] == "" || !p.repeats(h, id) {
		return false
	}
	p.askLogOrWords(h, id, h.event, "rename or remove the column "+excerpt(h.names[h.event]))
	return true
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
		isTaken := i == l.word || i == l.label
		hasUnlikelyName := name == "" || name == idName || slices.Contains(timeNames, name)
		switch {
		case isTaken || hasUnlikelyName || hasGap[i]:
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

// choices lists the columns or attributes that a flag could name, for the end of a message.
func choices(names []string) string {
	const shown = 12
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		quoted = append(quoted, excerpt(name))
	}
	if len(names) > shown {
		quoted = append(quoted, fmt.Sprint(len(names)-shown, " more"))
	}
	if len(quoted) == 0 {
		return ""
	}
	return " (there are " + strings.Join(quoted, ", ") + ")"
}
