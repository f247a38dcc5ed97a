package sample

// Settings holds what the directives of a file set. [Document.Reparse] copies
// it as it is, so it must hold no spans, which an edit would move.
type Settings struct {
	Encoding string // as written, or "" if none is named
	States   Sizes
	Errors   int
}

// equal reports whether two files set the same.
func (s Settings) equal(other Settings) bool { return s == other }

// checkConstraints finds the problems that the settings and the words have with
// each other. It runs after all lines are read, in [Parse] and [Document.Reparse].
func (p *parser) checkConstraints() {}
