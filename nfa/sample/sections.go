package sample

import (
	"fmt"
	"iter"
	"strings"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/source"
)

// A Section is entries on adjoining lines, with the comment lines right above them.
type Section struct {
	source.Span
	Title   string // the first of those comments that has text, or ""
	Entries []Entry
}

// Sections yields the sections in the order of the file.
func (d *Document) Sections() iter.Seq[Section] {
	return func(yield func(Section) bool) {
		for rest := d.Entries; len(rest) > 0; {
			line, n := d.File.LineAt(rest[0].Span().Start), 1
			for n < len(rest) && rest[n].Span().Start <= d.File.Line(line+n).End {
				n++
			}
			section := sectionOf(rest[:n])
			for ; line > 0; line-- {
				comment, isComment := strings.CutPrefix(strings.TrimLeftFunc(d.File.At(d.File.Line(line-1)).Text(), isBlank), "#")
				if !isComment || d.Format == Table {
					break
				}
				section.Start = d.File.Line(line - 1).Start
				if title := strings.TrimFunc(comment, func(r rune) bool { return isBlank(r) || strings.ContainsRune("#-=", r) }); title != "" {
					section.Title = title
				}
			}
			rest = rest[n:]
			if !yield(section) {
				return
			}
		}
	}
}

func sectionOf(entries []Entry) Section {
	return Section{Span: source.Span{Start: entries[0].Span().Start, End: entries[len(entries)-1].Span().End}, Entries: entries}
}

// Runs cuts a section where the label changes. There are none if it has one label, or is not sorted by label.
func (s Section) Runs() []Section {
	const labels = 3 // With more runs than labels, the section is not sorted.
	var runs []Section
	for start, i := 0, 1; i <= len(s.Entries); i++ {
		if i == len(s.Entries) || s.Entries[i].Label != s.Entries[start].Label {
			runs, start = append(runs, sectionOf(s.Entries[start:i])), i
			if len(runs) > labels {
				return nil
			}
		}
	}
	if len(runs) == 1 {
		return nil
	}
	return runs
}

// Count returns a text such as "12 positive, 3 negative, 1 query".
func (s Section) Count() string {
	var parts []string
	for _, label := range []Label{Positive, Negative, Query} {
		n := 0
		for _, entry := range s.Entries {
			if entry.Label == label {
				n++
			}
		}
		if n > 0 && label == Query {
			parts = append(parts, english.Plural(n, "query", "queries"))
		} else if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", label))
		}
	}
	return strings.Join(parts, ", ")
}
