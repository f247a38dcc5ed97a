package sample

import (
	"fmt"
	"maps"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/nfa"
	"nfa-lsp/source"
)

// maxMarkedDuplicates is the most repeated lines that are taken for mistakes, and marked one by one.
const maxMarkedDuplicates = 5

// Repeats returns how often each example occurs, for those that occur more than once.
func (d *Document) Repeats() map[nfa.Example]int {
	if len(d.repeated) == 0 {
		return nil
	}
	counts := make(map[nfa.Example]int, len(d.repeated))
	for _, example := range d.examplesOf(d.entriesOf(nil, d.repeated)) {
		counts[example]++
	}
	maps.DeleteFunc(counts, func(_ nfa.Example, count int) bool { return count == 1 })
	return counts
}

// checkRepeats finds duplicates, and words with both labels.
func (p *parser) checkRepeats(hasBothLabels bool) {
	entries := p.repeatCandidates
	if entries == nil {
		entries = p.Entries
	}
	// next links the entries of each word into a circular list, in the order of the file.
	// Words that differ only in the members of a class count as one word.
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

// reportDuplicates marks each repeated line if there are few, since they are
// probably mistakes. Many repeats, or repeats among words of one label, suggest a log,
// in which words repeat by design. That gets one note, or none if the format or the goal shows that it is a log.
func (p *parser) reportDuplicates(duplicates []duplicate, hasBothLabels bool) {
	isPlainList := p.Format == List && p.Names == nil
	isHandWritten := p.Format == Samples || p.Format == Table || isPlainList
	if len(duplicates) == 0 || !isHandWritten || p.Goal == Likeliest {
		return
	}
	areFew := len(duplicates) <= maxMarkedDuplicates
	areMistakes := len(duplicates) == 1 || hasBothLabels && areFew
	if !areMistakes || isPlainList {
		d := duplicates[0]
		p.report(d.entry.Span(), source.Info, "duplicate", "this word is already on %s. In all, %s. No line is dropped",
			p.where(d.first.Span()), english.Plural(len(duplicates), "line repeats an earlier one", "lines repeat earlier ones"))
		return
	}
	for _, d := range duplicates {
		problem := p.report(d.entry.Span(), source.Warning, "duplicate", "this word is already on %s", p.where(d.first.Span()))
		problem.Related = []source.Note{{Location: p.Locate(d.first.Span()), Message: "first given here"}}
		problem.Fixes = []source.Fix{{Title: "Remove this duplicate", Edits: p.removeEntries(d.entry)}}
	}
}

// reportConflict marks the first positive and the first negative line of a word. total is the number of words with both labels.
func (p *parser) reportConflict(positive, negative []*Entry, total int) {
	if p.dropsProblem("conflict") {
		p.problemCounts["conflict"]++ // for the other line
		return
	}
	severity, consequence := source.Error, "No automaton can accept and reject it"
	switch {
	case total <= p.Errors:
		severity, consequence = source.Warning, "That uses up one of the allowed errors"
	case p.Errors > 0:
		consequence = fmt.Sprintf("%d words have both labels, and the allowed errors cover only %d", total, p.Errors)
	}
	if positive[0].Word != negative[0].Word {
		p.reportClassConflict(positive[0], negative[0], severity, consequence)
		return
	}
	var fixes []source.Fix
	if p.IsEditable() {
		fixes = []source.Fix{p.keepLabelFix(Positive, negative), p.keepLabelFix(Negative, positive)}
	}
	if severity == source.Error && p.Format == Samples {
		count := strconv.Itoa(total)
		fixes = append(fixes, source.Fix{Title: "Allow it with `@errors " + count + "`", Edits: []source.Edit{p.SetDirective("errors", count)}})
	}
	for _, pair := range [][2]*Entry{{positive[0], negative[0]}, {negative[0], positive[0]}} {
		here, there := pair[0], pair[1]
		problem := p.report(here.Span(), severity, "conflict", "this word is %s here and %s on %s. %s", here.Label, there.Label, p.where(there.Span()), consequence)
		problem.Related = []source.Note{{Location: p.Locate(there.Span()), Message: there.Label.String() + " here"}}
		problem.Fixes = fixes
	}
}

func (p *parser) keepLabelFix(label Label, others []*Entry) source.Fix {
	return source.Fix{Title: "Keep the " + label.String() + " word", Edits: p.removeEntries(others...)}
}
