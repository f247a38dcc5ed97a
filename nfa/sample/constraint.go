package sample

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
	"nfa-lsp/nfa/regex"
	"nfa-lsp/source"
)

// ParsePattern reads the pattern of @never or @always.
func ParsePattern(text string, mode Mode) (*regex.Pattern, error) {
	if mode == Words {
		return regex.Parse(text, true)
	}
	if inner, isQuoted := cutQuotes(text); isQuoted {
		return regex.Parse(inner, false)
	}
	if strings.ContainsFunc(text, isBlank) {
		return nil, errors.New("a blank in a pattern would be a symbol. Remove the blanks, put the pattern in quotes if they are symbols, or use `@symbols words`")
	}
	if text == epsilon {
		text = ""
	}
	return regex.Parse(text, false)
}

// cutQuotes removes the double quotes around an expression, if it has them. Its backslashes stay.
func cutQuotes(text string) (inner string, isQuoted bool) {
	if len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1], true
	}
	return text, false
}

// cutPattern divides the rest of a line into a pattern and the comment after it.
func (p *parser) cutPattern(rest source.Span) (pattern, comment source.Span) {
	text, inQuotes := p.at(rest), false
	end := len(text)
	for i := 0; i < end; i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '"':
			inQuotes = !inQuotes
		case text[i] == '#' && !inQuotes && i > 0 && isBlank(rune(text[i-1])):
			end = i
		}
	}
	pattern = source.Span{Start: rest.Start, End: rest.Start + len(strings.TrimRightFunc(text[:end], isBlank))}
	return pattern, source.Span{Start: rest.Start + end, End: rest.End}
}

// checkConstraints reads the patterns, and finds the problems that they and the
// words have with each other. It runs after all lines are read, when the kind of symbols is known.
func (p *parser) checkConstraints() {
	p.Constraints = nil
	for i, d := range p.Directives {
		c := constraint.Constraint{Kind: constraint.Kind(d.Name), Directive: i + 1}
		switch {
		case c.Kind == constraint.PrefixClosed:
			p.Constraints = append(p.Constraints, c)
		case (c.Kind == constraint.Never || c.Kind == constraint.Always) && d.Value != "":
			pattern, err := ParsePattern(d.Value, p.Symbols)
			if err != nil {
				p.fail(d.ValueSpan, "directive", "%v", err)
				continue
			}
			c.Pattern = pattern
			p.Constraints = append(p.Constraints, c)
		}
	}
	if !p.options.Unlabelled {
		p.Problems = append(p.Problems, p.ConstraintProblems(p.Constraints)...)
	}
}

// ConstraintProblems returns the conflicts that constraints have with each other and with the document's words.
func (d *Document) ConstraintProblems(constraints []constraint.Constraint) (problems []source.Problem) {
	if len(constraints) == 0 {
		return nil
	}
	labelled := slices.DeleteFunc(slices.Clone(d.Entries), func(entry Entry) bool { return entry.Label == Query })
	examples := d.examplesOf(labelled)
	symbols := nfa.AlphabetOf(examples)
	set, err := constraint.Compile(constraints, symbols, d.Classes)
	if err != nil {
		return []source.Problem{{Location: d.LocateConstraint(constraints[0]), Severity: source.Error, Code: "pattern", Message: err.Error()}}
	}
	conflicts := set.Conflicts(context.Background(), examples)
	for _, conflict := range conflicts[:min(len(conflicts), maxProblemsPerCode/2)] {
		severity := source.Error
		if involvesWord := conflict.Accepts.IsWord() || conflict.Rejects.IsWord(); involvesWord && len(conflicts) <= d.Errors {
			severity = source.Warning
		}
		problems = append(problems, d.conflictProblems(conflict, labelled, set.IsPrefixClosed(), severity)...)
	}
	for _, c := range constraints {
		if message := d.misspellingWarning(c, d.Classes.Expand(symbols)); message != "" {
			problems = append(problems, source.Problem{Location: d.LocateConstraint(c), Severity: source.Warning, Code: "pattern", Message: message})
		}
	}
	return problems
}

// LocateConstraint returns the place of a constraint's directive. For a flag, it returns the start of the file.
func (d *Document) LocateConstraint(c constraint.Constraint) source.Location {
	if c.Directive == 0 {
		return d.Locate(source.Span{})
	}
	return d.Locate(d.Directives[c.Directive-1].Span())
}

// conflictProblems marks both lines of a conflict. A flag has no line to mark.
func (d *Document) conflictProblems(conflict constraint.Conflict, labelled []Entry, prefixClosed bool, severity source.Severity) (problems []source.Problem) {
	type side struct {
		at      source.Location
		name    string
		hasLine bool
		fixes   []source.Fix
	}
	var sides []side
	for _, demand := range []constraint.Demand{conflict.Accepts, conflict.Rejects} {
		s := side{hasLine: demand.IsWord() || demand.Constraint.Directive > 0}
		if demand.IsWord() {
			entry := labelled[demand.Example]
			s.at, s.name = d.Locate(entry.Span()), fmt.Sprintf("the %s word %s", entry.Label, excerpt(d.Symbols.Abridge(entry.Word)))
			s.fixes = []source.Fix{{Title: "Remove the " + entry.Label.String() + " word", Edits: []source.Edit{d.Remove(entry.Span())}}}
		} else {
			s.at, s.name = d.LocateConstraint(demand.Constraint), excerpt(demand.Constraint.String())
		}
		if s.hasLine {
			s.name += fmt.Sprintf(" on line %d", s.at.Line())
		}
		sides = append(sides, s)
	}
	message := fmt.Sprintf("%s contradicts %s", sides[0].name, sides[1].name)
	instance := d.Classes.Instance(conflict.Word)
	if !conflict.Accepts.IsWord() && !conflict.Rejects.IsWord() {
		message += " for the word " + excerpt(d.Symbols.Abridge(instance))
	}
	message += d.classesNote(instance)
	if prefixClosed {
		message += ", given that each prefix of an accepted word is accepted"
	}
	if severity == source.Warning {
		message += ". That uses up one of the allowed errors"
	}
	for i, here := range sides {
		there := sides[1-i]
		if !here.hasLine && (there.hasLine || i > 0) {
			continue
		}
		problem := source.Problem{Location: here.at, Severity: severity, Code: "conflict", Message: message, Fixes: slices.Concat(sides[0].fixes, sides[1].fixes)}
		if there.hasLine {
			problem.Related = []source.Note{{Location: there.at, Message: "it contradicts this line"}}
		}
		problems = append(problems, problem)
	}
	return problems
}

// misspellingWarning returns a warning if a pattern looks misspelt, or "".
func (d *Document) misspellingWarning(c constraint.Constraint, symbols []string) string {
	if c.Pattern == nil || len(symbols) == 0 {
		return ""
	}
	unknown := slices.DeleteFunc(c.Pattern.Symbols(), func(symbol string) bool { return slices.Contains(symbols, symbol) })
	// A class of characters names many symbols on purpose.
	hasClass := d.Symbols != Words && strings.ContainsAny(c.Pattern.String(), `[\`)
	if len(unknown) == 0 || hasClass {
		return ""
	}
	return fmt.Sprintf("%s names the symbol %s, which no word has. Check its spelling", excerpt(c.String()), excerpt(unknown[0]))
}
