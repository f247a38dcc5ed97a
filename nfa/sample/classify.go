package sample

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/nfa"
	"nfa-lsp/source"
)

// ParseFor reads words that an automaton is to classify, which was learned in
// the given mode. That mode holds unless the options or the file set one. A
// symbol that the automaton does not know gets a warning.
func ParseFor(a *nfa.Automaton, learned Mode, parse func(Options) *Document, options Options) (*Document, []source.Problem) {
	options.Unlabelled = true
	symbols := a.Classes.Expand(a.Alphabet)
	options.literalBlanks = cmp.Or(options.Symbols, learned) == Chars && slices.Contains(symbols, " ")
	d := parse(options)
	var problems []source.Problem
	warn := func(entry Entry, message string) {
		problems = append(problems, source.Problem{Location: d.Locate(entry.WordSpan), Severity: source.Warning, Code: "symbols", Message: message})
	}
	_, hasDirective := d.Directive("symbols")
	isModeSet := hasDirective || options.Symbols != ""
	if !isModeSet && learned == Words && d.Symbols == Chars {
		// An automaton from an Abbadingo file has the mode Words even if its symbols are 0 and 1.
		// Its word 0 1 1 is then usually written 011 in other files.
		joined := slices.IndexFunc(d.Entries, func(e Entry) bool { return e.Word.Len() > 1 })
		spaced := slices.ContainsFunc(d.Entries, func(e Entry) bool { return strings.ContainsFunc(d.File.At(e.WordSpan).Text(), isBlank) })
		if ModeFor(symbols) == Chars && joined >= 0 && !spaced && !source.HasErrors(d.Problems) {
			warn(d.Entries[joined], "this word is read as one symbol per character, like the automaton's words. If it is one symbol, pass `--symbols words`")
		} else {
			options.Symbols = Words
			d = parse(options)
		}
	}
	known := map[string]bool{}
	for _, symbol := range symbols {
		known[symbol] = true
	}
	for _, entry := range d.Entries {
		for symbol := range entry.Word.All() {
			if !known[symbol] && len(problems) < maxProblemsPerCode {
				known[symbol] = true
				warn(entry, fmt.Sprintf("the automaton does not know the symbol %s, and rejects each word that has it", excerpt(symbol)))
			}
		}
	}
	return d, slices.Concat(d.Problems, problems, d.checkClassNames(a.Classes))
}
