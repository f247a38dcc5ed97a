package sample

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
)

// Entries returns the examples of a sample as entries with no place, the positive ones first.
func Entries(s nfa.Sample) []Entry {
	entries := make([]Entry, 0, len(s.Examples))
	for _, positive := range []bool{true, false} {
		for _, word := range s.Words(positive) {
			entries = append(entries, Entry{Label: LabelOf(positive), Word: word})
		}
	}
	return entries
}

// WriteSamples returns a .samples file. It has "@symbols words" if the mode says so or a symbol needs it.
func WriteSamples(entries []Entry, mode Mode) string {
	var text strings.Builder
	if mode == Words || ModeFor(alphabet(entries)) == Words {
		mode = Words
		text.WriteString("@symbols words\n")
	}
	for _, entry := range entries {
		text.WriteString(string(entry.Label) + " " + mode.Spell(entry.Word) + "\n")
	}
	return text.String()
}

// WriteConstraint returns a constraint as a line of a .samples file.
func WriteConstraint(c constraint.Constraint, mode Mode) string {
	directive := "@" + string(c.Kind)
	if c.Pattern == nil {
		return directive
	}
	// A pattern from the command line may have line breaks.
	if mode == Words {
		return directive + " " + strings.NewReplacer("\n", " ", "\r", " ").Replace(c.Pattern.String())
	}
	return directive + " " + quoteValue(strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace(c.Pattern.String()))
}

// WriteClass returns the line of a .samples file that sets the class with a symbol.
func WriteClass(symbol string) string { return "@class " + quoteValue(symbol) }

// quoteValue puts an expression over characters in quotes if a directive would not read it as it stands.
func quoteValue(text string) string {
	if needsQuotes(text) {
		return `"` + text + `"`
	}
	return text
}

// ModeFor returns Chars if each symbol is one character, and else Words.
func ModeFor(alphabet []string) Mode {
	if slices.ContainsFunc(alphabet, func(symbol string) bool { return len(Chars.split(nil, symbol)) > 1 }) {
		return Words
	}
	return Chars
}

// WriteAbbadingo returns an Abbadingo file. That format has no quotes, so a symbol with a blank is an error.
func WriteAbbadingo(entries []Entry) (string, error) {
	symbols := alphabet(entries)
	for _, symbol := range symbols {
		if strings.ContainsFunc(symbol, isBlank) {
			return "", fmt.Errorf("the Abbadingo format cannot hold the symbol %s, since blanks separate its symbols. Rename the symbol, or choose another format", excerpt(symbol))
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%d %d\n", len(entries), len(symbols))
	for _, entry := range entries {
		writeAbbadingoLine(&text, entry)
		text.WriteByte('\n')
	}
	return text.String(), nil
}

func writeAbbadingoLine(text *strings.Builder, entry Entry) {
	text.WriteString(abbadingoLabel(entry.Label) + " " + strconv.Itoa(entry.Word.Len()))
	for symbol := range entry.Word.All() {
		text.WriteByte(' ')
		text.WriteString(symbol)
	}
}

// alphabet returns the symbols in the order of their first use.
func alphabet(entries []Entry) []string {
	var symbols []string
	seen := map[string]bool{}
	for _, entry := range entries {
		for symbol := range entry.Word.All() {
			if !seen[symbol] {
				seen[symbol] = true
				symbols = append(symbols, symbol)
			}
		}
	}
	return symbols
}
