package sample

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"nfa-lsp/source"
)

func (p *parser) isNamedTable() bool { return p.isNamed(".csv", ".tsv") }

// isTable takes a list for a table only if both its name and a header say so, since "ab,1" may be one of its words.
func (p *parser) isTable() bool {
	if p.listLabel != "" {
		return p.isNamedTable() && p.findLayout().header.End > 0
	}
	if p.isNamedTable() {
		return true
	}
	l := p.findLayout()
	return l.score > 0 && l.label >= 0
}

func (p *parser) readTable() {
	for line := range p.lines() {
		if !p.isText(line) {
			return
		}
	}
	l := p.findLayout()
	if p.askIfLog(l) {
		return
	}
	if l.err != nil && l.score == 0 && p.options.Unlabelled {
		l = layout{delimiter: ',', label: -1, width: 1}
	} else if l.err != nil {
		p.fail(p.firstLine(), "columns", "%v", l.err)
		return
	}
	var first row // the first row, if no row is known to be the header
	for r := range p.rows(l.delimiter) {
		switch span := r.span(); {
		case span.End <= l.header.End || p.isTableComment(r, l):
			p.comment(span)
		case p.at(span) == p.at(l.header) && l.label >= 0 && tableLabel(r.text(l.label)) == "": // the header of a second file
			p.comment(span)
		case r.err != nil:
			p.failOnQuotes(r)
		case l.header.End == 0 && first.cells == nil:
			first.cells = slices.Clone(r.cells)
		default:
			p.readRow(r, l)
		}
	}
	if first.cells != nil {
		p.readFirstRow(first, l)
	}
	if len(p.Entries) > 2 && !slices.ContainsFunc(p.Entries, func(e Entry) bool { return e.WordSpan.Start < e.WordSpan.End }) {
		p.fail(p.Entries[0].Span(), "columns", "the column of words is empty in every row")
	}
	p.checkLabelMeanings()
	p.checkHeader(l)
}

// isTableComment reports whether a row with no label starts with #, or is the line that tells Excel the delimiter.
func (p *parser) isTableComment(r row, l layout) bool {
	text, label := p.at(r.span()), r.text(l.label)
	switch {
	case text == "sep="+string(l.delimiter):
		return true
	case strings.HasPrefix(text, "# ") && tableLabel(label) == "":
		return true
	}
	return strings.HasPrefix(text, "#") && l.label >= 0 && r.filled() == 1
}

// readFirstRow decides, with all other rows read, whether the first is a header
// with names that we do not know. It is if it looks unlike the other rows.
func (p *parser) readFirstRow(r row, l layout) {
	label := r.text(l.label)
	if p.mayNameLabels(label) && (tableLabel(label) != "" || p.hasNewSymbol(r.text(l.word))) {
		p.comment(r.span())
		p.report(r.span(), source.Warning, "header", "this row is taken as the header. To leave no doubt, name the columns `word` and `label`")
		return
	}
	n := len(p.Entries)
	p.readRow(r, l)
	if len(p.Entries) > n {
		p.Entries = slices.Insert(p.Entries[:n], 0, p.Entries[n])
	}
}

// mayNameLabels reports whether a text in the first row could be the name of the column of labels.
func (p *parser) mayNameLabels(text string) bool {
	if len(p.Entries) == 0 || !strings.ContainsFunc(text, unicode.IsLetter) {
		return false
	}
	// A label such as "accept", or the y of "x,y", is a name if no other row has it or its opposite.
	label := plainLabel(text)
	isUsualName := label == "y" || slices.Contains(labelNames, label)
	for _, pair := range labelPairs {
		if !slices.Contains(pair[:], label) {
			continue
		}
		if !isUsualName || p.findLabel(pair[0]) >= 0 || p.findLabel(pair[1]) >= 0 {
			return false
		}
	}
	return true
}

func (p *parser) hasNewSymbol(text string) bool {
	known := alphabet(p.Entries)
	return slices.ContainsFunc(p.Symbols.split(nil, text), func(symbol string) bool { return !slices.Contains(known, symbol) })
}

// findLabel returns the index of the first entry whose label is spelled so, or -1.
func (p *parser) findLabel(plain string) int {
	return slices.IndexFunc(p.Entries, func(e Entry) bool { return plainLabel(strings.Trim(p.at(e.MarkSpan), `"`)) == plain })
}

func (p *parser) readRow(r row, l layout) {
	label, text := tableLabel(r.text(l.label)), r.text(l.word)
	switch {
	case len(r.cells) <= max(l.word, l.label):
		p.fail(r.span(), "columns", "this row has too few cells for a word and a label")
	case r.isWiderThan(l.width):
		p.fail(r.span(), "columns", "this row has too many cells. Put a word that has %q in quotes", l.delimiter)
	case l.label < 0:
		word := r.cells[l.word].Span
		p.addText(cmp.Or(p.listLabel, Query), source.Span{Start: word.Start, End: word.Start}, word, text)
	case label == "" && r.text(l.label) != "":
		p.fail(r.cells[l.label].Span, "label", "%s. If this row is the header, name the columns `word` and `label`", noLabel(r.text(l.label)))
	default:
		if label == "" {
			label = Query
			if !p.options.Unlabelled {
				p.report(r.span(), source.Warning, "unlabelled", "this word has no label, so it is only asked about")
			}
		}
		if isScientific(text) {
			p.report(r.cells[l.word].Span, source.Warning, "ambiguous", "%s looks like digits that a spreadsheet has rounded. Format the column as text there", excerpt(text))
		}
		p.addText(label, r.cells[l.label].Span, r.cells[l.word].Span, withoutTextFormula(text))
	}
}

// isScientific reports whether text is like 1.01E+11.
func isScientific(text string) bool {
	mantissa, exponent, found := strings.Cut(text, "E+")
	return found && isNumber(exponent) && len(mantissa) > 2 && isNumber(mantissa[2:])
}

// withoutTextFormula undoes ="007", which keeps a spreadsheet from dropping zeros.
func withoutTextFormula(text string) string {
	if len(text) > 3 && strings.HasPrefix(text, `="`) && strings.HasSuffix(text, `"`) && isNumber(text[2:len(text)-1]) {
		return text[2 : len(text)-1]
	}
	return text
}

// checkLabelMeanings finds labels whose meaning depends on the others.
func (p *parser) checkLabelMeanings() {
	if minusOne := p.findLabel("-1"); minusOne >= 0 && p.findLabel("0") >= 0 {
		p.fail(p.Entries[minusOne].MarkSpan, "label", "beside the label 0, -1 could mean reject or unknown. Write 0 or ?")
	}
	if dash := p.findLabel("-"); dash >= 0 && p.findLabel("0") >= 0 && p.findLabel("+") < 0 {
		p.fail(p.Entries[dash].MarkSpan, "label", "beside the label 0, a dash could mean reject or no value. Write 0 or ?, or remove the row")
	}
}

// checkHeader warns of a header that could be a row of words.
func (p *parser) checkHeader(l layout) {
	for name := range strings.FieldsFuncSeq(p.at(l.header), func(r rune) bool { return r == l.delimiter }) {
		name = strings.Trim(name, `" `)
		if tableLabel(name) != "" && p.findLabel(plainLabel(name)) >= 0 {
			p.report(l.header, source.Warning, "header", "this row is taken as the header, though %s is also a label below. If it is a word, put `word` and `label` above it", excerpt(name))
		}
	}
}
