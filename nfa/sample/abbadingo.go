package sample

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"nfa-lsp/source"
)

var abbadingoLabels = map[string]Label{"1": Positive, "0": Negative, "-1": Query, "−1": Query, "–1": Query, "?": Query}

func abbadingoLabel(label Label) string {
	switch label {
	case Positive:
		return "1"
	case Negative:
		return "0"
	}
	return "-1"
}

func isNumber(text string) bool { return text != "" && strings.TrimLeft(text, "0123456789") == "" }

// cutCount cuts a number such as "2:d/size" into its count and what FlexFringe's attributes add to it.
func cutCount(text string) (count int, attributes string, ok bool) {
	digits, attributes, _ := strings.Cut(text, ":")
	count, _ = strconv.Atoi(digits) // On overflow, Atoi returns the largest int.
	return count, attributes, isNumber(digits)
}

// An abbadingoHeader is the numbers of words and of symbols. The zero value stands for a file that has none.
type abbadingoHeader struct {
	line, wordsSpan, symbolsSpan source.Span
	words, symbols               int
	hasAttributes                bool // the symbols have values attached, as in a:1.5
}

func (p *parser) abbadingoHeader(line source.Span) (abbadingoHeader, bool) {
	wordsSpan, rest := p.field(line)
	symbolsSpan, rest := p.field(rest)
	words, _, hasWords := cutCount(p.at(wordsSpan))
	symbols, attributes, hasSymbols := cutCount(p.at(symbolsSpan))
	if !hasWords || !hasSymbols || rest.Start < rest.End {
		return abbadingoHeader{}, false
	}
	digits, _, _ := strings.Cut(p.at(wordsSpan), ":")
	wordsSpan.End = wordsSpan.Start + len(digits)
	return abbadingoHeader{line, wordsSpan, symbolsSpan, words, symbols, attributes != "" && attributes != "0"}, true
}

func (p *parser) hasAbbadingoHeader() bool {
	_, ok := p.abbadingoHeader(p.firstLine())
	return ok
}

// countFields returns how many parts a span has between blanks.
func (p *parser) countFields(span source.Span) (count int) {
	for range strings.FieldsFuncSeq(p.at(span), isBlank) {
		count++
	}
	return count
}

// isCounted reports whether a span is a length, and then that many symbols.
func (p *parser) isCounted(span source.Span) bool {
	length, word := p.field(span)
	count, _, ok := cutCount(p.at(length))
	return ok && count == p.countFields(word)
}

// isJoined reports whether a span is a length, and then that many characters with no blanks, as in "4 KLVF".
func (p *parser) isJoined(span source.Span) bool {
	length, word := p.field(span)
	count, _, _ := cutCount(p.at(length))
	return count > 1 && count == utf8.RuneCountInString(p.at(word)) && p.countFields(word) == 1
}

// afterLabel returns a line without its first field, which is empty if that field is no label.
func (p *parser) afterLabel(line source.Span) source.Span {
	mark, rest := p.field(line)
	if abbadingoLabels[p.at(mark)] == "" {
		return source.Span{}
	}
	return rest
}

func (p *parser) isAbbadingoLine(line source.Span) bool {
	rest := p.afterLabel(line)
	return p.isCounted(rest) || p.isJoined(rest)
}

// isHeaderlessAbbadingo reports whether most lines are Abbadingo's. If the words need no
// labels, a file with only lines like "1 1 0" is a list of binary words instead.
func (p *parser) isHeaderlessAbbadingo() bool {
	mayBeList := p.options.Unlabelled && strings.Trim(p.text, "01 \t\r\n") == ""
	return !mayBeList && holdsForMost(p.firstLines(), p.isAbbadingoLine)
}

// isPAutomaC reports whether the lines below a header start with their length, and so have no label.
func (p *parser) isPAutomaC() bool {
	if !p.hasAbbadingoHeader() {
		return false
	}
	lines := p.firstLines()[1:]
	// "1 0" is a line of both formats, and "1 a" may be a row of a TSV file or a line that lost its length.
	isDecisive := func(line source.Span) bool { return p.isCounted(line) && p.countFields(line) != 2 }
	isNamed := strings.Contains(strings.ToLower(p.File.Path), "pautomac") && !holdsForMost(lines, p.isAbbadingoLine)
	return holdsForMost(lines, p.isCounted) && (isNamed || slices.ContainsFunc(lines, isDecisive))
}

// readAbbadingoOrTable is for a first line of two numbers, which may also be a row of a TSV file, such as "101 TAB 1".
func (p *parser) readAbbadingoOrTable() {
	p.readLabelledAbbadingo()
	if len(p.Problems) == 0 || p.role() == asSamples || !strings.Contains(p.at(p.firstLine()), "\t") {
		return
	}
	table := newParser(p.File, p.options)
	table.Format = Table
	table.readTable()
	if p.isNamedTable() || !source.HasErrors(table.Problems) {
		*p = *table
	}
}

// readLabelledAbbadingo gives one message if the lines below the header are of another format.
func (p *parser) readLabelledAbbadingo() {
	const maxFaultyLines = 3 // In so short a file, each line gets its own message.
	lines := p.firstLines()[1:]
	lacksLabel := func(line source.Span) bool { return p.afterLabel(line) == source.Span{} }
	if len(lines) > maxFaultyLines && holdsForMost(lines, lacksLabel) {
		p.refuse("Abbadingo by its first line, but most of its other lines do not start with 1 (accept), 0 (reject) or -1 (ask)")
		return
	}
	p.readAbbadingo()
}

func (p *parser) readAbbadingo() {
	lines := p.firstLines()
	header, hasHeader := p.abbadingoHeader(lines[0])
	if hasHeader && isEmptyWord(header, len(lines)-1) {
		p.report(header.line, source.Warning, "header", "this line is taken as the empty word. If it is the header, give it the numbers of words and symbols")
		header = abbadingoHeader{}
	}
	const joinedFields = 3 // the label, the length and the word
	isSpaced := func(line source.Span) bool { return p.countFields(line) > joinedFields }
	isJoined := func(line source.Span) bool { return p.isJoined(p.afterLabel(line)) }
	p.Symbols = Words
	if slices.ContainsFunc(lines, isJoined) && !slices.ContainsFunc(lines, isSpaced) {
		p.Symbols = Chars
	}
	p.readWordLines(header, func(line source.Span) {
		mark, rest := p.field(line)
		if label := abbadingoLabels[p.at(mark)]; label != "" {
			p.readCounted(header, label, mark, rest)
		} else {
			p.fail(mark, "label", "%s is not a label. An Abbadingo line starts with 1 (accept), 0 (reject) or -1 (ask)", excerpt(p.at(mark)))
		}
	})
}

// isEmptyWord reports whether "0 0" or "1 0" is the first word of a file with no header, given how many lines follow.
func isEmptyWord(h abbadingoHeader, following int) bool {
	return h.symbols == 0 && h.words <= 1 && following > h.words
}

// readPAutomaC reads words that were drawn from a language, and so are all positive.
func (p *parser) readPAutomaC() {
	p.Symbols = Words
	header, _ := p.abbadingoHeader(p.firstLine())
	p.readWordLines(header, func(line source.Span) {
		p.readCounted(header, Positive, source.Span{Start: line.Start, End: line.Start}, line)
	})
}

// readWordLines reads the lines of words, and checks them against the header if there is one.
func (p *parser) readWordLines(header abbadingoHeader, readLine func(source.Span)) {
	found := 0
	for line := range p.lines() {
		switch {
		case p.text[line.Start] == '#':
			p.comment(line)
		case line != header.line:
			found++
			if p.isText(line) {
				readLine(line)
			}
		}
	}
	if header.line.End == 0 {
		return
	}
	if header.words != found {
		p.report(header.wordsSpan, source.Warning, "count", "the header announces %s words and the file has %d. All are read", p.at(header.wordsSpan), found).Fixes =
			[]source.Fix{fix("Correct the header", header.wordsSpan, strconv.Itoa(found))}
	}
	if symbols := alphabet(p.Entries); len(symbols) > header.symbols {
		advice := "All are read"
		if slices.ContainsFunc(symbols, func(symbol string) bool { return strings.ContainsAny(symbol, ":/") }) {
			advice = "If what follows : or / is an attribute, declare it in the header, as in `" + strconv.Itoa(header.symbols) + ":d/name`"
		}
		p.report(header.symbolsSpan, source.Warning, "count", "the header announces %d symbols and the file has %d. %s", header.symbols, len(symbols), advice)
	}
}

// readCounted reads a length and its symbols.
func (p *parser) readCounted(header abbadingoHeader, label Label, mark, span source.Span) {
	lengthSpan, word := p.field(span)
	length, _, ok := cutCount(p.at(lengthSpan))
	if !ok {
		p.fail(source.Span{Start: mark.Start, End: span.End}, "syntax", "this line has no length. Put the number of its symbols before them")
		return
	}
	p.symbols = p.symbols[:0]
	for symbol := range strings.FieldsFuncSeq(p.at(word), isBlank) {
		if header.hasAttributes {
			symbol = withoutAttributes(symbol)
		}
		p.symbols = p.Symbols.split(p.symbols, symbol)
	}
	if len(p.symbols) != length && len(p.symbols) <= MaxWordLength {
		p.fail(lengthSpan, "length", "%d symbols announced, %d found", length, len(p.symbols))
		return
	}
	p.add(label, mark, word)
}

// withoutAttributes returns a for a:1.5 and for a:1.5/data.
func withoutAttributes(symbol string) string {
	if i := strings.IndexAny(symbol, ":/"); i > 0 {
		return symbol[:i]
	}
	return symbol
}
