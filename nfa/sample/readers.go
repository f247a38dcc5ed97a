package sample

import (
	"path/filepath"
	"slices"
	"strings"

	"nfa-lsp/source"
)

// A Format is a way to write words and their labels in a file.
type Format string

// The formats.
const (
	Samples    Format = "samples"
	Abbadingo  Format = "abbadingo"
	PAutomaC   Format = "pautomac"   // Abbadingo with no labels
	AlphaRegex Format = "alpharegex" // a title, and words below ++ and --
	Table      Format = "table"      // CSV or TSV, with a row for each word
	Log        Format = "log"        // CSV or TSV, with a row for each event
	XES        Format = "xes"
	JSON       Format = "json"
	FASTA      Format = "fasta"
	List       Format = "list" // one word a line, with no label

	// A document of these two has no words, and one problem that says what the file seems to be.
	Program Format = "program" // a logic program
	Unknown Format = "unknown"
)

// The codes of the problems that a flag resolves. [Document.Columns] has the choices for the first three.
const (
	NeedsCase  = "needs-case"   // --case
	NeedsEvent = "needs-event"  // --event
	LogOrWords = "log-or-words" // --case and --event, if the table is a log
	NeedsLabel = "needs-label"  // --positive or --negative
)

// A role is the way in which a file is given. It limits the formats that the file may have.
type role int

const (
	asSamples role = 1 << iota // under a name that ends in .samples
	asFile                     // under another name
	asList                     // as a [WordList]
)

// A reader reads one format.
type reader struct {
	format     Format
	roles      role
	recognises func(*parser) bool
	read       func(*parser)
}

// markupReaders read the formats in which a line means nothing, so the limits on lines do not hold for them.
var markupReaders = []reader{
	{XES, asFile | asList, (*parser).isXES, (*parser).readXES},
	{JSON, asFile | asList, (*parser).isJSON, (*parser).readJSON},
}

// lineReaders are tried next. The first that recognises a file reads it, and one always does.
var lineReaders = []reader{
	{PAutomaC, asSamples | asFile, (*parser).isPAutomaC, (*parser).readPAutomaC},
	{Abbadingo, asSamples | asFile, (*parser).hasAbbadingoHeader, (*parser).readAbbadingoOrTable},
	{Samples, asSamples, always, (*parser).readSamples},
	{Samples, asFile, (*parser).startsAsSamples, (*parser).readSamples},
	{Unknown, asFile | asList, (*parser).isForeign, (*parser).refuseForeign},
	{Program, asFile | asList, (*parser).isProgram, (*parser).refuseProgram},
	{FASTA, asFile | asList, (*parser).isFASTA, (*parser).readFASTA},
	{AlphaRegex, asFile, (*parser).isAlphaRegex, (*parser).readAlphaRegex},
	{Log, asFile | asList, (*parser).isLog, (*parser).readLog},
	{Abbadingo, asFile, (*parser).isHeaderlessAbbadingo, (*parser).readAbbadingo},
	{Table, asFile | asList, (*parser).isTable, (*parser).readTable},
	{List, asFile | asList, (*parser).isList, (*parser).readList},
	{Samples, asFile, (*parser).isMostlySamples, (*parser).readSamples},
	{Unknown, asFile, always, (*parser).refuseUnlabelled},
}

func always(*parser) bool { return true }

// read reads the file in the format that its content and its name show.
func (p *parser) read() {
	r := p.recognise(markupReaders)
	switch {
	case r != nil && p.hasTooManyLines(maxMarkupLines):
		return
	case r != nil:
	case p.hasTooManyLines(MaxLines) || p.hasTooLongALine():
		return
	default:
		r = p.recognise(lineReaders)
	}
	p.Format = r.format
	r.read(p)
}

// recognise returns the first reader that takes the file, or nil.
func (p *parser) recognise(readers []reader) *reader {
	role := p.role()
	for i, r := range readers {
		if r.roles&role != 0 && r.recognises(p) {
			return &readers[i]
		}
	}
	return nil
}

func (p *parser) role() role {
	switch {
	case p.listLabel != "":
		return asList
	case p.isNamed(".samples"):
		return asSamples
	}
	return asFile
}

// extension returns the end of a file's name in lower case, as it is once the file is unpacked.
func extension(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

func (p *parser) isNamed(extensions ...string) bool {
	return slices.Contains(extensions, extension(p.File.Path))
}

// MayBeLog reports whether a file's name is that of an event log, packed with gzip or not.
func MayBeLog(path string) bool {
	return slices.Contains([]string{".xes", ".csv", ".tsv"}, extension(path))
}

// head returns the start of the text, in which a format's signature would stand.
func (p *parser) head() string {
	const size = 4096
	return p.text[:min(len(p.text), size)]
}

// firstLines returns the first lines that are neither blank nor comments. They
// are enough to recognise a format, even if a few of them have errors.
func (p *parser) firstLines() []source.Span {
	const count = 200
	var lines []source.Span
	for line := range p.lines() {
		if p.text[line.Start] != '#' {
			lines = append(lines, line)
		}
		if len(lines) == count {
			break
		}
	}
	return lines
}

// holdsForMost reports whether a test holds for more than half of some lines.
func holdsForMost(lines []source.Span, test func(source.Span) bool) bool {
	count := 0
	for _, line := range lines {
		if test(line) {
			count++
		}
	}
	return 2*count > len(lines)
}

// labelOfList returns the label for the words of a format that has none. If
// they need one that was not given, it says so and reports false.
func (p *parser) labelOfList(what string) (Label, bool) {
	switch {
	case p.listLabel != "":
		return p.listLabel, true
	case p.options.Unlabelled:
		return Query, true
	}
	p.fail(p.start(), NeedsLabel, "this is %s, whose words have no labels. Pass it with `--positive` or `--negative`", what)
	return "", false
}
