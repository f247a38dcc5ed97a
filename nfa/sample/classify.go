package sample

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/nfa"
	"nfa-lsp/source"
)

// ParseFor reads words that an automaton is to classify, which was learned in
// the given mode. That mode holds unless the options or the file set one. A
// symbol that the automaton does not know gets a warning.
func ParseFor(a *nfa.Automaton, learned Mode, parse func(Options) *Document, options Options) (*Document, []source.Problem) {
	options.Unlabelled = true
	symbols := a.Classes.Expand(a.Alphabet)
	options.literalBlanks = cmp.Or(options.Symbols, learned) == Chars && slices.Contains(symbols, " ")
	d := parse(options)
	var problems []source.Problem
	warn := func(entry Entry, message string) {
		problems = append(problems, source.Problem{Location: d.Locate(entry.WordSpan), Severity: source.Warning, Code: "symbols", Message: message})
	}
	if _, set := d.Directive("symbols"); !set && options.Symbols == "" && learned == Words && d.Symbols == Chars {
		// An Abbadingo file's 0 1 1 is another file's 011.
		joined := slices.IndexFunc(d.Entries, func(e Entry) bool { return e.Word.Len() > 1 })
		spaced := slices.ContainsFunc(d.Entries, func(e Entry) bool { return strings.ContainsFunc(d.File.At(e.WordSpan).Text(), isBlank) })
		if ModeFor(symbols) == Chars && joined >= 0 && !spaced && !source.HasErrors(d.Problems) {
			warn(d.Entries[joined], "read as one symbol per character, like the automaton's; pass `--symbols words` if this is one symbol")
		} else {
			options.Symbols = Words
			d = parse(options)
		}
	}
	known := map[string]bool{}
	for _, symbol := range symbols {
		known[symbol] = true
	}
	for _, entry := range d.Entries {
		for symbol := range entry.Word.All() {
			if !known[symbol] && len(problems) < maxAlike {
				known[symbol] = true
				warn(entry, fmt.Sprintf("the automaton does not know the symbol %s, and rejects each word that has it", excerpt(symbol)))
			}
		}
	}
	return d, slices.Concat(d.Problems, problems, d.checkClassNames(a.Classes))
}

// A Score counts how an automaton's verdicts meet the labels.
type Score struct {
	TruePositives  int `json:"truePositives"`
	FalsePositives int `json:"falsePositives"`
	TrueNegatives  int `json:"trueNegatives"`
	FalseNegatives int `json:"falseNegatives"`
}

// Add counts one verdict. That on a query counts for nothing.
func (s *Score) Add(label Label, accepted bool) {
	switch {
	case label == Positive && accepted:
		s.TruePositives++
	case label == Positive:
		s.FalseNegatives++
	case label == Negative && accepted:
		s.FalsePositives++
	case label == Negative:
		s.TrueNegatives++
	}
}

// Accuracy is the share of right verdicts.
func (s Score) Accuracy() Share {
	right := s.TruePositives + s.TrueNegatives
	return Share{right, right + s.FalsePositives + s.FalseNegatives}
}

// Precision is the share of positive words among the accepted ones.
func (s Score) Precision() Share { return Share{s.TruePositives, s.TruePositives + s.FalsePositives} }

// Recall is the share of accepted words among the positive ones.
func (s Score) Recall() Share { return Share{s.TruePositives, s.TruePositives + s.FalseNegatives} }

// A Share is a fraction, which is undefined for a whole of 0.
type Share struct{ Part, Whole int }

// String returns "0.7500 (3 of 4)".
func (s Share) String() string {
	if s.Whole == 0 {
		return "undefined (0 of 0)"
	}
	return fmt.Sprintf("%.4f (%d of %d)", float64(s.Part)/float64(s.Whole), s.Part, s.Whole)
}

// MarshalJSON writes a number, or null.
func (s Share) MarshalJSON() ([]byte, error) {
	if s.Whole == 0 {
		return []byte("null"), nil
	}
	return fmt.Append(nil, float64(s.Part)/float64(s.Whole)), nil
}
