package syntax

import (
	"strings"

	"nfa-lsp/source"
)

// The limits of a file.
const (
	MaxDepth = 5000       // how deeply terms may nest
	MaxNodes = 10_000_000 // in its tree; the fact p(1,2) has six
)

// Parse parses a file.
func Parse(file *source.File) *File {
	p := &parser{file: &File{File: file, nodes: make([]node, 0, expectedNodes(file.Text))}, text: file.Text}
	// Every statement stays on the stack until the root is made.
	statements := min(strings.Count(file.Text, "."), MaxNodes/nodesPerFact)
	p.stack = make([]node, 0, statements+stackRoom)
	return p.parse(0)
}

const (
	nodesPerFact = 3  // in the smallest fact: Rule, Literal and Atom
	stackRoom    = 64 // enough for the parts of a usual statement
)

// expectedNodes estimates the size of a tree from the signs in its text.
// Growing the slice of a large tree would need its memory twice.
func expectedNodes(text string) int {
	count := func(sign string) int { return strings.Count(text, sign) }
	estimate := 3*count("(") + 2*count(",") + count(".") + 4*count(":")
	margin := len(text) / 64
	return min(estimate+margin, len(text), MaxNodes)
}

// ParseOnly parses a file, but keeps only the statements that are wanted. A
// Node that is passed to wanted is valid only during that call.
func ParseOnly(file *source.File, wanted func(statement Node) bool) *File {
	p := &parser{file: &File{File: file}, text: file.Text, wanted: wanted}
	return p.parse(0)
}

// Tokens returns the tokens, without comments, in a span that starts with a
// statement. Only the parser can tell where they end, so the text is parsed again.
func (f *File) Tokens(span source.Span) []Token {
	tokens := make([]Token, 0, (span.End-span.Start)/2)
	p := &parser{file: &File{File: f.File}, text: f.Text[:span.End], tokens: &tokens, wanted: func(Node) bool { return false }}
	p.parse(span.Start)
	return tokens
}

// A parser descends recursively, one method for each construct. Each method
// leaves its node on the stack. After an error the current token is EndOfFile
// until the statement is left, so every loop ends without further checks.
type parser struct {
	file   *File
	text   string
	tokens *[]Token        // where to record them, if anywhere
	wanted func(Node) bool // nil keeps all statements

	token    Token // the next to be consumed
	consumed int   // the end of the one before
	recorded int   // tokens and comments up to here are recorded
	mode     mode
	stack    []node // the nodes that have no parent yet
	depth    int    // how deeply the current term is nested

	statementStart int
	inConst        bool         // #const allows no variables, pools or intervals
	inOpenComment  bool         // a comment without an end hides the rest, which explains any further error
	err            *syntaxError // the first one in the current statement
}

// ByteOrderMark may start a text that an editor sends. The parser passes over it, though clingo does not.
const ByteOrderMark = "\ufeff"

func (p *parser) parse(start int) *File {
	p.token.End = start
	if start == 0 && strings.HasPrefix(p.text, ByteOrderMark) {
		p.token.End = len(ByteOrderMark)
	}
	if isAspif(p.text) {
		p.stack = append(p.stack, node{kind: Aspif, end: int32(len(p.text))})
	} else {
		p.statements()
	}
	p.consumed = len(p.text)
	p.finish(None, mark{})
	p.file.root = p.stack[0]
	return p.file
}

// isAspif reports whether a text starts with the header of the ground format, such as "asp 1 0 0".
func isAspif(text string) bool {
	version, found := strings.CutPrefix(text, "asp ")
	return found && skip(version, 0, digitByte) > 0
}

func (p *parser) statements() {
	p.next()
	for !p.at(EndOfFile) {
		start, nodes := p.mark(), len(p.file.nodes)
		p.statementStart = start.offset
		p.finish(p.statement(), start)
		if p.err != nil {
			p.recover(start)
		}
		if p.wanted != nil && !p.wanted(Node{p.file, p.top()}) {
			p.stack, p.file.nodes = p.stack[:len(p.stack)-1], p.file.nodes[:nodes]
		}
	}
}

// next consumes a token and reads the following one, in the current mode.
func (p *parser) next() {
	if p.err != nil {
		return
	}
	if p.isFull() {
		p.fail(p.token.Span, "") // The message comes from recover.
		return
	}
	p.consumed = p.token.End
	start := p.skipSpaceAndComments(p.consumed)
	kind, end := scan(p.text, start, p.mode)
	p.setToken(Token{kind, source.Span{Start: start, End: end}})
}

// skipSpaceAndComments returns where the next token starts, and records the comments on the way.
func (p *parser) skipSpaceAndComments(i int) int {
	i = skip(p.text, i, spaceByte)
	for i < len(p.text) && (p.text[i] == '%' || p.text[i] == '#') {
		end, closed := scanComment(p.text, i)
		if end == i {
			break
		}
		if i >= p.recorded {
			p.recorded = end
			p.file.Comments = append(p.file.Comments, source.Span{Start: i, End: end})
			if !closed {
				p.reportOpenComment(i)
			}
		}
		i = skip(p.text, end, spaceByte)
	}
	return i
}

// setToken makes a token the current one.
func (p *parser) setToken(token Token) {
	if p.tokens != nil && token.Start >= p.recorded && token.Kind != EndOfFile {
		*p.tokens = append(*p.tokens, token)
	}
	p.token, p.recorded = token, max(p.recorded, token.End)
}

// nextIn consumes a token and goes on in another mode.
func (p *parser) nextIn(mode mode) {
	p.mode = mode
	p.next()
}

// word returns the text of the current token.
func (p *parser) word() string { return p.text[p.token.Start:p.token.End] }

func (p *parser) at(kind TokenKind) bool { return p.token.Kind == kind }

// accept consumes the current token if it is of a kind, and reports whether it was.
func (p *parser) accept(kind TokenKind) bool {
	if p.token.Kind != kind {
		return false
	}
	p.next()
	return true
}

// expect consumes a token of a kind. If another stands there, the error says what was expected.
func (p *parser) expect(kind TokenKind, what string) {
	if !p.accept(kind) {
		p.expected(what)
	}
}

// A mark is where a node starts, in the text and on the stack.
type mark struct{ offset, height int }

func (p *parser) mark() mark { return mark{p.token.Start, len(p.stack)} }

// finish makes a node whose children are all those made since the mark.
func (p *parser) finish(kind Kind, start mark) *node {
	children := p.stack[start.height:]
	made := node{
		kind: kind, start: int32(min(start.offset, p.consumed)), end: int32(p.consumed),
		first: int32(len(p.file.nodes)), count: int32(len(children)),
	}
	p.file.nodes = append(p.file.nodes, children...)
	p.stack = append(p.stack[:start.height], made)
	return p.top()
}

func (p *parser) top() *node { return &p.stack[len(p.stack)-1] }

// tagOf stores a truth value in a node's tag.
func tagOf(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// leaf makes a node of the current token.
func (p *parser) leaf(kind Kind) {
	p.stack = append(p.stack, node{kind: kind, start: int32(p.token.Start), end: int32(p.token.End)})
	p.next()
}

func (p *parser) expectLeaf(token TokenKind, kind Kind, what string) {
	if !p.at(token) {
		p.expected(what)
	}
	p.leaf(kind)
}

// list parses one or more items with a separator between them.
func (p *parser) list(separator TokenKind, item func()) {
	item()
	for p.accept(separator) {
		item()
	}
}

// listUntil is like list, but there may be no item before the closing token,
// which is not consumed.
func (p *parser) listUntil(closing, separator TokenKind, item func()) {
	if !p.at(closing) {
		p.list(separator, item)
	}
}
