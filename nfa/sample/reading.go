package sample

import (
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/source"
)

// A Reading is what flags say about a file that has no directives. The zero value says nothing.
type Reading struct {
	Case    string `json:"case,omitempty"`
	Event   string `json:"event,omitempty"`
	Symbols Mode   `json:"symbols,omitempty"`
	// Label is that of all words, as with --positive or --negative.
	Label Label `json:"label,omitempty"`
}

// Parse is like the function [Parse].
func (r Reading) Parse(file *source.File) *Document {
	return Parse(file, Options{Case: r.Case, Event: r.Event, Symbols: r.Symbols, label: r.Label})
}

// Check returns an error if the reading has a value that no flag could give.
func (r Reading) Check() error {
	if !slices.Contains([]Mode{"", Chars, Words}, r.Symbols) || !slices.Contains([]Label{"", Positive, Negative}, r.Label) {
		return fmt.Errorf("the symbols must be %s or %s, and the label %s or %s", Chars, Words, string(Positive), string(Negative))
	}
	return nil
}

// String returns the flags.
func (r Reading) String() string {
	var flags []string
	for _, flag := range [][2]string{{"--case", r.Case}, {"--event", r.Event}, {"--symbols", string(r.Symbols)}} {
		if flag[1] != "" {
			flags = append(flags, flag[0]+" "+quote(flag[1]))
		}
	}
	if r.Label != "" {
		flags = append(flags, "--"+r.Label.String())
	}
	return strings.Join(flags, " ")
}

// A Choice is a way to read a file that may resolve one of its problems.
type Choice struct {
	Title   string
	Reading Reading
}

// Choices returns the answers to a problem that asks for a flag, each added to the present reading.
func (d *Document) Choices(problem source.Problem, present Reading) (choices []Choice) {
	add := func(title string, change func(*Reading)) {
		next := present
		change(&next)
		if next != present {
			choices = append(choices, Choice{title, next})
		}
	}
	// The problems have several codes for each flag, but all name it.
	asksFor := func(flag string) bool { return strings.Contains(problem.Message, flag) }
	if asksFor("`--positive`") {
		add("Read every word as positive", func(r *Reading) { r.Label = Positive })
		add("Read every word as negative", func(r *Reading) { r.Label = Negative })
	}
	if asksFor("`--symbols words`") {
		add("Read blanks as what separates the symbols", func(r *Reading) { r.Symbols = Words })
	}
	if asksFor("`--symbols chars`") {
		add("Read each character as a symbol, blanks too", func(r *Reading) { r.Symbols = Chars })
	}
	if !asksFor("--case") && !asksFor("--event") {
		return choices
	}
	for _, column := range d.columns() {
		switch {
		case column == "":
		case problem.Code != NeedsEvent:
			add("Read it as a log, with the cases in "+excerpt(column), func(r *Reading) { r.Case = column })
		case column != present.Case:
			add("Read it as a log, with the events in "+excerpt(column), func(r *Reading) { r.Event = column })
		}
	}
	return choices
}

// columns returns the names that --case and --event could take.
func (d *Document) columns() []string {
	if d.Columns != nil {
		return d.Columns
	}
	if header := newParser(d.File, Options{}).findLogHeader(); header != nil {
		return header.names
	}
	return nil
}
