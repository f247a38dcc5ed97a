package program

import (
	"sort"
	"strings"
	"sync"

	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// Spliced is a whole program as one text, for clingo's standard input.
type Spliced struct {
	Text string

	segments   []segment
	lineStarts func() []int
}

// A segment is the part of the text that stands for one statement.
type segment struct {
	source.Span
	origin   source.Location
	verbatim bool // it has the bytes of its origin, with blanks for comments
}

// Splice writes the statements one after another, without comments and with
// the included files in place. As in clingo, an included file starts in the
// including program part and is followed by the part base; the text ends there too.
//
// If rewrite is not nil, it may replace any statement but the #include of a
// file. Only what the parser understood is copied, so clingo finds no script
// that is not among the Statements, and no file to include. A statement with a
// syntax error becomes one that clingo rejects too.
func (p *Program) Splice(rewrite func(Statement) (replacement string, replace bool)) *Spliced {
	const (
		base        = "#program base.\n"
		syntaxError = "?."
	)
	spliced := &Spliced{segments: make([]segment, 0, len(p.Statements))}
	var text strings.Builder
	for i, statement := range p.Statements {
		if p.fileEnds[i] {
			text.WriteString(base)
		}
		if statement.Kind == syntax.Include && statement.Node.Child(0).Kind() == syntax.String {
			continue
		}
		replacement, replace := "", false
		if statement.Kind == syntax.Broken || statement.Kind == syntax.Aspif {
			replacement, replace = syntaxError, true
		} else if rewrite != nil {
			replacement, replace = rewrite(statement)
		}
		if !replace {
			replacement = WithoutComments(statement.Node)
		}
		start := text.Len()
		text.WriteString(replacement)
		spliced.segments = append(spliced.segments, segment{source.Span{Start: start, End: text.Len()}, statement.Location, !replace})
		text.WriteByte('\n')
	}
	text.WriteString(base)
	spliced.Text = text.String()
	spliced.lineStarts = sync.OnceValue(spliced.findLines)
	return spliced
}

// WithoutComments returns a node's text with blanks in place of its comments.
func WithoutComments(node syntax.Node) string {
	span, comments := node.Span(), node.File().Comments
	comments = comments[sort.Search(len(comments), func(i int) bool { return comments[i].Start >= span.Start }):]
	var edits []source.Edit
	for _, comment := range comments {
		if comment.End > span.End {
			break
		}
		within := source.Span{Start: comment.Start - span.Start, End: comment.End - span.Start}
		edits = append(edits, source.Edit{Span: within, Text: strings.Repeat(" ", within.End-within.Start)})
	}
	if edits == nil {
		return node.Text()
	}
	return source.Apply(node.Text(), edits)
}

// findLines returns where the lines start, and where the last one ends. For clingo only LF ends a line.
func (s *Spliced) findLines() []int {
	starts := []int{0}
	for line := range strings.Lines(s.Text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return starts
}

// Locate maps a place in clingo's messages back to the user's file. Lines and
// byte columns count from 1, and the end is exclusive. A place in a replaced
// statement gives the whole statement.
func (s *Spliced) Locate(line, column, endLine, endColumn int) (source.Location, bool) {
	starts := s.lineStarts()
	hasLine := 1 <= line && line < len(starts)
	if !hasLine || column < 1 || column > starts[line]-starts[line-1] {
		return source.Location{}, false
	}
	start := starts[line-1] + column - 1
	i := sort.Search(len(s.segments), func(i int) bool { return s.segments[i].End >= start })
	if i == len(s.segments) || start < s.segments[i].Start {
		return source.Location{}, false
	}
	segment := s.segments[i]
	if !segment.verbatim {
		return segment.origin, true
	}
	// The end is kept between the start and the end of the statement.
	endLine = min(max(endLine, line), len(starts))
	end := starts[endLine-1] + endColumn - 1
	end = min(max(end, start), segment.End)
	shift := segment.origin.Start - segment.Start
	return segment.origin.File.At(source.Span{Start: start + shift, End: end + shift}), true
}
