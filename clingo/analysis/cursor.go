package analysis

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// Wanted is what may be typed at a cursor.
type Wanted int

// The things that may be wanted.
const (
	Nothing     Wanted = iota // in a comment, a string or a script
	AnyHead                   // a statement starts here
	AnyLiteral                // an atom, or a term to compare
	AnyTerm                   // but no atom
	AnyArity                  // NAME/ARITY
	AnyFileName               // in the quotes of an #include
)

// A Cursor is a place in a statement that is being typed. It is worked out
// from the tokens before it, as such a statement rarely parses.
type Cursor struct {
	Wanted Wanted
	// Word is the name, keyword or last part of a path that the cursor touches.
	Word source.Span
	// Folder is what a file name has before Word.
	Folder string
	// Calls are the open parentheses after a name, the innermost last.
	Calls []Call

	statement syntax.Node
}

// A Call is an atom or a function whose arguments are being typed.
type Call struct {
	Name     string // empty for a tuple
	Argument int    // counted from 0
}

// CursorAt examines a place in a file.
func CursorAt(file *syntax.File, offset int) Cursor {
	if inComment(file, offset) {
		return Cursor{}
	}
	c := Cursor{Wanted: AnyHead, Word: wordAt(file.Text, offset)}
	root := file.Root()
	next := sort.Search(root.Len(), func(i int) bool { return root.Child(i).Span().Start > c.Word.Start })
	c.statement = root.Child(next - 1)
	if c.statement.Kind() == syntax.None {
		return c
	}
	tokens := file.Tokens(source.Span{Start: c.statement.Span().Start, End: c.Word.Start})
	if len(tokens) == 0 {
		return c
	}
	first, last := file.At(tokens[0].Span).Text(), tokens[len(tokens)-1]
	lastText := file.At(last.Span).Text()
	openString := last.Kind == syntax.Invalid && lastText[0] == '"' && last.End == c.Word.Start
	switch {
	case openString && first == "#include":
		c.setFileName(file, last.Start+1, offset)
	case openString, first == "#script" && c.statement.Span().Contains(offset):
		return Cursor{}
	case last.Kind == syntax.Dot, last.Kind == syntax.CloseBracket:
		if !c.statement.Span().Contains(offset + 1) {
			c.statement = syntax.Node{}
		}
	case lastText == "#show", lastText == "#defined", lastText == "#project":
		c.Wanted = AnyArity
	default:
		c.setCalls(file, tokens)
	}
	return c
}

// wordAt returns the name or keyword that an offset touches, which may be empty.
func wordAt(text string, offset int) source.Span {
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_'"
	before := strings.TrimSuffix(strings.TrimRight(text[:offset], nameCharacters), "#")
	after := strings.TrimLeft(text[offset:], nameCharacters)
	return source.Span{Start: len(before), End: len(text) - len(after)}
}

func inComment(file *syntax.File, offset int) bool {
	i := firstCommentFrom(file, offset) - 1
	if i < 0 {
		return false
	}
	comment := file.At(file.Comments[i])
	return offset < comment.End || offset == comment.End && !strings.HasSuffix(comment.Text(), "*%")
}

// setFileName describes a cursor in the file name that begins at start.
func (c *Cursor) setFileName(file *syntax.File, start, offset int) {
	typed := file.Text[start:offset]
	c.Wanted, c.Folder = AnyFileName, typed[:strings.LastIndexByte(typed, '/')+1]
	c.Word = source.Span{Start: start + len(c.Folder), End: offset}
	rest := file.Text[offset:file.Line(file.LineAt(offset)).End]
	c.Word.End += max(strings.IndexAny(rest, `"/`), 0)
}

// setCalls describes a cursor within a statement, from the statement's tokens before it.
func (c *Cursor) setCalls(file *syntax.File, tokens []syntax.Token) {
	for i, token := range tokens {
		switch open := len(c.Calls) - 1; {
		case token.Kind == syntax.OpenParen && i > 0 && tokens[i-1].Kind == syntax.Identifier:
			c.Calls = append(c.Calls, Call{Name: file.At(tokens[i-1].Span).Text()})
		case token.Kind == syntax.OpenParen, token.Kind == syntax.OpenBracket:
			c.Calls = append(c.Calls, Call{})
		case open < 0:
		case token.Kind == syntax.CloseParen, token.Kind == syntax.CloseBracket:
			c.Calls = c.Calls[:open]
		case token.Kind == syntax.Comma:
			c.Calls[open].Argument++
		case token.Kind == syntax.Semicolon:
			c.Calls[open].Argument = 0
		case token.Kind == syntax.If, token.Kind == syntax.Dot:
			c.Calls = nil
		}
	}
	c.Wanted = AnyLiteral
	last := tokens[len(tokens)-1].Kind
	afterOperator := last >= syntax.Relation && last != syntax.Minus // A minus sign may also be classical negation.
	if len(c.Calls) > 0 || afterOperator {
		c.Wanted = AnyTerm
	}
}

// Variables returns the names of the variables in the cursor's statement, but not the one being typed.
func (c Cursor) Variables() []string {
	var v variables
	var names []string
	v.collect(c.statement)
	for _, u := range v.uses {
		if u.node.Kind() == syntax.Variable && u.node.Span() != c.Word {
			names = append(names, u.node.Text())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Constants returns the names that may stand for a value, but not the one being typed.
func (a *Analysis) Constants(c Cursor) []string {
	const maxNames = 500 // An instance may have any number of them.
	names := map[string]bool{}
	for _, fixed := range a.Contract.Constants {
		names[fixed.Name] = true
	}
	for name := range a.constants {
		names[name] = true
	}
	for i := 0; i < len(a.Statements) && len(names) < maxNames; i++ {
		program.Constants(a.Statements[i].Node, func(n syntax.Node) {
			if n.Span() != c.Word {
				names[n.Text()] = true
			}
		})
	}
	return slices.Sorted(maps.Keys(names))
}

// Called finds the innermost of the cursor's calls that has the name of a
// predicate. It returns the predicates of that name by rising arity, and the call.
// Undefined predicates count only if none of that name is defined.
func (a *Analysis) Called(c Cursor) ([]*Predicate, Call) {
	for _, call := range slices.Backward(c.Calls) {
		var defined, others []*Predicate
		for _, p := range a.Predicates {
			switch {
			case p.Name != call.Name, p.Arity == 0:
			case p.Defined():
				defined = append(defined, p)
			default:
				others = append(others, p)
			}
		}
		if defined == nil {
			defined = others
		}
		slices.SortFunc(defined, func(a, b *Predicate) int { return a.Arity - b.Arity })
		if defined != nil {
			return defined, call
		}
	}
	return nil, Call{}
}
