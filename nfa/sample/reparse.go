package sample

import (
	"slices"
	"strings"

	"nfa-lsp/nfa"
	"nfa-lsp/source"
)

// Reparse returns what [Parse] gives for another version of a file, which was
// parsed with no options. As a rule it reads only the lines that differ, so
// that an edit of a large sample costs little.
func (d *Document) Reparse(file *source.File) *Document {
	before, after := changedLines(d.File.Text, file.Text)
	p := newParser(file, Options{})
	if d.canReparseLines(p, before, after) && p.reparseLines(d, before, after) {
		return p.Document
	}
	return Parse(file, Options{})
}

// changedLines returns whole lines of two texts, outside which they are the same.
func changedLines(old, now string) (before, after source.Span) {
	const step = 64 // bytes that are compared at once
	start, tail, room := 0, 0, min(len(old), len(now))
	for _, n := range []int{step, 1} {
		for start+n <= room && old[start:start+n] == now[start:start+n] {
			start += n
		}
	}
	for _, n := range []int{step, 1} {
		for start+tail+n <= room && old[len(old)-tail-n:len(old)-tail] == now[len(now)-tail-n:len(now)-tail] {
			tail += n
		}
	}
	start = strings.LastIndexAny(old[:start], "\r\n") + 1
	if i := strings.IndexAny(old[len(old)-tail:], "\r\n"); i >= 0 {
		tail -= i
	} else {
		tail = 0
	}
	return source.Span{Start: start, End: len(old) - tail}, source.Span{Start: start, End: len(now) - tail}
}

// canReparseLines reports whether the other lines still mean the same, have no
// problems of their own, and stay within the limits on lines.
func (d *Document) canReparseLines(p *parser, before, after source.Span) bool {
	size := after.End - after.Start
	if d.Format != Samples || p.role() != asSamples || size > MaxLineSize || d.File.Lines()+size > MaxLines {
		return false
	}
	for line := range p.linesIn(after) {
		if p.text[line.Start] == '@' {
			return false
		}
	}
	isChanged := func(directive Directive) bool { return before.Contains(directive.NameSpan.Start) }
	if slices.ContainsFunc(d.Directives, isChanged) || p.hasAbbadingoHeader() {
		return false
	}
	// Past the limit, there may be problems on other lines that were not recorded.
	isOutside := func(problem source.Span) bool { return !before.Contains(problem.Start) }
	return len(d.lineProblems) < maxProblemsPerCode && !slices.ContainsFunc(d.lineProblems, isOutside)
}

// reparseLines reads the changed lines, and takes the others from the earlier
// document. It reports false if that turns out not to be enough.
func (p *parser) reparseLines(d *Document, before, after source.Span) bool {
	moved := func(span source.Span) source.Span {
		if span.Start < before.Start {
			return span
		}
		return source.Span{Start: span.Start + after.End - before.End, End: span.End + after.End - before.End}
	}
	p.Symbols, p.Settings = d.Symbols, d.Settings
	for _, directive := range d.Directives {
		directive.NameSpan, directive.ValueSpan = moved(directive.NameSpan), moved(directive.ValueSpan)
		p.Directives = append(p.Directives, directive)
	}
	head, deleted, tail := cutAround(d.Entries, before, func(e Entry) int { return e.MarkSpan.Start })
	firstComments, _, lastComments := cutAround(d.Comments, before, func(s source.Span) int { return s.Start })
	p.Entries = append(make([]Entry, 0, len(d.Entries)+p.File.LineAt(after.End)-p.File.LineAt(after.Start)+1), head...)
	p.Comments, p.totalSymbols = slices.Clone(firstComments), d.totalSymbols
	for _, entry := range deleted {
		p.totalSymbols -= entry.Word.Len()
	}
	p.readLines(after, nil)
	inserted := p.Entries[len(head):]
	for _, entry := range tail {
		entry.MarkSpan, entry.WordSpan = moved(entry.MarkSpan), moved(entry.WordSpan)
		p.Entries = append(p.Entries, entry)
	}
	for _, comment := range lastComments {
		p.Comments = append(p.Comments, moved(comment))
	}
	for i, old := range d.firstSpelled {
		switch first := &p.firstSpelled[i]; {
		case old.End == 0:
		case old.Start < before.Start, old.Start > before.End && first.End == 0:
			*first = moved(old)
		case first.End == 0: // The next word of that spelling is not known.
			return false
		}
	}
	if p.totalSymbols > MaxSymbols || d.totalSymbols > MaxSymbols {
		return false
	}
	p.repeatCandidates = p.entriesOf(slices.Concat(deleted, inserted), d.repeated)
	p.finish()
	p.updateSample(d, deleted, inserted)
	return true
}

// cutAround cuts items in the order of the text into those before some lines, on them and after them.
func cutAround[T any](items []T, lines source.Span, start func(T) int) (before, on, after []T) {
	from := func(offset int) int {
		i, _ := slices.BinarySearchFunc(items, offset, func(item T, offset int) int { return start(item) - offset })
		return i
	}
	first, end := from(lines.Start), from(lines.End)
	return items[:first], items[first:end], items[end:]
}

// entriesOf returns all entries that have the word of one of the given entries, or one of the given words. It never returns nil.
func (d *Document) entriesOf(entries []Entry, words []nfa.Word) []Entry {
	wanted := map[nfa.Word]bool{}
	for _, word := range words {
		wanted[word] = true
	}
	for _, entry := range entries {
		wanted[d.Classes.Word(entry.Word)] = true
	}
	found := []Entry{}
	for i := range d.Entries {
		if wanted[d.Classes.Word(d.Entries[i].Word)] {
			found = append(found, d.Entries[i])
		}
	}
	return found
}

// updateSample edits the earlier document's sample, if it has built one. That is faster than sorting all words again.
func (p *parser) updateSample(d *Document, deleted, inserted []Entry) {
	earlier := d.sample.Load()
	if earlier == nil {
		return
	}
	removed := slices.DeleteFunc(p.examplesOf(deleted), earlier.With(p.examplesOf(p.repeatCandidates)).Has)
	p.sample.Store(new(earlier.Edited(p.examplesOf(inserted), removed)))
}
