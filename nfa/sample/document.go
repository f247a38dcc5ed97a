// Package sample reads and writes files of labelled words. Reading never
// fails: a [Document] holds what was understood, and the problems.
package sample

import (
	"slices"
	"sync"
	"sync/atomic"

	"nfa-lsp/nfa"
	"nfa-lsp/source"
)

// Limits on what a file may ask for.
const (
	MaxStates     = 1000
	MaxWordLength = 100_000    // symbols
	MaxSymbols    = 10_000_000 // in all words
	MaxWords      = 2_000_000
	MaxLines      = 2_000_000
	MaxLineSize   = 4 << 20 // bytes
	// MaxLogSize is the most bytes of a file for which [MayBeLog] holds. A million events in XES take half of it.
	MaxLogSize = 512 << 20

	maxMarkupLines = 20_000_000 // in XES and JSON
)

// A Label says what is known about a word. Its value is its mark in a .samples file.
type Label string

// The labels.
const (
	Positive Label = "+"
	Negative Label = "-"
	Query    Label = "?"
)

// LabelOf returns Positive or Negative.
func LabelOf(positive bool) Label {
	if positive {
		return Positive
	}
	return Negative
}

// String returns the label's name.
func (l Label) String() string {
	switch l {
	case Positive:
		return "positive"
	case Negative:
		return "negative"
	}
	return "query"
}

// An Entry is one word of a file. A word that the file repeats has an entry for
// each time. The place of a case in an event log is that of one of its rows.
type Entry struct {
	Label    Label
	Word     nfa.Word    // with the members of classes, as they are written
	MarkSpan source.Span // the label as written
	WordSpan source.Span // the word as written; empty if nothing stands for the empty word
}

// Span covers the label and the word.
func (e Entry) Span() source.Span {
	return source.Span{Start: min(e.MarkSpan.Start, e.WordSpan.Start), End: max(e.MarkSpan.End, e.WordSpan.End)}
}

// Options override a file's directives. The zero value overrides none.
type Options struct {
	Symbols Mode
	Errors  *int
	// Classes are added to those of the file.
	Classes nfa.Classes
	// Case and Event name the columns of an event log, or the attributes in XES.
	Case, Event string
	// Unlabelled is for words that are not learned from: none needs a label, a
	// word may have both, and a file with no label at all is a list of queries.
	Unlabelled bool

	label         Label // of all words, which have none of their own
	literalBlanks bool  // in tables and lists, a blank is a symbol
}

// A Document is what one version of a file says. It is immutable.
type Document struct {
	Settings

	File       *source.File
	Format     Format
	Symbols    Mode
	Entries    []Entry // in the order of the file, like the slices below
	Directives []Directive
	Comments   []source.Span
	Problems   []source.Problem
	// Names has the name of each entry, such as the id of its case. It is nil if the format has none.
	Names []string
	// Columns are those that a flag could name, if a problem asks for one.
	Columns []string

	parts  []*source.File // the files whose texts, joined by line breaks, make up File
	once   sync.Once
	sample atomic.Pointer[nfa.Sample]

	// The state of the parser that [Document.Reparse] needs.
	totalSymbols int            // in all words
	firstSpelled [2]source.Span // the first word of each spelling
	lineProblems []source.Span  // the places of the problems that a single line shows
	repeated     []nfa.Word     // the words with several entries, with classes in place of their members
}

// The spellings of a word: "a b" and "ab".
const (
	spaced = iota
	joined
)

// Parse reads a file in the format that its content and its name show.
func Parse(file *source.File, options Options) *Document {
	p := newParser(file, options)
	p.read()
	if p.needsLiteralBlanks() {
		options.literalBlanks = true
		return Parse(file, options)
	}
	return p.finish()
}

// Locate returns the place of a span. It is in d.File unless [ParseLists] made the document.
func (d *Document) Locate(span source.Span) source.Location {
	for _, part := range d.parts {
		if span.Start <= len(part.Text) {
			return part.At(span)
		}
		span.Start, span.End = span.Start-len(part.Text)-1, span.End-len(part.Text)-1
	}
	return d.File.At(span)
}

// Queries returns the words that are asked about, each once.
func (d *Document) Queries() []nfa.Word {
	var words []nfa.Word
	seen := map[nfa.Word]bool{}
	for _, entry := range d.Entries {
		if entry.Label == Query && !seen[entry.Word] {
			seen[entry.Word] = true
			words = append(words, entry.Word)
		}
	}
	return words
}

// Sample returns the positive and negative words, with classes in place of their members.
func (d *Document) Sample() nfa.Sample {
	d.once.Do(func() {
		if d.sample.Load() == nil {
			s := nfa.NewSample(d.examplesOf(d.Entries))
			s.Classes = d.Classes
			d.sample.Store(&s)
		}
	})
	return *d.sample.Load()
}

func (d *Document) examplesOf(entries []Entry) []nfa.Example {
	examples := make([]nfa.Example, 0, len(entries))
	for _, entry := range entries {
		if entry.Label != Query {
			examples = append(examples, d.Example(entry))
		}
	}
	return examples
}

// Directive returns the first directive that has a name, given without its @.
func (d *Document) Directive(name string) (Directive, bool) {
	if i := slices.IndexFunc(d.Directives, func(d Directive) bool { return d.Name == name }); i >= 0 {
		return d.Directives[i], true
	}
	return Directive{}, false
}

// Within returns the entries that touch a span.
func (d *Document) Within(span source.Span) []Entry {
	first, _ := slices.BinarySearchFunc(d.Entries, span.Start, func(e Entry, at int) int { return e.Span().End - at })
	last, _ := slices.BinarySearchFunc(d.Entries, span.End+1, func(e Entry, at int) int { return e.Span().Start - at })
	return d.Entries[first:max(first, last)]
}

// FindWord returns the first entry of a word, or of one that the classes make the same.
func (d *Document) FindWord(word nfa.Word) (Entry, bool) {
	word = d.Classes.Word(word)
	if i := slices.IndexFunc(d.Entries, func(e Entry) bool { return d.Classes.Word(e.Word) == word }); i >= 0 {
		return d.Entries[i], true
	}
	return Entry{}, false
}

// AsksTheSame reports whether two documents have the same directives, and the
// same labelled words in the same order. Their queries and comments may differ.
func (d *Document) AsksTheSame(other *Document) bool {
	if d.Symbols != other.Symbols || !d.equal(other.Settings) || source.HasErrors(d.Problems) != source.HasErrors(other.Problems) {
		return false
	}
	for a, b := d.Entries, other.Entries; len(a)+len(b) > 0; {
		switch {
		case len(a) > 0 && a[0].Label == Query:
			a = a[1:]
		case len(b) > 0 && b[0].Label == Query:
			b = b[1:]
		case len(a) == 0 || len(b) == 0 || !d.haveSameExample(a[0], b[0]):
			return false
		default:
			a, b = a[1:], b[1:]
		}
	}
	return true
}

// haveSameExample applies the classes only to words that are written differently.
func (d *Document) haveSameExample(a, b Entry) bool {
	return a.Label == b.Label && (a.Word == b.Word || d.Example(a) == d.Example(b))
}

// Find returns the first entry of each of the examples, in the order of the file.
func (d *Document) Find(examples []nfa.Example) []Entry {
	wanted := make(map[nfa.Example]bool, len(examples))
	for _, example := range examples {
		wanted[example] = true
	}
	var found []Entry
	for _, entry := range d.Entries {
		if example := d.Example(entry); entry.Label != Query && wanted[example] {
			delete(wanted, example)
			found = append(found, entry)
		}
	}
	return found
}
