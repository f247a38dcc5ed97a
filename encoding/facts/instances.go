package facts

import (
	"fmt"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/nfa/sample"
)

// Instances returns the first few of a sample's facts of one predicate, and how
// many there are. A comment after each spells out its opaque terms.
func Instances(document *sample.Document, predicate program.Signature, most int) (first []string, count int) {
	words := document.Sample()
	spell := Speller(words)
	text := Text(Input{Sample: words, Errors: document.Errors}, func(f Fact) bool { return f.Signature() == predicate })
	for line := range strings.Lines(text) {
		fact, found := strings.CutSuffix(line, ".\n")
		if !found || fact[0] == '#' {
			continue
		}
		count++
		if count > most {
			continue
		}
		line, separator := fact+".", " %"
		_, arguments := clingo.Term(fact).Split()
		for _, argument := range arguments {
			if word, opaque := spell(argument); opaque && word.Len() > 0 {
				line, separator = fmt.Sprintf("%s%s %s is %.80s", line, separator, argument, document.Symbols.Spell(word)), ","
			}
		}
		first = append(first, line)
	}
	return first, count
}
