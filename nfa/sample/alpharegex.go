package sample

import (
	"slices"
	"strings"

	"nfa-lsp/source"
)

// sectionLabels are the lines that open the sections of an AlphaRegex file.
var sectionLabels = map[string]Label{"++": Positive, "--": Negative}

// wildcard stands for both 0 and 1 in AlphaRegex.
const wildcard = "X"

// maxWildcards is the most wildcards in one word, which then stands for 65,536.
const maxWildcards = 16

// isAlphaRegex looks for the line ++. If the words need no labels, that could
// be a word of a plain list, so then the line -- must be there too.
func (p *parser) isAlphaRegex() bool {
	if !strings.Contains(p.text, "++") || p.isNamedTable() {
		return false
	}
	found := map[Label]bool{}
	for line := range p.lines() {
		found[sectionLabels[p.at(line)]] = true
	}
	return found[Positive] && (found[Negative] || !p.options.Unlabelled)
}

// readAlphaRegex reads a title of any length, and then lists of words.
func (p *parser) readAlphaRegex() {
	var label Label
	first := 0 // the first line of the section's words
	for line := range p.lines() {
		next, opens := sectionLabels[p.at(line)]
		switch {
		case opens:
			number := p.File.LineAt(line.Start)
			if label != "" {
				p.readListLines(first, number, label)
			}
			label, first = next, number+1
		case label == "":
			p.comment(line)
		}
	}
	p.readListLines(first, p.File.Lines(), label)
	p.expandWildcards()
}

// expandWildcards replaces each word by all that it stands for, if the file has no symbols but 0, 1 and X.
func (p *parser) expandWildcards() {
	symbols := alphabet(p.Entries)
	isOther := func(symbol string) bool { return symbol != "0" && symbol != "1" && symbol != wildcard }
	if len(symbols) < 2 || !slices.Contains(symbols, wildcard) || slices.ContainsFunc(symbols, isOther) {
		return
	}
	written, isReported := p.Entries, false
	p.Entries, p.totalSymbols = nil, 0
	for _, entry := range written {
		p.symbols = entry.Word.Symbols()
		places := p.wildcardsOf(entry)
		if len(places) > maxWildcards {
			p.fail(entry.WordSpan, "limit", "this word has more than the limit of %d wildcards X", maxWildcards)
			continue
		}
		if len(places) > 0 && !isReported {
			p.report(entry.WordSpan, source.Info, "format", "X stands for both 0 and 1, as in AlphaRegex. Put a word in quotes if its X is a symbol")
			isReported = true
		}
		for bits := 0; bits < 1<<len(places) && !p.isFull; bits++ {
			for i, place := range places {
				p.symbols[place] = []string{"0", "1"}[bits>>(len(places)-1-i)&1]
			}
			p.add(entry.Label, entry.MarkSpan, entry.WordSpan)
		}
	}
}

// wildcardsOf returns the places of the wildcards in a word. One in quotes has none.
func (p *parser) wildcardsOf(entry Entry) (places []int) {
	if strings.HasPrefix(p.at(entry.WordSpan), `"`) {
		return nil
	}
	for i, symbol := range entry.Word.Symbols() {
		if symbol == wildcard {
			places = append(places, i)
		}
	}
	return places
}
