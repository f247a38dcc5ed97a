package sample

import (
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/nfa"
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
		"%s is read as one symbol per character, though %s has blanks between its symbols; %s if it is one symbol",
		excerpt(p.at(joined)), p.where(spaced), p.howToSetWords())
	problem.Related = []source.Note{{Location: p.Locate(spaced), Message: "written with blanks"}}
	problem.Fixes = p.wordsFixes()
}

// exampleLines show a positive and a negative word, in the formats that have a line for each.
var exampleLines = map[Format][2]string{
	Samples: {"+ ab", "- ba"}, Abbadingo: {"1 2 a b", "0 2 b a"}, Table: {"ab,1", "ba,0"}, List: {"ab", "ba"},
}

// maxSlips is the most repeated lines that are taken for slips, and marked one by one.
const maxSlips = 5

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
		p.fail(p.File.Line(0), "empty", "there are no words to learn from: add a line like `%s` for a word to accept, or `%s` for one to reject", lines[0], lines[1])
	case p.Fault != "": // it is as small as can be
	case p.hasPatterns(): // they stand for words of their own
	case negative == nil && p.Goal == "":
		p.report(positive.Span(), source.Info, "one-sided", "there are no negative words, so the default goal is the likeliest automaton: the smallest would accept everything")
	case negative == nil && p.Goal == Smallest:
		p.report(positive.Span(), source.Info, "one-sided", "there are no negative words, so one state that accepts everything fits: add words to reject")
	case positive == nil:
		p.report(negative.Span(), source.Info, "one-sided", "there are no positive words, so one state that accepts nothing fits: add words to accept")
	}
	return positive != nil && negative != nil
}

func (p *parser) hasPatterns() bool {
	_, hasNever := p.Directive("never")
	_, hasAlways := p.Directive("always")
	return hasNever || hasAlways
}

// checkRepeats finds duplicates, and words with both labels.
func (p *parser) checkRepeats(hasBothLabels bool) {
	// The entries of one word, as the classes see it, form a ring, in the order of the file.
	entries := p.suspects
	if entries == nil {
		entries = p.Entries
	}
	latest := make(map[nfa.Word]int32, len(entries))
	next := make([]int32, len(entries))
	var repeated []int32
	for i, entry := range entries {
		next[i] = int32(i)
		word := p.Classes.Word(entry.Word)
		if before, ok := latest[word]; ok {
			if next[before] == before {
				repeated = append(repeated, before)
			}
			next[i], next[before] = next[before], int32(i)
		}
		latest[word] = int32(i)
	}
	var conflicts [][2][]*Entry
	var duplicates []duplicate
	for _, first := range repeated {
		p.repeated = append(p.repeated, p.Classes.Word(entries[first].Word))
		same := map[Label][]*Entry{entries[first].Label: {&entries[first]}}
		firstLines := map[Entry]*Entry{entries[first].withoutPlace(): &entries[first]}
		for i := next[first]; i != first; i = next[i] {
			entry := &entries[i]
			if earlier := firstLines[entry.withoutPlace()]; earlier != nil {
				duplicates = append(duplicates, duplicate{entry, earlier})
			} else {
				firstLines[entry.withoutPlace()] = entry
			}
			same[entry.Label] = append(same[entry.Label], entry)
		}
		if same[Positive] != nil && same[Negative] != nil {
			conflicts = append(conflicts, [2][]*Entry{same[Positive], same[Negative]})
		}
	}
	p.reportDuplicates(duplicates, hasBothLabels)
	for _, conflict := range conflicts {
		p.reportConflict(conflict[0], conflict[1], len(conflicts))
	}
}

func (e Entry) withoutPlace() Entry { return Entry{Label: e.Label, Word: e.Word} }

// A duplicate is an entry with the word and the label of an earlier one.
type duplicate struct{ entry, first *Entry }

// reportDuplicates marks each of a few repeated lines in a sample that someone
// has put together. More of them, or words of one label alone, make a log, in
// which words repeat by design: that gets one note, or none if the format or the goal says so.
func (p *parser) reportDuplicates(duplicates []duplicate, hasBothLabels bool) {
	isHandMade := p.Format == Samples || p.Format == Table || p.Format == List && p.Names == nil
	if len(duplicates) == 0 || !isHandMade || p.Goal == Likeliest {
		return
	}
	areSlips := len(duplicates) == 1 || hasBothLabels && len(duplicates) <= maxSlips
	if !areSlips || p.Format == List {
		d := duplicates[0]
		p.report(d.entry.Span(), source.Info, "duplicate", "this word is already on %s; %s in all, and all are kept",
			p.where(d.first.Span()), english.Plural(len(duplicates), "line repeats an earlier one", "lines repeat earlier ones"))
		return
	}
	for _, d := range duplicates {
		problem := p.report(d.entry.Span(), source.Warning, "duplicate", "this word is already on %s", p.where(d.first.Span()))
		problem.Related = []source.Note{{Location: p.Locate(d.first.Span()), Message: "first given here"}}
		problem.Fixes = []source.Fix{{Title: "Remove this duplicate", Edits: p.removeEntries(d.entry)}}
	}
}

// reportConflict marks the first line with each label, of a word that is one of total words with both.
func (p *parser) reportConflict(positive, negative []*Entry, total int) {
	if p.skips("conflict") {
		p.counts["conflict"]++ // for the other line
		return
	}
	severity, consequence := source.Error, "no automaton can accept and reject it"
	switch {
	case total <= p.Errors:
		severity, consequence = source.Warning, "that uses up one of the allowed errors"
	case p.Errors > 0:
		consequence = fmt.Sprintf("%d words have both labels, and the allowed errors cover only %d", total, p.Errors)
	}
	if positive[0].Word != negative[0].Word {
		p.reportClassConflict(positive[0], negative[0], severity, consequence)
		return
	}
	var fixes []source.Fix
	if p.IsEditable() {
		fixes = []source.Fix{p.keep(Positive, negative), p.keep(Negative, positive)}
	}
	if severity == source.Error && p.Format == Samples {
		count := strconv.Itoa(total)
		fixes = append(fixes, source.Fix{Title: "Allow it with `@errors " + count + "`", Edits: []source.Edit{p.SetDirective("errors", count)}})
	}
	for _, pair := range [][2]*Entry{{positive[0], negative[0]}, {negative[0], positive[0]}} {
		here, there := pair[0], pair[1]
		problem := p.report(here.Span(), severity, "conflict", "this word is %s here and %s on %s: %s", here.Label, there.Label, p.where(there.Span()), consequence)
		problem.Related = []source.Note{{Location: p.Locate(there.Span()), Message: there.Label.String() + " here"}}
		problem.Fixes = fixes
	}
}

func (p *parser) keep(label Label, others []*Entry) source.Fix {
	return source.Fix{Title: "Keep the " + label.String() + " word", Edits: p.removeEntries(others...)}
}
