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
	// maxLineBreaks in a row leave one blank line.
	maxLineBreaks = 2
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
	if columns := alignedColumns(p.necks); len(columns) > 0 {
		p = layOut(file, tokens, columns)
	}
	return p.edits
}

// layOut goes once through a file. columns says by offset where a ":-" has to stand.
func layOut(file *syntax.File, tokens []syntax.Token, columns map[int]int) *printer {
	root := file.Root()
	p := &printer{file: file, tokens: tokens, comments: file.Comments, newline: newlineOf(file.Text), columns: columns}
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

// newlineOf returns the line break to use: that of the first line which is not
// empty. Empty lines at the start are removed, so they must not decide.
func newlineOf(text string) string {
	first, _, found := strings.Cut(strings.TrimLeft(text, syntax.ByteOrderMark+" \t\r\n"), "\n")
	if found && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// Text returns a file formatted, or as it is if it has syntax errors.
func Text(file *syntax.File) string { return source.Apply(file.Text, Edits(file)) }

// A printer goes through the tokens and comments, and decides the white space before each.
type printer struct {
	file      *syntax.File
	tokens    []syntax.Token // those still to come
	comments  []source.Span  // likewise
	newline   string
	edits     []source.Edit
	columns   map[int]int // by offset, where a ":-" has to stand
	necks     []neck
	statement int // the index of the current one

	done       int     // the end of the last token or comment
	last       spacing // of the last token
	wasComment bool
	column     int // where the output stands
	lineIndent int
	breakNext  bool // the next token must not follow another on its line
	startNext  bool // the next token starts a statement
	levels     []level
	// The columns of the last comment after code. A comment that continues it stays below it.
	trailing struct{ input, output int }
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
	case p.wasComment || p.startNext || needsBlank(p.last, spacing):
		p.pad(token.Start, max(1, column-p.column))
	default:
		p.pad(token.Start, 0)
	}
	if token.Kind == syntax.If {
		p.recordNeck(token, owner)
	}
	// A body is indented from its rule, and not from the last line of a long head.
	outer := p.lineIndent
	startsBody := len(p.levels) == 1 && (token.Kind == syntax.If || token.Kind == syntax.Colon)
	if startsBody && !startsLine {
		outer = 0
	}
	if top.pending {
		top.indent, top.pending = min(p.column, maxIndent), false
	}
	p.advance(token.Span)
	p.last, p.wasComment, p.breakNext, p.startNext = spacing, false, false, false
	if opensLevel(token, owner) {
		p.levels = append(p.levels, level{indent: min(outer+indentStep, maxIndent), outer: outer, pending: true})
	}
	if token.Kind == syntax.Dot {
		p.levels = p.levels[:1]
	}
}

func opensLevel(token syntax.Token, owner syntax.Node) bool {
	switch token.Kind {
	case syntax.OpenParen, syntax.OpenBrace, syntax.OpenBracket, syntax.If, syntax.WeakIf:
		return true
	case syntax.Colon:
		// The colons in a theory's definition, and the first one in "terms : atom : condition", start no list.
		return owner.Kind() != syntax.Theory && owner.Kind() != syntax.Element
	}
	return false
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
		breaks := p.lineBreaks(comment.Start)
		followsTrailing := breaks == 1 && p.wasComment && p.trailing.input > 0
		switch {
		case followsTrailing && p.columnOf(comment.Start) == p.trailing.input:
			p.startLine(comment.Start, 1, p.trailing.output)
		case breaks > 0 || p.done == 0:
			p.startLine(comment.Start, breaks, p.indent())
			p.trailing.input = 0
		default:
			p.placeTrailing(comment)
		}
		p.advance(comment)
		p.wasComment = true
	}
}

// placeTrailing places a comment after code. One with several blanks before it
// keeps its column, so that aligned comments stay aligned.
func (p *printer) placeTrailing(comment source.Span) {
	width, column := 1, p.columnOf(comment.Start)
	if comment.Start-p.done > 1 {
		width = max(1, column-p.column)
	}
	p.pad(comment.Start, width)
	p.trailing.input, p.trailing.output = column, p.column
}

// columnOf returns the column of an offset in the input. Far along a line it
// returns 0, since counting there for every token would take quadratic time.
func (p *printer) columnOf(offset int) int {
	const longLine = 1000
	start := p.file.Line(p.file.LineAt(offset)).Start
	if offset-start > longLine {
		return 0
	}
	return utf8.RuneCountInString(p.file.Text[start:offset])
}

// lineBreaks returns how many line breaks to keep in the gap before an offset.
func (p *printer) lineBreaks(offset int) int {
	gap := p.file.Text[p.done:offset]
	if len(gap) == 0 || p.done == 0 {
		return 0
	}
	if n := strings.Count(gap, "\n"); n > 0 {
		return min(n, maxLineBreaks)
	}
	return min(strings.Count(gap, "\r"), maxLineBreaks)
}

func (p *printer) startLine(offset, breaks, indent int) {
	p.setGap(offset, strings.Repeat(p.newline, breaks)+strings.Repeat(" ", indent))
	p.column, p.lineIndent = indent, indent
}

func (p *printer) pad(offset, width int) {
	p.setGap(offset, strings.Repeat(" ", width))
	p.column += width
}

// setGap replaces the white space before an offset.
func (p *printer) setGap(offset int, gap string) {
	if p.file.Text[p.done:offset] != gap {
		p.edits = append(p.edits, source.Edit{Span: source.Span{Start: p.done, End: offset}, Text: gap})
	}
}

// advance moves past a token or comment.
func (p *printer) advance(span source.Span) {
	text := p.file.Text[span.Start:span.End]
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		text, p.column = text[i+1:], 0
	}
	p.column += utf8.RuneCountInString(text)
	p.done = span.End
}
