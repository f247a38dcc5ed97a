package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Span is the bytes from Start up to, and not including, End.
type Span struct{ Start, End int }

// Contains reports whether a cursor at the offset touches the span, at its end too.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset <= s.End }

// A Location is a span in one version of a file.
type Location struct {
	File *File
	Span
}

// Text returns the text at the location.
func (l Location) Text() string { return l.File.Text[l.Start:l.End] }

// Line returns the number of the location's first line as a person counts, from 1.
func (l Location) Line() int { return l.File.LineAt(l.Start) + 1 }

// String returns FILE:LINE:COL. The column counts characters from 1.
func (l Location) String() string {
	line := l.Line()
	column := utf8.RuneCountInString(l.File.Text[l.File.Line(line-1).Start:l.Start]) + 1
	return fmt.Sprintf("%s:%d:%d", l.File.Path, line, column)
}

// Severity says how bad a problem is. The values are those of LSP.
type Severity int

// The severities, worst first.
const (
	Error Severity = iota + 1
	Warning
	Info
	Hint
)

// String returns the word for a terminal, which has no hints.
func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Info: "info", Hint: "info"}[s]
}

// A Problem is something to tell the user about a place in a file.
type Problem struct {
	Location
	Severity Severity
	Code     string // stable, such as "syntax" or "conflict"
	Message  string
	Related  []Note
	Fixes    []Fix
	More     int // how many further problems of its kind it stands for
}

// A Note points from a problem to another place that takes part in it.
type Note struct {
	Location
	Message string
}

// A Fix mends a problem by editing the file that has it.
type Fix struct {
	Title string
	Edits []Edit
}

// An Edit replaces a span with new text.
type Edit struct {
	Span
	Text string
}

// String returns FILE:LINE:COL: SEVERITY: MESSAGE [CODE], escaped for a terminal.
func (p Problem) String() string {
	return Escape(fmt.Sprintf("%s: %s: %s [%s]", p.Location, p.Severity, p.Message, p.Code))
}

// HasErrors reports whether any of the problems is an error.
func HasErrors(problems []Problem) bool {
	_, found := FirstError(problems)
	return found
}

// FirstError returns the first of the problems that is an error, if there is one.
func FirstError(problems []Problem) (Problem, bool) {
	if i := slices.IndexFunc(problems, func(p Problem) bool { return p.Severity == Error }); i >= 0 {
		return problems[i], true
	}
	return Problem{}, false
}

// Sort orders problems by file and place.
func Sort(problems []Problem) {
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File.Path, b.File.Path), cmp.Compare(a.Start, b.Start))
	})
}

// Apply returns the text after edits that do not overlap.
func Apply(text string, edits []Edit) string {
	var edited strings.Builder
	done := 0
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return a.Start - b.Start }) {
		edited.WriteString(text[done:edit.Start])
		edited.WriteString(edit.Text)
		done = edit.End
	}
	return edited.String() + text[done:]
}
