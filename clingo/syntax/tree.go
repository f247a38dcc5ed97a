// Package syntax parses the input language of clingo 5. The parser never
// fails: it keeps what it understood and every comment, and reports the rest.
//
// It follows the lexer and grammar of clingo 5.8, and tests compare it with the real clingo.
package syntax

import (
	"iter"
	"sort"

	"nfa-lsp/source"
)

// A Kind says what a [Node] is. The comments list its children.
type Kind uint8

// The statements, and then their parts.
const (
	None           Kind = iota // the zero Node
	Rule                       // Literal, Disjunction, Aggregate or TheoryAtom; Body, unless it is a fact
	Constraint                 // Body
	WeakConstraint             // Body, Terms
	Optimize                   // #minimize, #maximize: Element...
	Show                       // nothing; a Signature; or a term and perhaps a Body
	Const                      // Constant, term, perhaps a Name (default, override)
	External                   // Literal, perhaps Body, perhaps Terms
	Heuristic                  // Literal, perhaps Body, Terms
	Project                    // a Signature; or a Literal and perhaps a Body
	Defined                    // Signature
	Edge                       // Terms..., perhaps Body
	Script                     // Name, Code
	Include                    // String, or the Name in <incmode>
	Program                    // Name, Constant...
	Theory                     // Name...
	Aspif                      // a whole file in the solver's ground format
	Broken                     // a statement with a syntax error: its Literals, Variables and the Names of unfinished atoms; a Body for those after :-

	Body        // Literal or Element...
	Disjunction // Element...
	Element     // any of Terms, Literal and Condition, in this order
	Condition   // Literal...
	Terms       // term...
	Literal     // Atom, Boolean or Comparison; in a Body also Aggregate or TheoryAtom
	Atom        // Arguments..., one for each alternative of a pool
	Boolean     // #true, #false
	Comparison  // term, Operator, term, ...
	Aggregate   // perhaps Guard, Element..., perhaps Guard
	Guard       // a term, and perhaps an Operator on its inner side
	TheoryAtom  // Constant or Function, Element..., perhaps Guard
	Signature   // Number, the arity

	Variable
	Anonymous
	Number
	String
	Extreme    // #inf, #sup
	Constant   // a name as a term
	Function   // Arguments...
	Call       // @name: Arguments...
	Tuple      // Arguments...; also a term in parentheses
	Arguments  // term...
	Unary      // Operator, term
	Binary     // term, Operator, term, ..., all of one precedence
	Absolute   // term...
	TheoryTerm // Operators and terms side by side, or the contents of brackets
	Operator
	Name
	Code
)

// A File is a parsed text.
type File struct {
	*source.File
	Comments []source.Span    // in order; a line comment without its line break
	Problems []source.Problem // with the code "syntax"

	// The tree holds no pointers, so the garbage collector never scans it.
	// A node's children lie side by side in nodes.
	nodes []node
	root  node
}

type node struct {
	kind         Kind
	tag          uint8 // a Literal's negations; 1 for a negative Atom or Signature, or for Arguments that end in a comma
	start, end   int32 // its bytes in the text
	first, count int32 // its children in File.nodes
}

// Root returns the node whose children are the statements.
func (f *File) Root() Node { return Node{f, &f.root} }

// A Node is a small, comparable handle on a part of a [File]. The zero Node
// has the kind None and no children.
type Node struct {
	file *File
	data *node
}

// File returns the file that holds the node.
func (n Node) File() *File { return n.file }

// Kind returns what the node is.
func (n Node) Kind() Kind {
	if n.data == nil {
		return None
	}
	return n.data.kind
}

// Span returns the node's bytes. The span of a statement includes its full stop.
func (n Node) Span() source.Span { return source.Span{Start: int(n.data.start), End: int(n.data.end)} }

// Location returns the node's file and span.
func (n Node) Location() source.Location { return n.file.At(n.Span()) }

// Text returns the node as it was written.
func (n Node) Text() string { return n.file.Text[n.data.start:n.data.end] }

// Len returns the number of children.
func (n Node) Len() int {
	if n.data == nil {
		return 0
	}
	return int(n.data.count)
}

// Child returns a child, or the zero Node if there are not that many.
func (n Node) Child(i int) Node {
	if i < 0 || i >= n.Len() {
		return Node{}
	}
	return Node{n.file, &n.file.nodes[int(n.data.first)+i]}
}

// Children yields the children in the order of the text.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := range n.Len() {
			if !yield(n.Child(i)) {
				return
			}
		}
	}
}

// Find returns the first child of a kind, or the zero Node.
func (n Node) Find(kind Kind) Node {
	for child := range n.Children() {
		if child.data.kind == kind {
			return child
		}
	}
	return Node{}
}

// Walk visits the node and then, if visit returns true, all below it.
func (n Node) Walk(visit func(Node) bool) {
	if visit(n) {
		for i := range n.Len() {
			n.Child(i).Walk(visit)
		}
	}
}

// PathTo returns the nodes that a cursor touches, from the statement inwards.
// Between two nodes it takes the later one.
func (f *File) PathTo(offset int) []Node {
	var path []Node
	n := f.Root()
	for {
		firstAfter := sort.Search(n.Len(), func(i int) bool { return n.Child(i).Span().Start > offset })
		n = n.Child(firstAfter - 1)
		if n.Kind() == None || !n.Span().Contains(offset) {
			return path
		}
		path = append(path, n)
	}
}

// IsFact reports whether a statement is one literal and nothing else.
func (n Node) IsFact() bool { return n.Kind() == Rule && n.Len() == 1 && n.Child(0).Kind() == Literal }

// NameSpan returns the name with which an Atom, Signature, Function, Constant
// or Variable starts.
func (n Node) NameSpan() source.Span {
	start := int(n.data.start)
	return source.Span{Start: start, End: skip(n.file.Text, start, nameByte)}
}

// Name returns the text of [Node.NameSpan].
func (n Node) Name() string { return n.file.At(n.NameSpan()).Text() }

// Negations returns how often "not" stands before a Literal.
func (n Node) Negations() int { return int(n.data.tag) }

// Negative reports whether an Atom or Signature is classically negated. The
// minus sign lies before its span.
func (n Node) Negative() bool { return n.data.tag != 0 }

// IsGroup reports whether the Arguments of a Tuple are one term in parentheses.
func (n Node) IsGroup() bool { return n.data.count == 1 && n.data.tag == 0 }
