package search

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/exact"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// A Status says how far a result can be trusted.
type Status string

// The statuses.
const (
	Minimal    Status = "minimal"    // it fits, and the encoding has none smaller
	Consistent Status = "consistent" // it fits; sizes from LowerBound up are not ruled out
	None       Status = "none"       // proved: none within the sizes tried
	Unknown    Status = "unknown"    // stopped with no automaton
	Wrong      Status = "wrong"      // the encoding's automaton does not fit
)

// A Result is what is known about a task, during a run or after it. It is immutable.
type Result struct {
	Status Status
	// Goal is what was sought. Under [sample.Likeliest] too, Minimal comes only with a proof.
	Goal sample.Goal
	// Automaton is nil for None and Unknown. It has been run on every word.
	Automaton *nfa.Automaton
	// LowerBound is the smallest size that has not been refuted.
	LowerBound int
	// OnlyForEncoding says that a smaller NFA than LowerBound is ruled out only among the encoding's answers.
	OnlyForEncoding bool
	// Proof are examples that are enough to refute the size below LowerBound, or nil if none are known to be.
	Proof []nfa.Example
	// Refutations are enough for all that was ruled out, by rising size.
	Refutations []Refutation
	// Unfinished is the proof by cases that is under way, or nil.
	Unfinished *exact.Proof
	// RuledOut is the size up to which all those that the user allows are refuted.
	RuledOut int
	// Fitting is the smallest NFA that is known to fit, whatever the encoding and the sizes allow. It may be nil.
	Fitting *nfa.Automaton
	// Misclassified are the faults of a Wrong automaton, or what @errors excused.
	Misclassified []nfa.Example
	// Cost is nil unless the encoding optimises. Optimal says that none is lower.
	Cost    []int
	Optimal bool

	// Message says in a sentence why there is no automaton, or no proof.
	Message string
	// Note warns in whole sentences if the automaton does little more than memorise the sample. Only a finished run has one.
	Note string
	// Err is what ended the run early: a limit, a cancel, a missing or broken
	// clingo, or encoding.ErrFaulty.
	Err error
	// Problems are those that running the encoding brought to light.
	Problems []source.Problem

	// Size is the size being tried, or the last that was.
	Size int
	// Stats sum up all calls of the solver in this run.
	Stats clingo.Stats

	Alphabet []string
	Symbols  sample.Mode
	Encoding string
}

// Fits reports whether the result has an automaton that fits.
func (r Result) Fits() bool { return r.Status == Minimal || r.Status == Consistent }

// Summary returns a few words, such as "9 states, at least 6 needed".
func (r Result) Summary() string {
	if r.Goal == sample.Likeliest && r.Fits() {
		return r.likeliestSummary()
	}
	switch r.Status {
	case Minimal:
		claim := "minimal"
		if r.OnlyForEncoding {
			claim = "the fewest" + r.scope()
		}
		return States(r.Automaton.States) + ", " + claim + r.wrongWords(", ") + r.whatSuffices()
	case Consistent:
		return fmt.Sprintf("%s%s, at least %d needed%s%s%s", States(r.Automaton.States), r.usedStates(), r.LowerBound, r.scope(), r.wrongWords(", "), r.whatSuffices())
	case Wrong:
		return States(r.Automaton.States) + r.wrongWords(", but ")
	case None:
		return "no automaton"
	}
	if r.LowerBound > 1 {
		return "no automaton found, at least " + States(r.LowerBound) + " needed" + r.scope()
	}
	return "no automaton found"
}

func (r Result) likeliestSummary() string {
	claim := ", the likeliest found"
	if r.Status == Minimal {
		claim += ", and minimal"
	}
	return States(r.Automaton.States) + r.usedStates() + claim + r.wrongWords(", ")
}

// scope names the encoding if the lower bound holds only for that.
func (r Result) scope() string {
	if !r.OnlyForEncoding {
		return ""
	}
	return " for " + filepath.Base(r.Encoding)
}

// Suffice returns the size of an NFA that fits and is smaller than the result's, or 0 if none is known.
func (r Result) Suffice() int {
	if r.Fitting == nil || r.Automaton != nil && r.Fitting.States >= r.Automaton.States {
		return 0
	}
	return r.Fitting.States
}

func (r Result) whatSuffices() string {
	if r.Suffice() == 0 || !r.OnlyForEncoding {
		return ""
	}
	return fmt.Sprintf("; %d %s", r.Suffice(), english.PluralWord(r.Suffice(), "suffices", "suffice"))
}

// usedStates says so if no word leads to some states, as when they only make up the size that the user asked for.
func (r Result) usedStates() string {
	used := r.Automaton.Reachable().States
	if used == r.Automaton.States {
		return ""
	}
	return fmt.Sprintf(" (only %d %s used)", used, english.PluralWord(used, "is", "are"))
}

// Progress is the summary of a run that is still going.
func (r Result) Progress() string {
	summary := "trying " + States(max(r.Size, r.LowerBound))
	if r.Automaton != nil {
		summary = r.Summary()
	}
	if r.Unfinished == nil {
		return summary
	}
	return summary + "; " + r.CasesDone()
}

// CasesDone says how far the unfinished proof has come, as in "40% of the cases with 6 states are ruled out".
func (r Result) CasesDone() string {
	percent := min(int(100*r.Unfinished.Done()), 99)
	return fmt.Sprintf("%d%% of the cases with %s are ruled out", percent, States(r.Unfinished.States))
}

// States returns "1 state", "2 states" and so on.
func States(n int) string { return english.Plural(n, "state", "") }

func (r Result) wrongWords(joint string) string {
	if len(r.Misclassified) == 0 {
		return ""
	}
	return joint + english.Plural(len(r.Misclassified), "word", "") + " wrong"
}

// A Report is a result as users store it and editors receive it. With no
// automaton, States is 0.
type Report struct {
	Status        Status           `json:"status"`
	States        int              `json:"states"`
	LowerBound    int              `json:"lowerBound"`
	Suffice       int              `json:"suffice,omitempty"`
	Alphabet      []string         `json:"alphabet"`
	Classes       nfa.Classes      `json:"classes,omitempty"`
	Initial       int              `json:"initial"`
	Final         []int            `json:"final"`
	Transitions   []nfa.Transition `json:"transitions"`
	Misclassified []nfa.Word       `json:"misclassified"`
	Symbols       sample.Mode      `json:"symbols"`
	Encoding      string           `json:"encoding"`
	Goal          sample.Goal      `json:"goal,omitempty"` // only if it is likeliest
	Cost          *[]int           `json:"cost,omitempty"`
	Optimal       *bool            `json:"optimal,omitempty"`
	Message       string           `json:"message,omitempty"`
	Note          string           `json:"note,omitempty"`
}

// Report returns the result in its stored form.
func (r Result) Report() Report {
	a := r.Automaton
	if a == nil {
		a = nfa.New(0, r.Alphabet, nil, nil)
	}
	report := Report{
		Status: r.Status, States: a.States, LowerBound: r.LowerBound, Suffice: r.Suffice(),
		Alphabet: a.Alphabet, Classes: a.Classes, Final: a.Final, Transitions: a.Transitions, Misclassified: []nfa.Word{},
		Symbols: r.Symbols, Encoding: r.Encoding, Message: r.Message, Note: r.Note,
	}
	for _, example := range r.Misclassified {
		report.Misclassified = append(report.Misclassified, example.Word)
	}
	if r.Goal == sample.Likeliest {
		report.Goal = r.Goal
	}
	if r.Cost != nil {
		report.Cost, report.Optimal = &r.Cost, &r.Optimal
	}
	return report
}

// MarshalJSON writes the result's [Report].
func (r Result) MarshalJSON() ([]byte, error) { return json.Marshal(r.Report()) }
