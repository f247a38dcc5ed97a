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

// maxProblemsPerCode is the most problems of one code that a document lists.
const maxProblemsPerCode = 500

// A parser holds what the readers of all formats share.
type parser struct {
	*Document
	text          string
	options       Options
	problemCounts map[string]int // by code
	ignored       source.Problem // what report returns for the problems past maxProblemsPerCode

	listLabel Label // of all words, if the file is a [WordList]
	isFull    bool  // a limit on all words is reached

	plainText string  // see csvText
	layout    *layout // see findLayout

	// These buffers are reused for each word.
	tokens  []token
	symbols []string

	// repeatCandidates, if not nil, are the only entries that checkRepeats must look at.
	repeatCandidates []Entry
}

func newParser(file *source.File, options Options) *parser {
	document := &Document{File: file, Format: Samples, Symbols: cmp.Or(options.Symbols, Chars)}
	document.Classes = options.Classes
	if options.Errors != nil {
		document.Errors = *options.Errors
	}
	return &parser{Document: document, text: file.Text, options: options, listLabel: options.label, problemCounts: map[string]int{}}
}

// report adds a problem. The caller may fill in more of it before the next report.
func (p *parser) report(span source.Span, severity source.Severity, code, format string, args ...any) *source.Problem {
	if p.dropsProblem(code) {
		return &p.ignored
	}
	p.problemCounts[code]++
	p.Problems = append(p.Problems, source.Problem{
		Location: p.Locate(span), Severity: severity, Code: code, Message: fmt.Sprintf(format, args...),
	})
	return &p.Problems[len(p.Problems)-1]
}

// dropsProblem reports whether there are too many problems of a code to list another. If so, it counts that problem.
func (p *parser) dropsProblem(code string) bool {
	if p.problemCounts[code] < maxProblemsPerCode {
		return false
	}
	p.problemCounts[code]++
	return true
}

func (p *parser) fail(span source.Span, code, format string, args ...any) *source.Problem {
	return p.report(span, source.Error, code, format, args...)
}

func (p *parser) finish() *Document {
	for _, problem := range p.Problems {
		p.lineProblems = append(p.lineProblems, problem.Span)
	}
	p.checkWords()
	p.checkConstraints()
	p.checkClasses()
	p.suggestClasses()
	source.Sort(p.Problems)
	for i := range slices.Backward(p.Problems) {
		if last := &p.Problems[i]; p.problemCounts[last.Code] > maxProblemsPerCode {
			last.More = p.problemCounts[last.Code] - maxProblemsPerCode
			last.Message += fmt.Sprintf(" (and %d more of this kind)", last.More)
			delete(p.problemCounts, last.Code)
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
			line := p.trim(p.File.Line(n))
			if line.Start < part.Start || line.Start == line.End {
				continue
			}
			if !yield(line) {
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
			"this is a NUL byte, so the file is binary, or UTF-16 without a byte order mark. Save it as UTF-8")
		return false
	}
	if utf8.ValidString(text) {
		return true
	}
	i := strings.IndexRune(text, utf8.RuneError)
	p.fail(source.Span{Start: span.Start + i, End: span.Start + i + 1}, "charset",
		"byte 0x%02X is not UTF-8. Save the file as UTF-8", text[i])
	return false
}

// add makes an entry of the symbols that were just read.
func (p *parser) add(label Label, mark, word source.Span) {
	if len(p.symbols) > MaxWordLength {
		p.fail(word, "limit", "this word is longer than the limit of %d symbols", MaxWordLength)
		return
	}
	p.totalSymbols += len(p.symbols)
	if p.totalSymbols > MaxSymbols || len(p.Entries) == MaxWords {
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

// isBlank also holds for the byte order mark, which concatenated files have in their middle.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

func (p *parser) trim(span source.Span) source.Span {
	span.End = span.Start + len(strings.TrimRightFunc(p.at(span), isBlank))
	span.Start = span.End - len(strings.TrimLeftFunc(p.at(span), isBlank))
	return span
}

// field splits a span at its first run of blanks. The span must not start with a blank.
func (p *parser) field(span source.Span) (first, rest source.Span) {
	first, text := span, p.at(span)
	if i := strings.IndexFunc(text, isBlank); i >= 0 {
		first.End = span.Start + i
	}
	return first, p.after(first.End, span)
}

// after returns the part of a span from an offset on, without the blanks at its start.
func (p *parser) after(offset int, span source.Span) source.Span {
	return source.Span{Start: span.End - len(strings.TrimLeftFunc(p.text[offset:span.End], isBlank)), End: span.End}
}

// excerpt quotes a user's text for a message.
func excerpt(text string) string {
	const maxShown = 40 // characters
	if utf8.RuneCountInString(text) > maxShown {
		return fmt.Sprintf("%.*q...", maxShown, text)
	}
	return fmt.Sprintf("%q", text)
}
