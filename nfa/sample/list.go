package sample

import (
	"strings"

	"nfa-lsp/source"
)

// A WordList is a file of one word a line, and the label of all its words.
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
	p.parts = parts
	if p.isTooLarge() {
		return p.finish()
	}
	start := 0
	for _, list := range lists {
		if strings.TrimFunc(list.File.Text, isBlank) == "" {
			p.report(source.Span{Start: start, End: start}, source.Warning, "blank", "this list has no words")
		}
		p.readList(source.Span{Start: start, End: start + len(list.File.Text)}, list.Label)
		start += len(list.File.Text) + 1
	}
	if options.literalBlanks = p.needsLiteralBlanks(); options.literalBlanks {
		return ParseLists(lists, options)
	}
	return p.finish()
}

// readList reads one word a line. A comment is a line that starts with # and a blank.
func (p *parser) readList(list source.Span, label Label) {
	p.Format = List
	var blank source.Span
	sawBlank, told := false, false
	for n := p.File.LineAt(list.Start); n <= p.File.LineAt(list.End); n++ {
		line := p.trim(p.File.Line(n))
		switch first, rest := p.field(line); {
		case line.Start == line.End:
			blank, sawBlank = line, true
		case p.at(first) == "#" && rest.Start < rest.End:
			p.comment(line)
		case p.isText(line):
			if sawBlank && !told {
				p.report(blank, source.Info, "blank", `blank lines are skipped; the empty word is written ε or ""`)
				told = true
			}
			p.addText(label, source.Span{Start: line.Start, End: line.Start}, line, p.at(line))
		}
	}
}
