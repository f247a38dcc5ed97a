package verify

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/blame"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// A Kind is a way for an encoding to be wrong. It is the code of its problem.
type Kind string

// The kinds.
const (
	Unsound    Kind = "unsound"    // it can return an automaton that does not fit
	Incomplete Kind = "incomplete" // it needs more states than the true minimum
	NotLazy    Kind = "lazy"       // it says %@ lazy, and is not
	Different  Kind = "different"  // it allows other automata than another encoding
)

// Kinds lists them in the order of a report.
var Kinds = []Kind{Unsound, Incomplete, NotLazy, Different}

// faultPhrases say of an encoding what is wrong with it.
var faultPhrases = map[Kind]string{Unsound: "can return a wrong automaton", Incomplete: "misses the true minimum", NotLazy: "is not lazy"}

// maxWords is how many words of a sample a message spells out.
const maxWords = 12

// A Finding is a fault, with a sample and a size that show it.
type Finding struct {
	Kind Kind
	Case
	States int
	// Shrunk says that no word or symbol can go. It is false only after a limit.
	Shrunk bool
	// Automaton is the encoding's or, for Incomplete, one that it should have.
	// It is nil if the answer set is no automaton.
	Automaton *nfa.Automaton

	// Wrong are the examples that an Unsound encoding gets wrong.
	Wrong     []nfa.Example
	malformed string
	// Needs is the size at which an Incomplete encoding has an answer, or 0 if none was found.
	Needs int
	Blame *blame.Blame
	// Part are the examples for which an encoding that is NotLazy has no answer.
	Part []nfa.Example
	// AllowedBy and RefusedBy name the two encodings that are Different on the automaton.
	AllowedBy, RefusedBy string
}

// A Tally says how much was tried.
type Tally struct {
	Samples int `json:"samples"`
	// Sizes counts the pairs of a sample and a size at which a wrong answer set
	// was asked for. Answered of them had any, and CutShort ran out of budget.
	Sizes    int `json:"sizes"`
	Answered int `json:"answered"`
	CutShort int `json:"cutShort"`
}

func (t *Tally) add(o outcome) {
	t.Sizes++
	if o.answered() {
		t.Answered++
	}
	if o.cutShort {
		t.CutShort++
	}
}

func (t *Tally) merge(other Tally) {
	*t = Tally{t.Samples + other.Samples, t.Sizes + other.Sizes, t.Answered + other.Answered, t.CutShort + other.CutShort}
}

// A Report is the outcome of a pass.
type Report struct {
	Encoding *encoding.Encoding
	// Against is the encoding that it was compared with, or nil.
	Against *encoding.Encoding
	// Findings has at most one of each kind.
	Findings []Finding
	Tally
	// Calls counts the solver's, without those for blame.
	Calls int
	// Err is what kept the pass from its end. For [encoding.ErrFaulty], Obstacles say why.
	Err       error
	Obstacles []source.Problem
}

// Clean reports whether the pass ended, saw answers, and found no fault.
func (r *Report) Clean() bool { return len(r.Findings) == 0 && r.Err == nil && r.Answered > 0 }

// Has reports whether a fault of a kind was found.
func (r *Report) Has(kind Kind) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == kind })
}

// Brief says in a few words what was found.
func (r *Report) Brief() string {
	var faults []string
	for _, finding := range r.Findings {
		faults = append(faults, faultPhrases[finding.Kind])
	}
	switch {
	case r.Against != nil && r.Clean():
		return fmt.Sprintf("no difference from %s found on %s", r.Against.Name, english.Plural(r.Samples, "sample", ""))
	case r.Against != nil && faults != nil:
		return "allows other automata than " + r.Against.Name
	case r.Clean():
		return "no fault found on " + english.Plural(r.Samples, "sample", "")
	case faults == nil:
		return "not verified"
	}
	return english.WordSeries(faults, "and")
}

// Summary is Brief with how much was tried, or with what stood in the way.
func (r *Report) Summary() string {
	switch {
	case r.Err != nil:
		return fmt.Sprintf("%s; the pass stopped with %s done: %v", r.Brief(), english.Plural(r.Samples, "sample", ""), r.Err)
	case len(r.Findings) > 0:
		return r.Brief()
	case r.Answered == 0:
		return fmt.Sprintf("%s; it has no answer for any of the %d samples, so give a file that it is meant for", r.Brief(), r.Samples)
	case r.CutShort > 0 && r.Against != nil:
		return fmt.Sprintf("%s at %d sizes in all, with only some of the automata compared at %d; this is a test, not a proof", r.Brief(), r.Sizes, r.CutShort)
	case r.CutShort > 0:
		return fmt.Sprintf("%s at %d sizes in all, with the search for a wrong answer cut short at %d; this is a test, not a proof", r.Brief(), r.Sizes, r.CutShort)
	}
	return fmt.Sprintf("%s at %d sizes in all; this is a test, not a proof", r.Brief(), r.Sizes)
}

// Problems returns the findings at their places in the encoding.
func (r *Report) Problems() []source.Problem {
	var problems []source.Problem
	for _, finding := range r.Findings {
		problems = append(problems, finding.Problems(r.Encoding)...)
	}
	return problems
}

// Problems returns the finding at its place, and then the alternatives of its blame.
func (f Finding) Problems(e *encoding.Encoding) []source.Problem {
	// What makes an encoding unsound is mostly a rule that is not there, so the first line stands for the whole.
	main := e.Program.Files[0]
	problem := source.Problem{Location: main.At(main.Line(0)), Severity: source.Error, Code: string(f.Kind), Message: f.Message()}
	switch f.Kind {
	case Incomplete:
		problem.Severity = source.Warning
		return f.Blame.Problems(problem, f.Symbols)
	case Different:
		problem.Severity = source.Warning
	case NotLazy:
		for _, comment := range main.Comments {
			if text, found := strings.CutPrefix(main.At(comment).Text(), "%@"); found && strings.HasPrefix(strings.TrimSpace(text), "lazy") {
				problem.Location = main.At(comment)
				problem.Fixes = []source.Fix{{Title: "Remove the claim that it is lazy", Edits: []source.Edit{{Span: comment}}}}
			}
		}
	}
	return []source.Problem{problem}
}

// Message says what goes wrong on the sample.
func (f Finding) Message() string {
	on, states := "on the sample "+f.spell(f.Sample.Examples), search.States(f.States)
	if f.Errors > 0 {
		on += fmt.Sprintf(" under @errors %d", f.Errors)
	}
	if f.Path != "" {
		on += ", from " + filepath.Base(f.Path) + ","
	}
	if !f.Shrunk {
		on += " (which a limit kept from being made smaller)"
	}
	switch {
	case f.malformed != "":
		return fmt.Sprintf("%s an answer set with %s is no automaton: %s", on, states, f.malformed)
	case f.Kind == Unsound:
		return fmt.Sprintf("%s with %s the encoding can return %s, which gets %s wrong", on, states, blame.Describe(f.Automaton, f.Symbols), f.spell(f.Wrong))
	case f.Kind == Different:
		return fmt.Sprintf("%s with %s %s allows %s, and %s does not", on, states, f.AllowedBy, blame.Describe(f.Automaton, f.Symbols), f.RefusedBy)
	case f.Kind == NotLazy:
		return fmt.Sprintf("the encoding is not lazy: %s it has an answer with %s, but on its part %s it has none", on, states, f.spell(f.Part))
	case f.Needs > 0:
		return fmt.Sprintf("%s the encoding needs %s, and the true minimum is %d", on, search.States(f.Needs), f.States)
	}
	return fmt.Sprintf("%s the encoding has no automaton with %s, the true minimum", on, states)
}

func (c Case) spell(examples []nfa.Example) string {
	var words []string
	for _, example := range examples[:min(len(examples), maxWords)] {
		words = append(words, string(sample.LabelOf(example.Positive))+" "+c.Symbols.Spell(example.Word))
	}
	if more := len(examples) - maxWords; more > 0 {
		words = append(words, fmt.Sprintf("%d more", more))
	}
	return "{" + strings.Join(words, ", ") + "}"
}

// MarshalJSON writes the report as the command line and the editor return it.
func (r *Report) MarshalJSON() ([]byte, error) {
	findings := []any{}
	for _, f := range r.Findings {
		problem := f.Problems(r.Encoding)[0]
		finding := map[string]any{
			"code": f.Kind, "message": problem.Message, "file": problem.File.Path, "line": problem.Line(), "states": f.States,
			"positive": append([]nfa.Word{}, f.Sample.Words(true)...), "negative": append([]nfa.Word{}, f.Sample.Words(false)...),
			"sample": f.Text(r.Encoding.Name), "shrunk": f.Shrunk,
		}
		if f.Blame != nil {
			finding["blame"] = append([]blame.Alternative{}, f.Blame.Alternatives...)
		}
		findings = append(findings, finding)
	}
	return json.Marshal(map[string]any{"clean": r.Clean(), "finished": r.Err == nil, "summary": r.Summary(), "tried": r.Tally, "findings": findings})
}
