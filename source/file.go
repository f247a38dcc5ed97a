// Package source holds what every parser and every printer here shares: the
// text of a file, places in it, and the problems found at those places.
package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most bytes that one file may have.
const MaxSize = 64 << 20

// A File is one immutable version of a text, from disk or from an editor.
type File struct {
	Path string
	Text string

	once       sync.Once
	lineStarts []int
}

// NewFile returns a file with the given text.
func NewFile(path, text string) *File { return &File{Path: path, Text: text} }

// A Reader returns the current text at a path. [Read] is the one for the disk;
// the server's also sees unsaved buffers.
type Reader func(path string) (*File, error)

// Read reads a regular file. It refuses devices and pipes, which could block,
// so it is safe for paths that a stranger's file names.
func Read(path string) (*File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("not a regular file")}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Decode(path, file)
}

// Decode reads UTF-8, or what a byte order mark says. Bytes that are not valid
// UTF-8 are kept, for a parser to point at.
func Decode(path string, r io.Reader) (*File, error) { return DecodeAtMost(path, r, MaxSize) }

// DecodeAtMost is [Decode] with another limit on the bytes of the text.
func DecodeAtMost(path string, r io.Reader, limit int) (*File, error) {
	var text strings.Builder
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			text.Grow(int(min(info.Size(), int64(limit)+1))) // Growing step by step would hold several copies.
		}
	}
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	if _, err := io.Copy(&text, io.LimitReader(decoded, int64(limit)+1)); err != nil {
		return nil, err
	}
	if text.Len() > limit {
		return nil, &fs.PathError{Op: "read", Path: path, Err: fmt.Errorf("larger than the limit of %d MiB", limit>>20)}
	}
	return NewFile(path, text.String()), nil
}

// Lines returns the number of lines. A line ends in LF, CRLF or CR, and a text
// that ends in a line break has an empty last line.
func (f *File) Lines() int { return len(f.starts()) }

// Line returns the span of a line, counted from 0, without its line break.
// Lines past the end are empty and lie at the end of the text.
func (f *File) Line(n int) Span {
	starts := f.starts()
	switch {
	case n >= len(starts):
		return Span{len(f.Text), len(f.Text)}
	case n == len(starts)-1:
		return Span{starts[n], len(f.Text)}
	}
	end := starts[n+1] - 1
	if end > starts[n] && f.Text[end-1:end+1] == "\r\n" {
		end--
	}
	return Span{starts[n], end}
}

// LineAt returns the line, counted from 0, that holds a byte offset.
func (f *File) LineAt(offset int) int {
	n, _ := slices.BinarySearch(f.starts(), offset+1)
	return max(n-1, 0)
}

// At returns a location in this file.
func (f *File) At(span Span) Location { return Location{f, span} }

func (f *File) starts() []int {
	f.once.Do(func() {
		f.lineStarts = make([]int, 1, 1+max(strings.Count(f.Text, "\n"), strings.Count(f.Text, "\r")))
		for i, text := 0, f.Text; i < len(text); i++ {
			isLoneReturn := text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n")
			if text[i] == '\n' || isLoneReturn {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	})
	return f.lineStarts
}
