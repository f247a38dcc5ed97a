package program

import (
	"io"
	"os"
	"strings"

	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// CheckByteOrderMark warns of a file that starts with a byte order mark, which
// clingo refuses. It looks at the disk, since readers and editors drop the mark.
func CheckByteOrderMark(file *source.File) []source.Problem {
	problem := source.Problem{
		Location: file.At(file.Line(0)), Severity: source.Warning, Code: "byte-order-mark",
		Message: "this file starts with a byte order mark, which clingo refuses. Save it as UTF-8 without one",
	}
	if strings.HasPrefix(file.Text, syntax.ByteOrderMark) {
		remove := source.Edit{Span: source.Span{End: len(syntax.ByteOrderMark)}}
		problem.Fixes = []source.Fix{{Title: "Remove the byte order mark", Edits: []source.Edit{remove}}}
		return []source.Problem{problem}
	}
	const utf16LittleEndian, utf16BigEndian = "\xff\xfe", "\xfe\xff"
	start := firstBytes(file.Path, len(syntax.ByteOrderMark))
	if start == syntax.ByteOrderMark || strings.HasPrefix(start, utf16LittleEndian) || strings.HasPrefix(start, utf16BigEndian) {
		return []source.Problem{problem}
	}
	return nil
}

// firstBytes returns the start of a file, or "" if it is not a regular file or cannot be read.
func firstBytes(path string, count int) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(count)))
	return string(start)
}
