package sample

import (
	"maps"
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
)

// Settings holds what the directives of a file set. [Document.Reparse] copies
// it as it is, so it must hold no spans, which an edit would move.
type Settings struct {
	Encoding    string // as written, or "" if none is named
	States      Sizes
	Errors      int
	Goal        Goal   // or "" if none is named
	Fault       string // the code of the encoding's fault that the sample is to show, or ""
	Constraints []constraint.Constraint
	Classes     nfa.Classes
}

// equal reports whether two files have the same settings.
func (s Settings) equal(other Settings) bool {
	sameConstraint := func(a, b constraint.Constraint) bool { return a.String() == b.String() }
	return s.Encoding == other.Encoding &&
		s.States == other.States &&
		s.Errors == other.Errors &&
		s.Goal == other.Goal &&
		s.Fault == other.Fault &&
		slices.EqualFunc(s.Constraints, other.Constraints, sameConstraint) &&
		maps.Equal(s.Classes, other.Classes)
}
