package export

import (
	"strings"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
)

// What still helps in a hover.
const (
	helpfulRegexLength = 160
	helpfulTransitions = 400
	helpfulWords       = 6
)

// Language returns Markdown paragraphs on what an automaton accepts: a regular
// expression, unless it is too long to help, and the shortest accepted words
// that the sample does not have.
func Language(a *nfa.Automaton, s nfa.Sample, mode sample.Mode) string {
	var text string
	if len(a.Transitions) <= helpfulTransitions {
		if expression, err := Regex(a, helpfulRegexLength); err == nil {
			text = "As a regular expression: " + Code(expression) + "\n\n"
		}
	}
	var words []string
	known := s.Examples
	for word := range a.Words() {
		for len(known) > 0 && known[0].Word != word && nfa.Compare(known[0].Word, word) < 0 {
			known = known[1:]
		}
		if len(known) > 0 && known[0].Word == word {
			continue
		}
		if len(words) == helpfulWords {
			words = append(words, "…")
			break
		}
		words = append(words, Code(mode.Abridge(word)))
	}
	if len(words) == 0 {
		return text + "It accepts no word beyond the sample."
	}
	return text + "The shortest accepted words that are not in the sample: " + strings.Join(words, ", ")
}
