package sample

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"nfa-lsp/nfa"
	"nfa-lsp/source"
)

// maxAlike is the most problems of one code that a document lists.
const maxAlike = 500

// A parser holds what the readers of all formats share.
type parser struct {
	*Document
	text    string
	options Options
	counts  map[string]int // of problems, by code
	ignored source.Problem // stands in for the problems past maxAlike

	given  Label // of all words, if the file is a [WordList]
	isFull bool  // a limit on all words is reached

	plainText string  // see csvText
	layout    *layout // see findLayout

	// These serve one word after another.
	pieces  []piece
	symbols []string

	// suspects, if not nil, are the only entries that may be repeats.
	suspects []Entry
}

func newParser(file *source.File, options Options) *parser {
	document := &Document{File: file, Format: Samples, Symbols: cmp.Or(options.Symbols, Chars)}
	document.Classes = options.Classes
	if options.Errors != nil {
		document.Errors = *options.Errors
	}
	return &parser{Document: document, text: file.Text, options: options, given: options.label, counts: map[string]int{}}
}

// report adds a problem. The caller may fill in more of it before the next report.
func (p *parser) report(span source.Span, severity source.Severity, code, format string, args ...any) *source.Problem {
	if p.skips(code) {
		return &p.ignored
	}
	p.counts[code]++
	p.Problems = append(p.Problems, source.Problem{
		Location: p.Locate(span), Severity: severity, Code: code, Message: fmt.Sprintf(format, args...),
	})
	return &p.Problems[len(p.Problems)-1]
}

// skips counts a problem and reports true if there are too many of its code to list it.
func (p *parser) skips(code string) bool {
	if p.counts[code] < maxAlike {
		return false
	}
	p.counts[code]++
	return true
}

func (p *parser) fail(span source.Span, code, format string, args ...any) *source.Problem {
	return p.report(span, source.Error, code, format, args...)
}

func (p *parser) finish() *Document {
	for _, problem := range p.Problems {
		p.faults = append(p.faults, problem.Span)
	}
	p.checkWords()
	p.checkConstraints()
	p.checkClasses()
	p.suggestClasses()
	source.Sort(p.Problems)
	for i := range slices.Backward(p.Problems) {
		if last := &p.Problems[i]; p.counts[last.Code] > maxAlike {
			last.More = p.counts[last.Code] - maxAlike
			last.Message += fmt.Sprintf(" (and %d more of this kind)", last.More)
			delete(p.counts, last.Code)
		}
	}
	return p.Document
}

// hasTooManyLines refuses a file whose lines would take many times its size in memory.
func (p *parser) hasTooManyLines(limit int) bool {
	if len(p.text) <= limit || strings.Count(p.text, "\n")+strings.Count(p.text, "\r")-strings.Count(p.text, "\r\n") <= limit {
		return false
	}
	p.fail(source.Span{}, "limit", "this file is longer than the limit of %d lines", limit)
	return true
}

func (p *parser) hasTooLongALine() bool {
	if len(p.text) <= MaxLineSize {
		return false
	}
	for line := range p.lines() {
		if line.End-line.Start > MaxLineSize {
			p.fail(source.Span{Start: line.Start, End: line.Start}, "limit", "this line is longer than the limit of %d MiB", MaxLineSize>>20)
			return true
		}
	}
	return false
}

// start returns the place for a problem of the whole file.
func (p *parser) start() source.Span {
	return p.File.Line(0)
}

// lines yields each line that is not blank, without the blanks around it.
func (p *parser) lines() iter.Seq[source.Span] { return p.linesIn(source.Span{End: len(p.text)}) }

// linesIn is lines for a part of the text.
func (p *parser) linesIn(part source.Span) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for n := p.File.LineAt(part.Start); n < p.File.Lines() && p.File.Line(n).Start < part.End; n++ {
			if line := p.trim(p.File.Line(n)); part.Start <= line.Start && line.Start < line.End && !yield(line) {
				return
			}
		}
	}
}

// firstLine returns the first line that is neither blank nor a comment.
func (p *parser) firstLine() source.Span {
	for line := range p.lines() {
		if p.text[line.Start] != '#' {
			return line
		}
	}
	return source.Span{}
}

// where names the line of a span for a message.
func (p *parser) where(span source.Span) string {
	location := p.Locate(span)
	if len(p.parts) > 1 {
		return fmt.Sprintf("line %d of %s", location.Line(), location.File.Path)
	}
	return fmt.Sprintf("line %d", location.Line())
}

// isText reports whether a span is UTF-8 without NUL, and says why if it is not.
func (p *parser) isText(span source.Span) bool {
	text := p.at(span)
	if i := strings.IndexByte(text, 0); i >= 0 {
		p.fail(source.Span{Start: span.Start + i, End: span.Start + i + 1}, "charset",
			"NUL byte: this file is binary, or UTF-16 without a byte order mark; save it as UTF-8")
		return false
	}
	if utf8.ValidString(text) {
		return true
	}
	i := strings.IndexRune(text, utf8.RuneError)
	p.fail(source.Span{Start: span.Start + i, End: span.Start + i + 1}, "charset",
		"byte 0x%02X is not UTF-8; save the file as UTF-8", text[i])
	return false
}

// add makes an entry of the symbols that were just read.
func (p *parser) add(label Label, mark, word source.Span) {
	if len(p.symbols) > MaxWordLength {
		p.fail(word, "limit", "this word is longer than the limit of %d symbols", MaxWordLength)
		return
	}
	p.total += len(p.symbols)
	if p.total > MaxSymbols || len(p.Entries) == MaxWords {
		if !p.isFull {
			p.fail(word, "limit", "from this word on, the sample is past the limit of %d symbols or %d words in all", MaxSymbols, MaxWords)
		}
		p.isFull = true
		return
	}
	if p.Entries == nil {
		p.Entries = make([]Entry, 0, min(p.File.Lines(), MaxWords))
	}
	p.Entries = append(p.Entries, Entry{Label: label, Word: nfa.NewWord(p.symbols...), MarkSpan: mark, WordSpan: word})
}

// addNamed is add for the formats in which each word has a name.
func (p *parser) addNamed(name string, label Label, mark, word source.Span) {
	p.add(label, mark, word)
	if len(p.Names) < len(p.Entries) {
		p.Names = append(p.Names, name)
	}
}

func (p *parser) at(span source.Span) string { return p.text[span.Start:span.End] }

// isBlank also holds for the byte order mark, which joined files have in their middle.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

func (p *parser) trim(span source.Span) source.Span {
	span.End = span.Start + len(strings.TrimRightFunc(p.at(span), isBlank))
	span.Start = span.End - len(strings.TrimLeftFunc(p.at(span), isBlank))
	return span
}

// field cuts a span that starts with no blank at its first blanks.
func (p *parser) field(span source.Span) (first, rest source.Span) {
	first, text := span, p.at(span)
	if i := strings.IndexFunc(text, isBlank); i >= 0 {
		first.End = span.Start + i
	}
	return first, p.after(first.End, span)
}

// after returns the part of a span from the first character at or after an offset that is no blank.
func (p *parser) after(offset int, span source.Span) source.Span {
	return source.Span{Start: span.End - len(strings.TrimLeftFunc(p.text[offset:span.End], isBlank)), End: span.End}
}

// excerpt quotes a user's text for a message.
func excerpt(text string) string {
	if utf8.RuneCountInString(text) > 40 {
		return fmt.Sprintf("%.40q...", text)
	}
	return fmt.Sprintf("%q", text)
}
