package workspace

import (
	"nfa-lsp/encoding"
)

// IsUnsound reports whether verify's last verdict on an encoding, which may be nil, is that it can return a wrong automaton.
func (s *Snapshot) IsUnsound(e *encoding.Encoding) bool {
	if e == nil || len(s.unsound) == 0 || e.BuiltIn {
		return false
	}
	return s.unsound[s.resolve(e.Paths()[0])]
}

// SetUnsound notes verify's verdict on the encoding at a path, and reports whether that is news.
func (s *Store) SetUnsound(path string, unsound bool) (changed bool) {
	path = Resolve(path)
	if s.Snapshot().unsound[path] == unsound {
		return false
	}
	s.update(func(next *Snapshot) { next.unsound[path] = unsound })
	return true
}
