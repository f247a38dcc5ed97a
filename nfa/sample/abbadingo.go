package sample

import (
	"strconv"
	"strings"

	"nfa-lsp/source"
)

// isAbbadingoHeader reports whether a line is two numbers. Some tools write
// attributes after the second, as in "2:0".
func (p *parser) isAbbadingoHeader(line source.Span) bool {
	words, rest := p.field(line)
	alphabet, rest := p.field(rest)
	size, _, _ := strings.Cut(p.at(alphabet), ":")
	return isNumber(p.at(words)) && isNumber(size) && rest.Start == rest.End
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func (p *parser) readAbbadingo() {
	p.Format, p.Symbols = Abbadingo, Words
	var announced source.Span
	found := 0
	for line := range p.lines() {
		switch {
		case p.text[line.Start] == '#':
			p.comment(line)
		case announced.End == 0:
			announced, _ = p.field(line)
		default:
			if found++; p.isText(line) {
				p.readAbbadingoLine(line)
			}
		}
	}
	if n, _ := strconv.Atoi(p.at(announced)); n != found {
		p.report(announced, source.Warning, "count", "the header announces %s words and the file has %d; all are read", p.at(announced), found).Fixes =
			[]source.Fix{fix("Correct the header", announced, strconv.Itoa(found))}
	}
}

func abbadingoLabel(label Label) string {
	switch label {
	case Positive:
		return "1"
	case Negative:
		return "0"
	}
	return "-1"
}

func (p *parser) readAbbadingoLine(line source.Span) {
	mark, rest := p.field(line)
	var label Label
	switch p.at(mark) {
	case "1":
		label = Positive
	case "0":
		label = Negative
	case "-1", "−1", "–1", "?":
		label = Query
	default:
		p.fail(mark, "label", "the label is %s; an Abbadingo line starts with 1 (accept), 0 (reject) or -1 (ask)", excerpt(p.at(mark)))
		return
	}
	lengthSpan, word := p.field(rest)
	length, err := strconv.Atoi(p.at(lengthSpan))
	if err != nil {
		p.fail(line, "syntax", "an Abbadingo line is LABEL LENGTH SYMBOL..., and this one has no length")
		return
	}
	p.symbols = p.symbols[:0]
	for rest := word; rest.Start < rest.End && len(p.symbols) <= MaxWordLength; {
		var symbol source.Span
		symbol, rest = p.field(rest)
		p.symbols = Words.split(p.symbols, p.at(symbol))
	}
	if len(p.symbols) != length && len(p.symbols) <= MaxWordLength {
		p.fail(lengthSpan, "length", "%d symbols announced, %d found", length, len(p.symbols))
		return
	}
	p.add(label, mark, word)
}
