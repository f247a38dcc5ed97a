package sample

import (
	"regexp"
	"strings"

	"nfa-lsp/source"
)

// A foreignKind is a kind of file that holds no words, but may be given by mistake.
type foreignKind struct {
	extensions []string
	signature  *regexp.Regexp // of the file's head
	what       string
}

const automatonAdvice = ". The commands `convert`, `classify` and `equiv` take an automaton as their first argument"

// fastqRecord is a name, a sequence and a plus. It starts as a directive does.
var fastqRecord = regexp.MustCompile(`^@[^\r\n]*[\r\n]+[A-Za-z]+[\r\n]+\+\S*[\r\n]+\S+([\r\n]|$)`)

var foreignKinds = []foreignKind{
	{[]string{".jff"}, regexp.MustCompile(`(?s)^\s*(<\?xml.*)?<structure[\s>]`), "an automaton from JFLAP, not a file of words" + automatonAdvice},
	{[]string{".dot", ".gv"}, regexp.MustCompile(`^\s*(strict\s+)?digraph\b[^\n]*\s*\{`), "a graph in DOT, not a file of words" + automatonAdvice},
	{nil, regexp.MustCompile(`^\s*<\?xml\s`), "XML, but not an XES log, whose root is <log>"},
	{[]string{".xlsx", ".xls", ".ods", ".zip"}, regexp.MustCompile(`^PK\x03\x04`), "a spreadsheet or a ZIP archive. Save it as CSV, or unpack it"},
	{nil, regexp.MustCompile(`^\x1F.\x08`), "packed with gzip. Unpack it, or give it a name that ends in .xes.gz or .csv.gz"},
	{nil, fastqRecord, "FASTQ. Convert it to FASTA"},
	{nil, regexp.MustCompile(`^%PDF-`), "a PDF document, not a file of words"},
	{nil, regexp.MustCompile(`^[^\n]*\x00`), "binary, or UTF-16 without a byte order mark. Save it as UTF-8"},
}

// foreignKind returns what the file seems to be, or "" if it may hold words.
func (p *parser) foreignKind() string {
	for _, kind := range foreignKinds {
		if p.isNamed(kind.extensions...) || kind.signature.MatchString(p.head()) {
			return kind.what
		}
	}
	return ""
}

func (p *parser) isForeign() bool { return p.foreignKind() != "" }

func (p *parser) refuseForeign() { p.refuse(p.foreignKind()) }

// refuse drops all that was read, and says what the file is.
func (p *parser) refuse(what string) {
	p.Format, p.Entries, p.Problems = Unknown, nil, nil
	p.fail(p.start(), "format", "this file seems to be %s", what)
}

// programLine matches most lines of a logic program: a comment, a rule, or the end of a fact.
var programLine = regexp.MustCompile(`^%(\s|%|@|\*)|(^|\s):-(\s|$)|^[a-z{]\w*.*[)}]\s*\.$`)

// isProgram reports whether the file is a logic program. If the words need no labels, they may be any text, so only the file's name counts.
func (p *parser) isProgram() bool {
	if p.isNamed(".lp", ".asp") {
		return true
	}
	if p.listLabel != "" || p.options.Unlabelled || p.isNamedTable() {
		return false
	}
	return holdsForMost(p.firstLines(), func(line source.Span) bool { return programLine.MatchString(p.at(line)) })
}

func (p *parser) refuseProgram() {
	p.refuse("a logic program, not a file of words. Pass an encoding with `--encoding`")
	p.Format = Program
}

func (p *parser) refuseUnlabelled() {
	if first := p.firstLine(); p.isText(first) {
		advice := "If it has one word a line, pass it with `--positive` or `--negative`, or start each line with + or -"
		if strings.ContainsAny(p.at(first), ",;\t") {
			advice += ". If it is an event log, give it the header `case,event`, or name its columns with `--case` and `--event`"
		}
		p.fail(first, NeedsLabel, "found no labels in this file. %s", advice)
	}
}
