package sample

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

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
type DirectiveKind struct{ Name, Example, Doc string }

// DirectiveKinds lists the directives.
var DirectiveKinds = []DirectiveKind{
	{"encoding", "paper", "The ASP encoding: the name of a built-in one, or a path relative to this file."},
	{"errors", "2", "An automaton fits if it gets at most this many words wrong."},
	{"states", "3..8", "The sizes to try: one number, or a range such as `3..8`."},
	{"symbols", "words", "`words`: blanks separate the symbols. `chars`, the default: each character is a symbol."},
}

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
		return Sizes{}, fmt.Errorf("the range %d..%d is empty; the smaller number comes first", low, high)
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
	comment, ok := p.readPieces(rest, false)
	if !ok {
		return source.Span{Start: line.End, End: line.End}
	}
	d := Directive{Name: strings.ToLower(p.at(name)[1:]), NameSpan: name, ValueSpan: source.Span{Start: name.End, End: name.End}}
	if n := len(p.pieces); n > 0 {
		d.ValueSpan = source.Span{Start: rest.Start, End: p.pieces[n-1].End}
		if d.Value = p.at(d.ValueSpan); n == 1 {
			d.Value = p.pieces[0].text
		}
	}
	switch kind, distance := nearestKind(d.Name); {
	case distance > 2:
		p.fail(name, "directive", "unknown directive %s; there are @encoding, @errors, @states and @symbols", excerpt(p.at(name)))
	case distance > 0:
		p.fail(name, "directive", "unknown directive %s; did you mean @%s?", excerpt(p.at(name)), kind.Name).Fixes =
			[]source.Fix{fix("Change to @"+kind.Name, name, "@"+kind.Name)}
	default:
		p.addDirective(d, kind)
	}
	return comment
}

func nearestKind(name string) (nearest DirectiveKind, distance int) {
	distance = len(name) + 100
	for _, kind := range DirectiveKinds {
		if d := levenshtein.ComputeDistance(name[:min(len(name), 20)], kind.Name); d < distance {
			nearest, distance = kind, d
		}
	}
	return nearest, distance
}

func (p *parser) addDirective(d Directive, kind DirectiveKind) {
	first, repeated := p.Directive(d.Name)
	if repeated {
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
	if d.Value == "" {
		p.fail(d.Span(), "directive", "@%s needs a value, as in `@%[1]s %s`", d.Name, kind.Example)
	} else if err := p.apply(d); err != nil {
		p.fail(d.ValueSpan, "directive", "%v", err)
	}
}

func (p *parser) apply(d Directive) (err error) {
	switch d.Name {
	case "encoding":
		p.Encoding = d.Value
	case "states":
		p.States, err = ParseSizes(d.Value)
	case "symbols":
		var mode Mode
		if mode, err = ParseMode(d.Value); err == nil && p.options.Symbols == "" {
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
