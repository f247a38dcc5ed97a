package sample

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/text/unicode/norm"

	"nfa-lsp/source"
)

// plainBlanks replaces the blanks that do not break a line, which editors and
// spreadsheets put in. On the screen nobody can tell them from a space.
var plainBlanks = strings.NewReplacer("\u00A0", " ", "\u202F", " ")

// An event is one symbol of a case.
type event struct {
	symbol string
	time   [conventions]instant
}

// A logCase is the events that make one word.
type logCase struct {
	name       string
	label      Label
	mark, span source.Span // the place of its entry
	events     []event
	timed      int // how many of the events have a time
}

// An eventLog collects the cases of a log in CSV or XES.
type eventLog struct {
	parser     *parser
	cases      []*logCase
	symbols    map[string]string // from the names of events, so that each is kept once
	times      timeReader
	timeColumn string // its name, in a table
	hasBadTime bool
}

func (p *parser) newEventLog() *eventLog {
	p.Symbols = Words
	return &eventLog{parser: p, symbols: map[string]string{}}
}

func (l *eventLog) addCase(name string, span source.Span) *logCase {
	c := &logCase{name: strings.Clone(name), span: span, mark: source.Span{Start: span.Start, End: span.Start}}
	l.cases = append(l.cases, c)
	return c
}

// addEvent adds an event, whose time may be empty. Only the first time that cannot be read is reported.
func (l *eventLog) addEvent(c *logCase, name, time string, timeSpan source.Span) {
	symbol, known := l.symbols[name]
	if !known {
		name = strings.Clone(name)
		symbol = norm.NFC.String(plainBlanks.Replace(name))
		l.symbols[name] = symbol
	}
	e := event{symbol: symbol}
	if time != "" && !l.hasBadTime {
		var ok bool
		e.time, ok = l.times.read(time)
		if !ok {
			l.reportBadTime(time, timeSpan)
		}
		c.timed++
	}
	c.events = append(c.events, e)
}

// reportBadTime only warns in XES, whose traces have their events in order by definition.
func (l *eventLog) reportBadTime(time string, span source.Span) {
	l.hasBadTime = true
	severity, next := source.Error, "Write times like 2024-01-31 14:05:00, or as numbers"
	if l.parser.Format == XES {
		severity, next = source.Warning, "All events keep the order of the file"
	}
	l.parser.report(span, severity, "time", "%s is not a time, or not in the same form as those above it. %s", excerpt(time), next)
}

// finish makes an entry of each case. A case with no label of its own is positive.
func (l *eventLog) finish() {
	p := l.parser
	if !l.hasBadTime {
		l.sortEvents()
	}
	slices.SortStableFunc(l.cases, func(a, b *logCase) int { return a.span.Start - b.span.Start })
	p.Entries = make([]Entry, 0, len(l.cases))
	for _, c := range l.cases {
		p.symbols = p.symbols[:0]
		for _, e := range c.events {
			p.symbols = append(p.symbols, e.symbol)
		}
		p.addNamed(c.name, cmp.Or(c.label, p.listLabel, Positive), c.mark, c.span)
	}
}

// sortEvents orders each case whose events all have a time. It stops at the first whose order is in doubt.
func (l *eventLog) sortEvents() {
	p := l.parser
	var moved []*logCase
	for _, c := range l.cases {
		if c.timed < len(c.events) {
			continue
		}
		var orders [][]event
		for convention, isRuledOut := range l.times.ruledOut {
			if !isRuledOut {
				orders = append(orders, inOrder(c.events, convention))
			}
		}
		if !sameSymbols(orders[0], orders[len(orders)-1]) {
			p.fail(c.span, "time", "the order of case %s depends on whether the day or the month comes first, or on what a comma in a number means. "+
				"Write times like 2024-01-31 14:05:00", excerpt(c.name))
			return
		}
		if !sameSymbols(orders[0], c.events) {
			l.warnOfReversedTies(c)
			c.events, moved = orders[0], append(moved, c)
		}
	}
	if len(moved) > 0 {
		times := "their times"
		if l.timeColumn != "" {
			times += " in the column " + excerpt(l.timeColumn)
		}
		p.report(moved[0].span, source.Info, "time", "in %s the events are taken in the order of %s, which is not that of the file", english.Plural(len(moved), "case", ""), times)
	}
}

// warnOfReversedTies warns of the first case that lists its newest event first and has
// two events with the same time. Sorting leaves those two in the wrong order.
func (l *eventLog) warnOfReversedTies(c *logCase) {
	convention := slices.Index(l.times.ruledOut[:], false)
	hasTie := false
	for i, e := range c.events[1:] {
		order := e.time[convention].compare(c.events[i].time[convention])
		if order > 0 {
			return
		}
		if order == 0 && e.symbol != c.events[i].symbol {
			hasTie = true
		}
	}
	if hasTie && l.parser.problemCounts["time"] == 0 {
		l.parser.report(c.span, source.Warning, "time", "case %s has its newest event first, but events with equal times keep the order of the file. "+
			"Save the log with the oldest event first", excerpt(c.name))
	}
}

// inOrder returns the events sorted by time. Those with equal times keep their order.
func inOrder(events []event, convention int) []event {
	byTime := func(a, b event) int { return a.time[convention].compare(b.time[convention]) }
	if !slices.IsSortedFunc(events, byTime) {
		events = slices.Clone(events)
		slices.SortStableFunc(events, byTime)
	}
	return events
}

func sameSymbols(a, b []event) bool {
	return slices.EqualFunc(a, b, func(x, y event) bool { return x.symbol == y.symbol })
}
