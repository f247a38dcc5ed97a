package export

import (
	"strings"

	"nfa-lsp/nfa"
)

// A larger table is too long to read in a hover, and slow for an editor to show.
const (
	maxMarkdownStates      = 1000
	maxMarkdownTransitions = 5000
)

// Markdown returns [Table] as a code block, which reads the same rendered or not.
func Markdown(a *nfa.Automaton) string {
	if a.States > maxMarkdownStates || len(a.Transitions) > maxMarkdownTransitions {
		return "The automaton is too large to show here. Export it to see it."
	}
	return CodeBlock(Table(a))
}

// CodeBlock returns lines of text as a Markdown block in which they stay text.
func CodeBlock(text string) string {
	fence := fenceFor(text, "```")
	return fence + "text\n" + strings.TrimSuffix(text, "\n") + "\n" + fence + "\n"
}

// Code returns one line of text as a Markdown span in which it stays text.
func Code(text string) string {
	fence := fenceFor(text, "`")
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

func fenceFor(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence
}
