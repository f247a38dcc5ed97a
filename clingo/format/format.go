// Package format lays out clingo programs in the style of Potassco's encodings.
// It changes only the white space between tokens and comments, and keeps the
// line breaks that the writer chose.
package format

import (
	"strings"
	"unicode/utf8"

	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

const (
	indentStep = 4
	// maxIndent keeps deep nesting from making the output quadratic.
	maxIndent = 80
)

// Edits returns the changes that format a file: none if it has syntax errors.
func Edits(file *syntax.File) []source.Edit {
	root := file.Root()
	if len(file.Problems) > 0 || root.Child(0).Kind() == syntax.Aspif {
		return nil
	}
	tokens := file.Tokens(root.Span())
	p := layOut(file, tokens, nil)
	// Only a first pass shows how wide the heads become.
	if columns := alignedColumns(p.arrows); len(columns) > 0 {
		p = layOut(file, tokens, columns)
	}
	return p.edits
}

func layOut(file *syntax.File, tokens []syntax.Token, columns map[int]int) *printer {
	root := file.Root()
	p := &printer{file: file, tokens: tokens, comments: file.Comments, newline: "\n", columns: columns}
	if strings.HasPrefix(file.Text[file.Line(0).End:], "\r\n") {
		p.newline = "\r\n"
	}
	for i := range root.Len() {
		// Only facts may share a line.
		p.breakNext = i > 0 && (!root.Child(i-1).IsFact() || !root.Child(i).IsFact())
		p.startNext, p.levels = true, append(p.levels[:0], level{indent: indentStep})
		p.statement = i
		p.node(root.Child(i), root)
	}
	p.breakNext, p.startNext = false, true
	p.commentsBefore(len(file.Text))
	if p.done > 0 {
		p.setGap(len(file.Text), p.newline)
	} else {
		p.setGap(len(file.Text), "")
	}
	return p
}

// Text returns a file formatted, or as it is if it has syntax errors.
func Text(file *syntax.File) string { return source.Apply(file.Text, Edits(file)) }

// A printer goes through the tokens and comments, and settles the gap before each.
type printer struct {
	file      *syntax.File
	tokens    []syntax.Token // those still to come
	comments  []source.Span  // likewise
	newline   string
	edits     []source.Edit
	columns   map[int]int // by offset, where a ":-" has to stand
	arrows    []arrow
	statement int // the index of the current one

	done       int     // the end of the last token or comment
	last       spacing // of the last token
	wasComment bool
	column     int // where the output stands
	lineIndent int
	breakNext  bool // the next token must not follow another on its line
	startNext  bool // the next token starts a statement
	levels     []level
	// A comment that continues a trailing one stays below it.
	trailing struct{ was, is int }
}

// A level is an open bracket, body or condition. Lines that continue it line up
// with its first token, or are indented by one step if that starts a line.
type level struct {
	indent  int
	outer   int  // the indent of the line that opened it
	pending bool // its first token is still to come
}

func (p *printer) node(n, parent syntax.Node) {
	depth := len(p.levels)
	for child := range n.Children() {
		p.tokensBefore(child.Span().Start, n, parent)
		p.node(child, n)
	}
	p.tokensBefore(n.Span().End, n, parent)
	if n.Kind() == syntax.Condition {
		p.levels = p.levels[:depth]
	}
}

func (p *printer) tokensBefore(offset int, owner, parent syntax.Node) {
	for len(p.tokens) > 0 && p.tokens[0].Start < offset {
		token := p.tokens[0]
		p.tokens = p.tokens[1:]
		p.commentsBefore(token.Start)
		p.token(token, p.spacing(token, owner, parent), owner)
	}
}

func (p *printer) token(token syntax.Token, spacing spacing, owner syntax.Node) {
	top := &p.levels[len(p.levels)-1]
	indent := p.indent()
	if token.Kind == syntax.CloseParen || token.Kind == syntax.CloseBrace || token.Kind == syntax.CloseBracket {
		indent = top.outer
		p.levels = p.levels[:len(p.levels)-1]
	}
	breaks := p.lineBreaks(token.Start)
	if p.breakNext && !p.wasComment {
		breaks = max(breaks, 1)
	}
	startsLine, column := breaks > 0 || p.done == 0, p.columns[token.Start]
	switch {
	case startsLine:
		p.startLine(token.Start, breaks, max(indent, column))
	case p.wasComment || p.startNext || spaced(p.last, spacing):
		p.pad(token.Start, max(1, column-p.column))
	default:
		p.pad(token.Start, 0)
	}
	if token.Kind == syntax.If {
		p.noteArrow(token, owner)
	}
	// A body is indented from its rule, and not from the last line of a long head.
	outer := p.lineIndent
	if len(p.levels) == 1 && !startsLine && (token.Kind == syntax.If || token.Kind == syntax.Colon) {
		outer = 0
	}
	if top.pending {
		top.indent, top.pending = min(p.column, maxIndent), false
	}
	p.advance(token.Span)
	p.last, p.wasComment, p.breakNext, p.startNext = spacing, false, false, false
	switch token.Kind {
	case syntax.OpenParen, syntax.OpenBrace, syntax.OpenBracket, syntax.If, syntax.WeakIf, syntax.Colon:
		if token.Kind != syntax.Colon || owner.Kind() != syntax.Theory && owner.Kind() != syntax.Element {
			p.levels = append(p.levels, level{min(outer+indentStep, maxIndent), outer, true})
		}
	case syntax.Dot:
		p.levels = p.levels[:1]
	}
}

func (p *printer) indent() int {
	if p.startNext {
		return 0
	}
	return p.levels[len(p.levels)-1].indent
}

func (p *printer) commentsBefore(offset int) {
	for len(p.comments) > 0 && p.comments[0].Start < offset {
		comment := p.comments[0]
		p.comments = p.comments[1:]
		switch breaks := p.lineBreaks(comment.Start); {
		case breaks == 1 && p.wasComment && p.trailing.was > 0 && p.columnOf(comment.Start) == p.trailing.was:
			p.startLine(comment.Start, 1, p.trailing.is)
		case breaks > 0 || p.done == 0:
			p.startLine(comment.Start, breaks, p.indent())
			p.trailing.was = 0
		default:
			p.trail(comment)
		}
		p.advance(comment)
		p.wasComment = true
	}
}

// trail places a comment after code. One that was set apart keeps its column,
// so that a table of comments stays one.
func (p *printer) trail(comment source.Span) {
	width, column := 1, p.columnOf(comment.Start)
	if comment.Start-p.done > 1 {
		width = max(1, column-p.column)
	}
	p.pad(comment.Start, width)
	p.trailing.was, p.trailing.is = column, p.column
}

// columnOf returns the column of an offset in the input, or 0 far along a line.
func (p *printer) columnOf(offset int) int {
	const longLine = 1000
	start := p.file.Line(p.file.LineAt(offset)).Start
	if offset-start > longLine {
		return 0
	}
	return utf8.RuneCountInString(p.file.Text[start:offset])
}

// lineBreaks counts those before an offset, and allows one blank line.
func (p *printer) lineBreaks(offset int) int {
	gap := p.file.Text[p.done:offset]
	if len(gap) == 0 || p.done == 0 {
		return 0
	}
	if n := strings.Count(gap, "\n"); n > 0 {
		return min(n, 2)
	}
	return min(strings.Count(gap, "\r"), 2)
}

func (p *printer) startLine(offset, breaks, indent int) {
	p.setGap(offset, strings.Repeat(p.newline, breaks)+strings.Repeat(" ", indent))
	p.column, p.lineIndent = indent, indent
}

func (p *printer) pad(offset, width int) {
	p.setGap(offset, strings.Repeat(" ", width))
	p.column += width
}

func (p *printer) setGap(offset int, gap string) {
	if p.file.Text[p.done:offset] != gap {
		p.edits = append(p.edits, source.Edit{Span: source.Span{Start: p.done, End: offset}, Text: gap})
	}
}

func (p *printer) advance(span source.Span) {
	text := p.file.Text[span.Start:span.End]
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		text, p.column = text[i+1:], 0
	}
	p.column += utf8.RuneCountInString(text)
	p.done = span.End
}
