package program

import (
	"io"
	"os"
	"strings"

	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// CheckByteOrderMark warns of a file that starts with one, which clingo
// refuses. It looks at the disk, since readers and editors drop the mark.
func CheckByteOrderMark(file *source.File) []source.Problem {
	problem := source.Problem{
		Location: file.At(file.Line(0)), Severity: source.Warning, Code: "byte-order-mark",
		Message: "this file starts with a byte order mark, which clingo refuses; save it as UTF-8 without one",
	}
	if strings.HasPrefix(file.Text, syntax.ByteOrderMark) {
		remove := source.Edit{Span: source.Span{End: len(syntax.ByteOrderMark)}}
		problem.Fixes = []source.Fix{{Title: "Remove the byte order mark", Edits: []source.Edit{remove}}}
		return []source.Problem{problem}
	}
	start := firstBytes(file.Path, len(syntax.ByteOrderMark))
	if start == syntax.ByteOrderMark || strings.HasPrefix(start, "\xff\xfe") || strings.HasPrefix(start, "\xfe\xff") {
		return []source.Problem{problem}
	}
	return nil
}

// firstBytes returns "" for what is no regular file or cannot be read.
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
