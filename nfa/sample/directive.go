package sample

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize/english"

	"nfa-lsp/source"
)

// A Directive is a line such as "@states 3..8".
type Directive struct {
	Name      string // without the @
	Value     string // without quotes
	NameSpan  source.Span
	ValueSpan source.Span
}

// Span covers the name and the value.
func (d Directive) Span() source.Span {
	return source.Span{Start: d.NameSpan.Start, End: d.ValueSpan.End}
}

// Kind returns the description of the directive.
func (d Directive) Kind() DirectiveKind {
	kind, _ := nearestKind(d.Name)
	return kind
}

// A DirectiveKind describes one of the directives that exist.
type DirectiveKind struct {
	// Example is a value, or "" for a directive that takes none.
	Name, Example, Doc string
	// TakesPattern says that the value is a regular expression. Such a directive may be repeated.
	TakesPattern bool
}

// DirectiveKinds lists the directives.
var DirectiveKinds = []DirectiveKind{
	{Name: "always", Example: "a*", TakesPattern: true, Doc: "Each word that matches this regular expression as a whole is accepted."},
	{Name: "class", Example: "[0-9]", TakesPattern: true, Doc: "All characters of this class count as one symbol, so that those not seen are covered too."},
	{Name: "encoding", Example: "paper", Doc: "The ASP encoding: the name of a built-in one, or a path relative to this file."},
	{Name: "errors", Example: "2", Doc: "An automaton fits if it gets at most this many words wrong."},
	{Name: "fault", Example: "unsound", Doc: "The sample shows this fault of its encoding: `unsound`, `incomplete` or `lazy`. Verify writes such samples."},
	{Name: "goal", Example: "likeliest", Doc: "`smallest`: the fewest states. `likeliest`, the default if there is no negative word: the automaton that best explains the words."},
	{Name: "never", Example: ".*aa.*", TakesPattern: true, Doc: "No word that matches this regular expression as a whole is accepted."},
	{Name: "prefix-closed", Doc: "Each prefix of an accepted word is accepted."},
	{Name: "states", Example: "3..8", Doc: "The sizes to try: one number, or a range such as `3..8`."},
	{Name: "symbols", Example: "words", Doc: "`words`: blanks separate the symbols. `chars`, the default: each character is a symbol."},
}

// Faults are the values of @fault.
var Faults = []string{"unsound", "incomplete", "lazy"}

// Sizes is a range of numbers of states. The zero value means that none is given.
type Sizes struct{ Min, Max int }

// ParseSizes reads "5" or "3..8".
func ParseSizes(text string) (Sizes, error) {
	first, last, isRange := strings.Cut(text, "..")
	if !isRange {
		last = first
	}
	low, lowErr := strconv.Atoi(strings.TrimSpace(first))
	high, highErr := strconv.Atoi(strings.TrimSpace(last))
	switch {
	case high > MaxStates:
		return Sizes{}, fmt.Errorf("the limit is %d states", MaxStates)
	case lowErr != nil || highErr != nil:
		return Sizes{}, fmt.Errorf("%s is neither a number of states, like 5, nor a range, like 3..8", excerpt(text))
	case low < 1:
		return Sizes{}, errors.New("an automaton has at least 1 state")
	case low > high:
		return Sizes{}, fmt.Errorf("the range %d..%d is empty. Write the smaller number first", low, high)
	}
	return Sizes{low, high}, nil
}

// String returns what ParseSizes reads.
func (s Sizes) String() string {
	if s.Min == s.Max {
		return strconv.Itoa(s.Min)
	}
	return fmt.Sprintf("%d..%d", s.Min, s.Max)
}

// ParseMode reads "chars" or "words".
func ParseMode(text string) (Mode, error) {
	if mode := Mode(strings.ToLower(text)); mode == Chars || mode == Words {
		return mode, nil
	}
	return "", fmt.Errorf("symbols are chars or words, not %s", excerpt(text))
}

// readDirective returns the comment at the end of the line, which may be empty.
func (p *parser) readDirective(line source.Span) source.Span {
	name, rest := p.field(line)
	d := Directive{Name: strings.ToLower(p.at(name)[1:]), NameSpan: name, ValueSpan: source.Span{Start: name.End, End: name.End}}
	kind, distance := nearestKind(d.Name)
	comment, ok := p.readValue(&d, kind, rest)
	const maxTypos = 2
	switch {
	case !ok:
		return source.Span{Start: line.End, End: line.End}
	case distance > maxTypos:
		p.fail(name, "directive", "unknown directive %s. The directives are %s", excerpt(p.at(name)), directiveNames())
	case distance > 0:
		p.fail(name, "directive", "unknown directive %s. Did you mean @%s?", excerpt(p.at(name)), kind.Name).Fixes =
			[]source.Fix{fix("Change to @"+kind.Name, name, "@"+kind.Name)}
	default:
		p.addDirective(d, kind)
	}
	return comment
}

// readValue fills in a directive's value from the rest of its line, and returns the comment after it.
func (p *parser) readValue(d *Directive, kind DirectiveKind, rest source.Span) (comment source.Span, ok bool) {
	if kind.TakesPattern && rest.Start < rest.End && !strings.HasPrefix(p.at(rest), "# ") {
		d.ValueSpan, comment = p.cutPattern(rest)
		d.Value = p.at(d.ValueSpan)
		return comment, true
	}
	comment, ok = p.readTokens(rest, false)
	if n := len(p.tokens); n > 0 {
		d.ValueSpan = source.Span{Start: rest.Start, End: p.tokens[n-1].End}
		d.Value = p.at(d.ValueSpan)
	}
	if len(p.tokens) == 1 {
		d.Value = p.tokens[0].text
	}
	return comment, ok
}

func directiveNames() string {
	names := make([]string, len(DirectiveKinds))
	for i, kind := range DirectiveKinds {
		names[i] = "@" + kind.Name
	}
	return english.WordSeries(names, "and")
}

// nearestKind returns the directive whose name has the smallest edit distance from a name.
func nearestKind(name string) (nearest DirectiveKind, distance int) {
	const maxCompared = 20 // bytes, which is more than any directive has
	distance = math.MaxInt
	for _, kind := range DirectiveKinds {
		if d := levenshtein.ComputeDistance(name[:min(len(name), maxCompared)], kind.Name); d < distance {
			nearest, distance = kind, d
		}
	}
	return nearest, distance
}

func (p *parser) addDirective(d Directive, kind DirectiveKind) {
	first, repeated := p.Directive(d.Name)
	if repeated && !kind.TakesPattern {
		severity, code := source.Error, "directive"
		if first.Value == d.Value {
			severity, code = source.Warning, "duplicate"
		}
		problem := p.report(d.Span(), severity, code, "@%s is already set on line %d", d.Name, p.File.At(first.NameSpan).Line())
		problem.Related = []source.Note{{Location: p.File.At(first.Span()), Message: "first set here"}}
		problem.Fixes = []source.Fix{{Title: "Remove this directive", Edits: []source.Edit{p.Remove(d.Span())}}}
		return
	}
	p.Directives = append(p.Directives, d)
	switch {
	case kind.Example == "" && d.Value != "":
		p.fail(d.ValueSpan, "directive", "@%s takes no value. Remove the value, or remove the whole line to turn the directive off", d.Name)
	case kind.Example != "" && d.Value == "":
		p.fail(d.Span(), "directive", "@%s needs a value, as in `@%[1]s %s`", d.Name, kind.Example)
	default:
		if err := p.apply(d); err != nil {
			p.fail(d.ValueSpan, "directive", "%v", err)
		}
	}
}

func (p *parser) apply(d Directive) (err error) {
	switch d.Name {
	case "class":
		p.Classes, err = AddClass(p.Classes, d.Value)
	case "encoding":
		p.Encoding = d.Value
	case "fault":
		if !slices.Contains(Faults, d.Value) {
			return fmt.Errorf("a fault is %s, not %s", english.WordSeries(Faults, "or"), excerpt(d.Value))
		}
		p.Fault = d.Value
	case "goal":
		p.Goal, err = ParseGoal(d.Value)
	case "states":
		p.States, err = ParseSizes(d.Value)
	case "symbols":
		var mode Mode
		mode, err = ParseMode(d.Value)
		if err == nil && p.options.Symbols == "" {
			p.Symbols = mode
		}
	case "errors":
		n, err := strconv.ParseUint(d.Value, 10, 31)
		if err != nil {
			return fmt.Errorf("%s is not a number of words, like 2", excerpt(d.Value))
		}
		if p.options.Errors == nil {
			p.Errors = int(n)
		}
	}
	return err
}
