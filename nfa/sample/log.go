package sample

import (
	"iter"
	"slices"
	"strings"

	"nfa-lsp/source"
)

// A logReader reads a table with a row for each event.
type logReader struct {
	parser *parser
	header *logHeader
	log    *eventLog
	cases  map[string]*logCase

	time, date, label int  // columns, or -1
	isSureOfLabels    bool // the name of the column of labels leaves no doubt

	labels    map[*logCase]string      // the first text of each case in that column
	varying   []source.Span            // the cells that differ from that text
	untimed   map[*logCase]source.Span // the first row of each case that has no time
	hasRepeat bool                     // some case has two events
}

func (p *parser) readLog() {
	h := p.findLogHeader()
	if h.found() < 2 || h.id == h.event {
		p.askForColumn(h)
		return
	}
	if !p.isText(source.Span{End: len(p.text)}) {
		return
	}
	r := newLogReader(p, h)
	for row := range p.rowsBelow(h) {
		r.readRow(row)
	}
	// If no case has two events, "id" may number the rows, and a column such as "trace" may hold the words.
	isVague := p.options.Case == "" && (h.plain[h.id] == idName || h.column(wordNames...) >= 0)
	if isVague && !r.hasRepeat && len(r.cases) > 1 {
		p.askLogOrWords(h, h.id, h.event, "name the column of words `word`")
		return
	}
	r.checkTimes()
	r.applyLabels()
	r.log.finish()
	if r.label >= 0 {
		p.checkLabelMeanings()
	}
}

func newLogReader(p *parser, h *logHeader) *logReader {
	r := &logReader{
		parser: p, header: h, log: p.newEventLog(),
		cases: map[string]*logCase{}, labels: map[*logCase]string{}, untimed: map[*logCase]source.Span{},
	}
	// The columns of the case and the event cannot also be those of the time or the label.
	others := logHeader{plain: slices.Clone(h.plain)}
	others.plain[h.id], others.plain[h.event] = "", ""
	r.time, r.date, r.label = others.column(timeNames...), others.column(dateName), others.column(caseLabelNames...)
	if r.time < 0 {
		r.time = p.columnOfDates(h)
	}
	if r.time >= 0 {
		r.log.timeColumn = h.names[r.time]
	}
	r.isSureOfLabels = r.label >= 0
	if !r.isSureOfLabels {
		r.label = others.column(possibleLabelNames...)
	}
	return r
}

// columnOfDates returns the first column, other than the case and the event, that has a date in every row; or else -1.
func (p *parser) columnOfDates(h *logHeader) int {
	var columns []int
	for i := range h.names {
		if i != h.id && i != h.event {
			columns = append(columns, i)
		}
	}
	readers := make([]timeReader, len(h.names))
	for r := range p.rowsBelow(h) {
		columns = slices.DeleteFunc(columns, func(i int) bool { return !readers[i].readsDate(r.text(i)) })
		if len(columns) == 0 {
			break
		}
	}
	if len(columns) == 0 {
		return -1
	}
	return columns[0]
}

// rowsBelow yields the rows below a header, without comments and without the header of a second file.
func (p *parser) rowsBelow(h *logHeader) iter.Seq[row] {
	return func(yield func(row) bool) {
		for r := range p.rows(h.delimiter) {
			span := r.span()
			isComment := p.text[span.Start] == '#' && (r.filled() <= 1 || strings.HasPrefix(p.at(span), "# "))
			isHeader := span.End <= h.span.End || p.at(span) == p.at(h.span)
			if isHeader || isComment {
				continue
			}
			if !yield(r) {
				return
			}
		}
	}
}

func (r *logReader) readRow(row row) {
	p, h := r.parser, r.header
	name := withoutTextFormula(row.text(h.id))
	switch {
	case row.err != nil:
		p.failOnQuotes(row)
	case row.isWiderThan(len(h.names)):
		p.fail(row.span(), "columns", "this row has too many cells. Put a cell that has %q in quotes", h.delimiter)
	case name == "":
		p.fail(row.span(), "columns", "this row has no case in the column %s. Fill it in, or remove the row", excerpt(h.names[h.id]))
	case row.text(h.event) == "":
		p.fail(row.span(), "columns", "this row has no event in the column %s. Fill it in, or remove the row", excerpt(h.names[h.event]))
	default:
		c := r.caseOf(name, row.cells[h.id].Span)
		r.noteLabel(c, row)
		r.addEvent(c, row)
	}
}

func (r *logReader) caseOf(name string, span source.Span) *logCase {
	if c := r.cases[name]; c != nil {
		r.hasRepeat = true
		return c
	}
	if isScientific(name) {
		r.parser.fail(span, "ambiguous", "%s looks like a number that a spreadsheet has rounded, which merges cases. Format the column as text there", excerpt(name))
	}
	c := r.log.addCase(name, span)
	r.cases[c.name] = c
	return c
}

func (r *logReader) addEvent(c *logCase, row row) {
	time, span := row.text(r.time), row.span()
	if time != "" {
		span = row.cells[r.time].Span
	} else if _, known := r.untimed[c]; r.time >= 0 && !known {
		r.untimed[c] = span
	}
	if isTimeOfDay := strings.Contains(time[:min(len(time), 3)], ":"); isTimeOfDay && row.text(r.date) != "" {
		time = row.text(r.date) + " " + time
	}
	r.log.addEvent(c, withoutTextFormula(row.text(r.header.event)), time, span)
}

// checkTimes refuses the cases in which only some events have a time.
func (r *logReader) checkTimes() {
	for _, c := range r.log.cases {
		if span, has := r.untimed[c]; has && c.timed > 0 {
			r.parser.fail(span, "time", "this event has no time, so its place in case %s is not known. Fill it in, or remove the row", excerpt(c.name))
		}
	}
}

// noteLabel moves a case's entry to the first of its rows that has a label.
func (r *logReader) noteLabel(c *logCase, row row) {
	text := row.text(r.label)
	first, isKnown := r.labels[c]
	switch {
	case text == "" || text == first:
	case !isKnown:
		r.labels[c] = strings.Clone(text)
		c.mark, c.span = row.cells[r.label].Span, row.cells[r.header.id].Span
	case tableLabel(first) == "" && tableLabel(text) != "" && r.isSureOfLabels: // The error is in the first row, and is reported there.
	case tableLabel(text) == "" || tableLabel(text) != tableLabel(first):
		r.varying = append(r.varying, row.cells[r.label].Span)
	}
}

func (r *logReader) applyLabels() {
	p := r.parser
	if r.label < 0 {
		return
	}
	if !r.isSureOfLabels && !r.holdsLabels() {
		r.label = -1
		return
	}
	for _, span := range r.varying {
		message := "an earlier row of this case has another label. Give each case one label, on any or all of its rows"
		if text := strings.Trim(p.at(span), `"`); tableLabel(text) == "" {
			message = noLabel(text)
		}
		p.fail(span, "label", "%s", message)
	}
	for _, c := range r.log.cases {
		text := r.labels[c]
		c.label = tableLabel(text)
		switch {
		case text == "":
			c.label = Query
			if !p.options.Unlabelled {
				p.report(c.span, source.Warning, "unlabelled", "this case has no label, so it is only asked about")
			}
		case c.label == "":
			p.fail(c.mark, "label", "%s", noLabel(text))
		}
	}
}

// holdsLabels reports whether a column such as "result" labels the cases, since it could
// also describe the events. If the column nearly qualifies, a note says why it does not.
func (r *logReader) holdsLabels() bool {
	other := slices.IndexFunc(r.log.cases, func(c *logCase) bool { return r.labels[c] != "" && tableLabel(r.labels[c]) == "" })
	const note = "the column %s is not read as labels, since %s. If it holds them, name it `label`, and give each case 1 or 0"
	name := excerpt(r.header.names[r.label])
	switch isConstant := len(r.varying) == 0; {
	case isConstant && other < 0:
		return len(r.labels) > 0
	case isConstant:
		c := r.log.cases[other]
		r.parser.report(c.mark, source.Info, "label", note, name, excerpt(r.labels[c])+" is not a label")
	case other < 0:
		r.parser.report(r.varying[0], source.Info, "label", note, name, "it changes within this case")
	}
	return false
}
