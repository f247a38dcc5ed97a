package sample

import (
	"nfa-lsp/source"
)

// checkWords finds the problems that no single line shows.
func (p *parser) checkWords() {
	p.checkSpelling()
	if !p.options.Unlabelled {
		hasBothLabels := p.checkLabels()
		p.checkRepeats(hasBothLabels)
	}
}

func (p *parser) checkSpelling() {
	spaced, joined := p.firstSpelled[spaced], p.firstSpelled[joined]
	if spaced.End == 0 || joined.End == 0 {
		return
	}
	problem := p.report(joined, source.Warning, "spelling",
		"%s is read as one symbol per character, though %s has blanks between its symbols. If it is one symbol, %s",
		excerpt(p.at(joined)), p.where(spaced), p.howToSetWords())
	problem.Related = []source.Note{{Location: p.Locate(spaced), Message: "written with blanks"}}
	problem.Fixes = p.wordsFixes()
}

// exampleLines show a positive and a negative word, in the formats that have a line for each.
var exampleLines = map[Format][2]string{
	Samples: {"+ ab", "- ba"}, Abbadingo: {"1 2 a b", "0 2 b a"}, Table: {"ab,1", "ba,0"}, List: {"ab", "ba"},
}

func (p *parser) checkLabels() (hasBoth bool) {
	var positive, negative *Entry
	for i := 0; i < len(p.Entries) && (positive == nil || negative == nil); i++ {
		if entry := &p.Entries[i]; entry.Label == Positive && positive == nil {
			positive = entry
		} else if entry.Label == Negative && negative == nil {
			negative = entry
		}
	}
	switch lines, hasLines := exampleLines[p.Format]; {
	case source.HasErrors(p.Problems): // the missing words may be on the lines that could not be read
	case positive == nil && negative == nil && !hasLines:
		p.fail(p.start(), "empty", "there are no labelled words to learn from in this file")
	case positive == nil && negative == nil:
		p.fail(p.start(), "empty", "there are no words to learn from. Add a line like `%s` for a word to accept, or `%s` for one to reject", lines[0], lines[1])
	case p.Fault != "": // a sample that shows a fault is minimal, so it may lack a label
	case p.hasPatterns(): // patterns can take the place of the missing words
	case negative == nil && p.Goal == "":
		// Flags and commands can change the goal after the file is read, so this must not claim which one is used.
		p.report(positive.Span(), source.Info, "one-sided", "there are no negative words to keep the smallest automaton from accepting everything. "+
			"With the default settings, learn and the editor look for the likeliest one instead")
	case negative == nil && p.Goal == Smallest:
		p.report(positive.Span(), source.Info, "one-sided", "there are no negative words, so one state that accepts everything fits. Add words to reject")
	case positive == nil:
		p.report(negative.Span(), source.Info, "one-sided", "there are no positive words, so one state that accepts nothing fits. Add words to accept")
	}
	return positive != nil && negative != nil
}

func (p *parser) hasPatterns() bool {
	_, hasNever := p.Directive("never")
	_, hasAlways := p.Directive("always")
	return hasNever || hasAlways
}
