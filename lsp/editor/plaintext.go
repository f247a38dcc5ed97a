package editor

import (
	"strings"
	"unicode"
)

// plainText takes the markup out of the Markdown that our features write: code
// blocks, code spans, emphasis by asterisks, and escapes. The rest reads well as it is.
func plainText(markdown string) string {
	var text strings.Builder
	fence := ""
	for line := range strings.Lines(markdown) {
		ticks := leadingTicks(line)
		switch {
		case fence != "" && strings.TrimSpace(line) == fence:
			fence = ""
		case fence != "":
			text.WriteString(line)
		case len(ticks) >= len("```") && !strings.Contains(line[len(ticks):], "`"):
			fence = ticks
		default:
			writePlainLine(&text, line)
		}
	}
	return strings.TrimRight(text.String(), "\n")
}

func writePlainLine(text *strings.Builder, line string) {
	for line != "" {
		switch {
		case line[0] == '\\' && len(line) > 1 && isPunctuation(line[1]):
			text.WriteByte(line[1])
			line = line[2:]
		case line[0] == '`':
			ticks := leadingTicks(line)
			code, rest, _ := strings.Cut(line[len(ticks):], ticks)
			if len(ticks) > 1 {
				code = strings.TrimPrefix(strings.TrimSuffix(code, " "), " ")
			}
			text.WriteString(code)
			line = rest
		case line[0] == '*':
			line = line[1:]
		default:
			text.WriteByte(line[0])
			line = line[1:]
		}
	}
}

func leadingTicks(text string) string { return text[:len(text)-len(strings.TrimLeft(text, "`"))] }

func isPunctuation(b byte) bool {
	return b <= unicode.MaxASCII && (unicode.IsPunct(rune(b)) || unicode.IsSymbol(rune(b)))
}
