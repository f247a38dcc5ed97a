package mapper

import (
	"runtime"
	"sort"
	"sync"
	"unicode/utf16"
	"weak"

	"nfa-lsp/source"
)

// To count UTF-16 code units from the start of a line for each position would
// take quadratic time in a file that is one long line. So such a file gets checkpoints.

// stride is the distance between checkpoints, in bytes.
const stride = 256

// longLine is the length from which a line's columns are found by checkpoints.
const longLine = 4 * stride

// A checkpoint is the start of a character, with the UTF-16 code units before it in its file.
type checkpoint struct{ offset, units int }

// checkpoints holds those of each file with a long line, until that file is garbage collected.
var checkpoints sync.Map

func checkpointsOf(file *source.File) []checkpoint {
	key := weak.Make(file)
	if known, ok := checkpoints.Load(key); ok {
		return known.([]checkpoint)
	}
	found := make([]checkpoint, 1, 1+len(file.Text)/stride)
	units := 0
	for offset, r := range file.Text {
		if offset >= len(found)*stride {
			found = append(found, checkpoint{offset, units})
		}
		units += utf16.RuneLen(r)
	}
	checkpoints.Store(key, found)
	runtime.AddCleanup(file, func(key weak.Pointer[source.File]) { checkpoints.Delete(key) }, key)
	return found
}

// column returns the width of a line's text up to an offset.
func (m Mapper) column(file *source.File, lineStart, offset int) uint32 {
	if m.UTF8 || offset-lineStart < longLine {
		return m.width(file.Text[lineStart:offset])
	}
	known := checkpointsOf(file)
	unitsBefore := func(offset int) uint32 {
		last := known[sort.Search(len(known), func(i int) bool { return known[i].offset > offset })-1]
		return uint32(last.units) + m.width(file.Text[last.offset:offset])
	}
	return unitsBefore(offset) - unitsBefore(lineStart)
}

// skipTo returns an offset in a line from which to count up to a column: the
// last checkpoint before the column, or the line's start.
func (m Mapper) skipTo(file *source.File, line source.Span, column uint32) (offset int) {
	if line.End-line.Start < longLine {
		return line.Start
	}
	known := checkpointsOf(file)
	past := sort.Search(len(known), func(i int) bool {
		at := known[i].offset
		return at > line.End || at > line.Start && m.column(file, line.Start, at) > column
	})
	return max(known[past-1].offset, line.Start)
}
