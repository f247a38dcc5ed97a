package source

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape spells out what a terminal would obey instead of show: control
// characters other than tabs and line breaks, those that reorder text, and bytes
// that are not UTF-8. Characters are spelled as in JSON, so JSON keeps its value.
func Escape(text string) string {
	var escaped strings.Builder
	done := 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		spelling := ""
		switch {
		case r == utf8.RuneError && size == 1:
			spelling = fmt.Sprintf(`\x%02x`, text[i])
		case r == '\t', r == '\n', strings.HasPrefix(text[i:], "\r\n"):
		case unicode.IsControl(r), r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r):
			spelling = fmt.Sprintf(`\u%04x`, r)
		}
		if spelling != "" {
			escaped.WriteString(text[done:i])
			escaped.WriteString(spelling)
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return text
	}
	return escaped.String() + text[done:]
}
