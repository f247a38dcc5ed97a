package workspace

import (
	"nfa-lsp/encoding"
	"nfa-lsp/nfa/sample"
)

// Reading returns what the user has said on how to read a file of words.
func (s *Snapshot) Reading(path string) sample.Reading { return s.readings[path] }

// SetReading says how to read a file of words, in place of the flags of the command line.
func (s *Store) SetReading(path string, reading sample.Reading) {
	s.update(func(next *Snapshot) { next.readings[path] = reading })
}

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
