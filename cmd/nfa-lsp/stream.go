package main

import (
	"io"
	"os"
	"sync"
	"unicode/utf8"

	"golang.org/x/term"

	"nfa-lsp/source"
)

// A stream stands between all commands and standard output or error. It keeps
// users' text from controlling the terminal, and remembers a write that failed.
type stream struct {
	target io.Writer
	escape bool

	mu   sync.Mutex
	held []byte // the end of the last write, which the next may complete
	err  error
}

func (s *stream) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ready := data
	if s.escape {
		text := append(s.held, data...)
		end := completeLength(text)
		ready, s.held = []byte(source.Escape(string(text[:end]))), text[end:]
	}
	if s.err == nil {
		_, s.err = s.target.Write(ready)
	}
	if s.err != nil {
		return 0, s.err
	}
	return len(data), nil
}

// flush writes what was held back, and returns the first error of all writes.
func (s *stream) flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil && len(s.held) > 0 {
		_, s.err = io.WriteString(s.target, source.Escape(string(s.held)))
	}
	s.held = nil
	return s.err
}

// completeLength leaves out half a character or half a CRLF at the end of a text.
func completeLength(text []byte) int {
	for start := max(len(text)-utf8.UTFMax+1, 0); start < len(text); start++ {
		if rest := text[start:]; !utf8.FullRune(rest) || string(rest) == "\r" {
			return start
		}
	}
	return len(text)
}

// unwrapped returns what lies behind a stream, and anything else as it is.
func unwrapped(w io.Writer) io.Writer {
	if s, ok := w.(*stream); ok {
		return s.target
	}
	return w
}

// terminal returns a command's input or output as a file, and reports whether that is a terminal.
func terminal(end any) (*os.File, bool) {
	if w, ok := end.(io.Writer); ok {
		end = unwrapped(w)
	}
	file, ok := end.(*os.File)
	return file, ok && term.IsTerminal(int(file.Fd()))
}
