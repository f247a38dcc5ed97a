package workspace

import (
	"nfa-lsp/encoding"
)

// IsUnsound reports whether the last verification of an encoding found that it can return a wrong
// automaton. The encoding may be nil.
func (s *Snapshot) IsUnsound(e *encoding.Encoding) bool {
	if e == nil || len(s.unsound) == 0 || e.BuiltIn {
		return false
	}
	return s.unsound[s.resolve(e.Paths()[0])]
}

// SetUnsound records whether the encoding at a path is unsound, and reports whether that has changed.
func (s *Store) SetUnsound(path string, unsound bool) (changed bool) {
	path = Resolve(path)
	if s.Snapshot().unsound[path] == unsound {
		return false
	}
	s.update(func(next *Snapshot) { next.unsound[path] = unsound })
	return true
}
