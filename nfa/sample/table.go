package sample

import (
	"slices"
	"strings"

	"nfa-lsp/source"
)

func (p *parser) readTable() {
	p.Format = Table
	for line := range p.lines() {
		if !p.isText(line) {
			return
		}
	}
	l := p.findLayout()
	if l.err != nil && l.score == 0 && p.options.Unlabelled {
		l = layout{delimiter: ',', label: -1, width: 1}
	} else if l.err != nil {
		p.fail(p.firstLine(), "columns", "%v", l.err)
		return
	}
	var header source.Span
	for r := range p.rows(l.delimiter) {
		span := r.span()
		switch unlabelled := tableLabel(r.text(l.label)) == ""; {
		case span.Start < l.header.Start || span == l.header:
			p.comment(span)
		case unlabelled && strings.HasPrefix(p.at(span), "#") && (l.label >= 0 || strings.HasPrefix(p.at(span), "# ")):
			p.comment(span)
		case unlabelled && (p.at(span) == p.at(l.header) || p.at(span) == "sep="+string(l.delimiter)):
			p.comment(span)
		case r.err != nil:
			p.fail(span, "syntax", `%v; a cell that has a quote is put in quotes, with that quote doubled: "a""b"`, r.err)
		case unlabelled && len(p.Entries) == 0 && l.header.End == 0 && header.End == 0 && r.text(l.label) != "":
			header = span
			p.report(span, source.Warning, "header", "%s is no label, so this row is taken as the header; `word` and `label` are names that leave no doubt", excerpt(r.text(l.label)))
		default:
			p.readRow(r, l)
		}
	}
	p.checkLabelSpellings(l)
}

func (p *parser) readRow(r row, l layout) {
	label, text := tableLabel(r.text(l.label)), r.text(l.word)
	switch {
	case len(r.cells) <= max(l.word, l.label):
		p.fail(r.span(), "columns", "this row has too few cells for a word and a label")
	case slices.ContainsFunc(r.cells[min(l.width, len(r.cells)):], func(c cell) bool { return c.text != "" }):
		p.fail(r.span(), "columns", "this row has too many cells; put a word that has %q in quotes", l.delimiter)
	case l.label < 0:
		word := r.cells[l.word].Span
		p.addText(Query, source.Span{Start: word.Start, End: word.Start}, word, text)
	case label == "" && r.text(l.label) != "":
		p.fail(r.cells[l.label].Span, "label", "%s is no label; write 1/0, +/-, true/false, yes/no or accept/reject, or ? to ask", excerpt(r.text(l.label)))
	default:
		if label == "" {
			label = Query
			if !p.options.Unlabelled {
				p.report(r.span(), source.Warning, "unlabelled", "this word has no label, so it is only asked about")
			}
		}
		if isScientific(text) {
			p.report(r.cells[l.word].Span, source.Warning, "ambiguous", "%s looks like digits that a spreadsheet has rounded; format the column as text there", excerpt(text))
		}
		p.addText(label, r.cells[l.label].Span, r.cells[l.word].Span, withoutTextGuard(text))
	}
}

// isScientific reports whether text is like 1.01E+11.
func isScientific(text string) bool {
	mantissa, exponent, found := strings.Cut(text, "E+")
	return found && isNumber(exponent) && len(mantissa) > 2 && isNumber(mantissa[2:])
}

// withoutTextGuard undoes ="007", which keeps a spreadsheet from dropping zeros.
func withoutTextGuard(text string) string {
	if len(text) > 3 && strings.HasPrefix(text, `="`) && strings.HasSuffix(text, `"`) && isNumber(text[2:len(text)-1]) {
		return text[2 : len(text)-1]
	}
	return text
}

// checkLabelSpellings finds labels whose meaning depends on the others.
func (p *parser) checkLabelSpellings(l layout) {
	first := func(spelled func(string) bool) int {
		return slices.IndexFunc(p.Entries, func(e Entry) bool { return spelled(strings.Trim(p.at(e.MarkSpan), `"`)) })
	}
	if minusOne := first(isMinusOne); minusOne >= 0 && first(func(text string) bool { return strings.HasPrefix(text, "0") }) >= 0 {
		p.fail(p.Entries[minusOne].MarkSpan, "label", "beside the label 0, -1 could mean reject or unknown; write 0 or ?")
	}
	for name := range strings.FieldsFuncSeq(p.at(l.header), func(r rune) bool { return r == l.delimiter }) {
		name = strings.Trim(name, `" `)
		if tableLabel(name) != "" && first(func(text string) bool { return strings.EqualFold(text, name) }) >= 0 {
			p.report(l.header, source.Warning, "header", "this row is taken as the header, though %s is also a label below; if it is a word, put `word` and `label` above it", excerpt(name))
		}
	}
}
