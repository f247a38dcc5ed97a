package sample

import (
	"cmp"
	"strings"

	"nfa-lsp/source"
)

// A WordList is a file of words with no labels, and the label of them all. It
// has one word a line, unless it is FASTA, JSON, an event log or a table with a header.
type WordList struct {
	File  *source.File
	Label Label
}

// ParseLists reads one or more lists as one document. [Document.Locate] tells which file a span is in.
func ParseLists(lists []WordList, options Options) *Document {
	var parts []*source.File
	var texts []string
	for _, list := range lists {
		parts, texts = append(parts, list.File), append(texts, list.File.Text)
	}
	p := newParser(source.NewFile(parts[0].Path, strings.Join(texts, "\n")), options)
	p.Format, p.parts = List, parts
	start, modes := 0, map[Mode]bool{}
	for _, list := range lists {
		part := p.readPart(list)
		p.appendPart(part, start)
		modes[part.Symbols] = true
		start += len(list.File.Text) + 1
	}
	if modes[Words] {
		p.Symbols = Words
	}
	switch {
	case modes[Words] && modes[Chars] && options.Symbols == "": // Beside a log, the lines of a list are events too.
		options.Symbols = Words
		return ParseLists(lists, options)
	case p.needsLiteralBlanks():
		options.literalBlanks = true
		return ParseLists(lists, options)
	}
	return p.finish()
}

// readPart reads one list, within what the lists before it have left of the limits.
func (p *parser) readPart(list WordList) *parser {
	part := newParser(list.File, p.options)
	part.listLabel, part.problemCounts, part.totalSymbols, part.isFull = list.Label, p.problemCounts, p.totalSymbols, p.isFull
	part.read()
	if len(part.Entries) == 0 && !source.HasErrors(part.Problems) {
		part.report(source.Span{}, source.Warning, "blank", "this list has no words")
	}
	for i, entry := range part.Entries {
		if entry.Label != list.Label && list.Label != Query {
			part.fail(entry.Span(), "label", "this word is %s here, but the file is given as a list of %s words. Give it as the file of words instead", entry.Label, list.Label)
			break
		}
		part.Entries[i].Label = list.Label
	}
	return part
}

// appendPart adds what was read from a list, whose text begins at an offset of this one.
func (p *parser) appendPart(part *parser, offset int) {
	moved := func(span source.Span) source.Span {
		return source.Span{Start: span.Start + offset, End: span.End + offset}
	}
	if part.Names != nil || p.Names != nil {
		p.Names = append(padded(p.Names, len(p.Entries)), padded(part.Names, len(part.Entries))...)
	}
	for i, entry := range part.Entries {
		part.Entries[i].MarkSpan, part.Entries[i].WordSpan = moved(entry.MarkSpan), moved(entry.WordSpan)
	}
	p.Entries = append(p.Entries, part.Entries...)
	for _, comment := range part.Comments {
		p.comment(moved(comment))
	}
	for i, first := range part.firstSpelled {
		if p.firstSpelled[i].End == 0 && first.End > 0 {
			p.firstSpelled[i] = moved(first)
		}
	}
	if p.Columns == nil {
		p.Columns = part.Columns
	}
	p.Problems = append(p.Problems, part.Problems...)
	p.totalSymbols, p.isFull = part.totalSymbols, part.isFull
}

func padded(names []string, length int) []string {
	return append(names, make([]string, length-len(names))...)
}

func (p *parser) isList() bool { return p.listLabel != "" || p.options.Unlabelled && !p.hasMarks() }

func (p *parser) readList() { p.readListLines(0, p.File.Lines(), cmp.Or(p.listLabel, Query)) }

// readListLines reads one word a line, from the first line up to the end. A comment is a line that starts with # and a blank.
func (p *parser) readListLines(first, end int, label Label) {
	var blank source.Span
	sawBlank, isReported := false, false
	for n := first; n < end; n++ {
		line := p.trim(p.File.Line(n))
		switch first, rest := p.field(line); {
		case line.Start == line.End:
			blank, sawBlank = line, true
		case p.at(first) == "#" && rest.Start < rest.End:
			p.comment(line)
		case p.isText(line):
			if sawBlank && !isReported {
				p.report(blank, source.Info, "blank", `blank lines are skipped. Write the empty word as ε or ""`)
				isReported = true
			}
			p.addText(label, source.Span{Start: line.Start, End: line.Start}, line, p.at(line))
		}
	}
}
