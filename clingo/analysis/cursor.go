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
	before := strings.TrimRightFunc(file.Text[:offset], isNameRune)
	c := Cursor{Wanted: AnyHead}
	c.Word = source.Span{Start: len(strings.TrimSuffix(before, "#")), End: len(file.Text) - len(strings.TrimLeftFunc(file.Text[offset:], isNameRune))}
	if inComment(file, offset) {
		return Cursor{}
	}
	root := file.Root()
	c.statement = root.Child(sort.Search(root.Len(), func(i int) bool { return root.Child(i).Span().Start > c.Word.Start }) - 1)
	if c.statement.Kind() == syntax.None {
		return c
	}
	tokens := file.Tokens(source.Span{Start: c.statement.Span().Start, End: c.Word.Start})
	if len(tokens) == 0 {
		return c
	}
	first, last := file.At(tokens[0].Span).Text(), tokens[len(tokens)-1]
	lastText := file.At(last.Span).Text()
	switch openString := last.Kind == syntax.Invalid && lastText[0] == '"' && last.End == c.Word.Start; {
	case openString && first == "#include":
		c.fileName(file, last.Start+1, offset)
	case openString, first == "#script" && c.statement.Span().Contains(offset):
		return Cursor{}
	case last.Kind == syntax.Dot, last.Kind == syntax.CloseBracket:
		if !c.statement.Span().Contains(offset + 1) {
			c.statement = syntax.Node{}
		}
	case lastText == "#show", lastText == "#defined", lastText == "#project":
		c.Wanted = AnyArity
	default:
		c.within(file, tokens)
	}
	return c
}

func isNameRune(r rune) bool {
	return r == '_' || r == '\'' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
}

func inComment(file *syntax.File, offset int) bool {
	i := sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].Start >= offset }) - 1
	if i < 0 {
		return false
	}
	comment := file.At(file.Comments[i])
	return offset < comment.End || offset == comment.End && !strings.HasSuffix(comment.Text(), "*%")
}

func (c *Cursor) fileName(file *syntax.File, start, offset int) {
	typed := file.Text[start:offset]
	c.Wanted, c.Folder = AnyFileName, typed[:strings.LastIndexByte(typed, '/')+1]
	c.Word = source.Span{Start: start + len(c.Folder), End: offset}
	rest := file.Text[offset:file.Line(file.LineAt(offset)).End]
	c.Word.End += max(strings.IndexAny(rest, `"/`), 0)
}

func (c *Cursor) within(file *syntax.File, tokens []syntax.Token) {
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
	// A minus sign may also be classical negation.
	if last := tokens[len(tokens)-1].Kind; len(c.Calls) > 0 || last >= syntax.Relation && last != syntax.Minus {
		c.Wanted = AnyTerm
	}
}

// Variables returns the names of those in the cursor's statement, but not the one being typed.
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
	const most = 500 // an instance may have any number
	names := map[string]bool{}
	for _, fixed := range a.Contract.Constants {
		names[fixed.Name] = true
	}
	for name := range a.constants {
		names[name] = true
	}
	for i := 0; i < len(a.Statements) && len(names) < most; i++ {
		program.Constants(a.Statements[i].Node, func(n syntax.Node) {
			if n.Span() != c.Word {
				names[n.Text()] = true
			}
		})
	}
	return slices.Sorted(maps.Keys(names))
}

// Called returns the predicates that the cursor's innermost call may be of, by
// rising arity, and that call.
func (a *Analysis) Called(c Cursor) ([]*Predicate, Call) {
	for _, call := range slices.Backward(c.Calls) {
		var defined, others []*Predicate
		for _, p := range a.Predicates {
			if p.Name == call.Name && p.Arity > 0 && p.Defined() {
				defined = append(defined, p)
			} else if p.Name == call.Name && p.Arity > 0 {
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
