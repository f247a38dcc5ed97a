package sample

import (
	"slices"
	"strings"

	"nfa-lsp/source"
)

func (p *parser) isNamedFASTA() bool {
	return p.isNamed(".fasta", ".fa", ".fas", ".faa", ".fna", ".ffn", ".fsa", ".mpfa")
}

// isFASTA looks for a first line that starts with >. Unless the file's name says
// FASTA too, it also checks that this is not a table, or a list of words over < and >.
func (p *parser) isFASTA() bool {
	lines := slices.DeleteFunc(p.firstLines(), func(line source.Span) bool { return p.text[line.Start] == ';' })
	if len(lines) == 0 || p.text[lines[0].Start] != '>' {
		return false
	}
	if p.isNamedFASTA() {
		return true
	}
	sequences := slices.DeleteFunc(lines, func(line source.Span) bool { return p.text[line.Start] == '>' })
	return len(sequences) > 0 && !slices.ContainsFunc(sequences, func(line source.Span) bool { return strings.ContainsAny(p.at(line), "<>,\t") })
}

// readFASTA makes a word of each record. Its place is the record's header line.
func (p *parser) readFASTA() {
	label, ok := p.labelOfList("a FASTA file")
	if !ok {
		return
	}
	if !p.isNamedFASTA() {
		p.report(p.firstLine(), source.Info, "format", "this file is read as FASTA. If each line is a word, put the first in quotes")
	}
	var header source.Span
	for line := range p.lines() {
		switch first := p.text[line.Start]; {
		case first == ';' || first == '#':
			p.comment(line)
		case !p.isText(line):
		case first == '>':
			p.addRecord(label, header)
			header, p.symbols = line, p.symbols[:0]
		default:
			for field := range strings.FieldsFuncSeq(p.at(line), isBlank) {
				p.symbols = Chars.split(p.symbols, field)
			}
		}
	}
	p.addRecord(label, header)
}

func (p *parser) addRecord(label Label, header source.Span) {
	if header.End == 0 {
		return
	}
	if len(p.symbols) == 0 {
		p.report(header, source.Warning, "ambiguous", "this record has no sequence, so it is read as the empty word")
	}
	name, _ := p.field(p.after(header.Start+1, header))
	p.addNamed(p.at(name), label, source.Span{Start: header.Start, End: header.Start}, header)
}
