// Package profile counts how often each rule of a program is grounded.
package profile

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// A rule dominates if it is among the largest few and has this share of all instances.
const (
	dominantFew   = 3
	dominantShare = 0.2
)

// A Rule is a statement with its share of the ground program.
type Rule struct {
	source.Location
	Instances int
	Share     float64
	Dominant  bool

	fact bool
}

// IsSingleFact reports whether the rule is a fact with no pool or interval, whose count tells a reader nothing.
func (r Rule) IsSingleFact() bool { return r.fact && r.Instances <= 1 }

// A Profile counts the ground instances of a program's rules.
type Profile struct {
	Total int `json:"total"`
	// Rules are in the order of the program.
	Rules []Rule `json:"rules"`
}

// MarshalJSON writes the rule's place and figures.
func (r Rule) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]any{"file": r.File.Path, "line": r.Line(), "text": r.Text(), "instances": r.Instances, "dominant": r.Dominant})
}

// Count grounds a program once, with each rule marked, and counts the marks in
// clingo's output. The problems are those of [invoke.Call.Ground].
func Count(ctx context.Context, solver *clingo.Solver, call invoke.Call) (*Profile, []source.Problem, error) {
	call, problems, err := withLastStep(ctx, solver, call)
	if err != nil {
		return nil, problems, err
	}
	p, mark := &Profile{Rules: []Rule{}}, invoke.Prefix(call.Program, call.Before)+"rule("
	original := call
	call.HideShow = true
	call.Rewrite = func(statement program.Statement) (string, bool) {
		text, counted := marked(statement, mark+strconv.Itoa(len(p.Rules)))
		if counted {
			p.Rules = append(p.Rules, Rule{Location: statement.Location, fact: invoke.IsFact(statement)})
		}
		return text, counted
	}
	// As externals the marks have no known value, so clingo keeps them in the ground rules.
	call.After = fmt.Sprintf("#external %s0..%d).", mark, len(call.Program.Statements))
	counter := markCounter{profile: p, mark: mark, facts: map[string]bool{}}
	_, err = call.Ground(ctx, solver, counter.addLine)
	if invoke.IsFaulty(err) {
		// Messages about the marked rules would quote the marks, and have no exact places.
		problems, plainErr := original.Ground(ctx, solver, func(string) {})
		return nil, problems, cmp.Or(plainErr, err)
	}
	if err != nil {
		return nil, nil, err
	}
	p.setShares()
	return p, nil, nil
}

// A markCounter counts the marks in a ground program. A mark is an atom with the
// index of a rule and, if the rule's head is an atom, that head.
type markCounter struct {
	profile *Profile
	mark    string          // how each mark starts, up to the index
	facts   map[string]bool // the heads that have been counted as facts
}

func (c markCounter) addLine(line string) {
	_, rest, found := strings.Cut(line, c.mark)
	end := strings.IndexAny(rest, ",)")
	if !found || end <= 0 || strings.HasPrefix(line, "#external") {
		return
	}
	index, head := rest[:end], rest[end:]
	isFact := head[0] == ',' && !strings.Contains(head, "):-")
	if isFact {
		if c.facts[head] {
			return // clingo prints a fact once, however many rules derive it.
		}
		c.facts[head] = true
	}
	if n, err := strconv.Atoi(index); err == nil && 0 <= n && n < len(c.profile.Rules) {
		c.profile.Rules[n].Instances++
		c.profile.Total++
	}
}

// withLastStep gives a program under <incmode> its number of steps. Only solving
// tells when to stop, so grounding alone would go on for ever.
func withLastStep(ctx context.Context, solver *clingo.Solver, call invoke.Call) (invoke.Call, []source.Problem, error) {
	if call.Program.IncMode().Kind() == syntax.None {
		return call, nil, nil
	}
	outcome, problems, err := call.Solve(ctx, solver)
	constants := map[string]string{}
	maps.Copy(constants, call.Constants)
	constants["imax"] = strconv.Itoa(outcome.Steps)
	call.Constants = constants
	return call, problems, err
}

// marked returns a statement whose ground instances each hold an atom that
// starts as given, and false for a statement that has no instances.
func marked(statement program.Statement, opening string) (string, bool) {
	node, text, mark := statement.Node, program.WithoutComments(statement.Node), opening+")"
	// addMark adds the mark to the Body or the Condition of a part of the statement.
	// If the part has none, it starts one at end with the separator.
	addMark := func(part syntax.Node, kind syntax.Kind, separator string, end int) source.Edit {
		at, addition := end, separator+mark
		if list := part.Find(kind); list.Len() > 0 {
			at, addition = list.Child(0).Span().Start, mark+", "
		} else if list.Kind() == kind {
			addition = " " + mark
		}
		at -= statement.Start
		return source.Edit{Span: source.Span{Start: at, End: at}, Text: addition}
	}
	var edits []source.Edit
	switch head := node.Child(0); statement.Kind {
	case syntax.Rule, syntax.Constraint:
		if invoke.IsPositiveAtom(head) {
			// A mark in the body would keep the head from being a fact, and so change
			// all later grounding. So the rule stays, and a copy of it derives the mark, with the head as a term.
			split := head.Span().End - statement.Start
			return fmt.Sprintf("%s\n%s,%s)%s", text, opening, text[:split], text[split:]), true
		}
		edits = append(edits, addMark(node, syntax.Body, " :- ", statement.End-1))
	case syntax.WeakConstraint, syntax.Heuristic:
		brackets := node.Child(node.Len() - 1)
		stop := strings.LastIndexByte(text[:brackets.Span().Start-statement.Start], '.')
		edits = append(edits, addMark(node, syntax.Body, " : ", statement.Start+stop))
	case syntax.Optimize:
		for element := range node.Children() {
			edits = append(edits, addMark(element, syntax.Condition, " : ", element.Span().End))
		}
	default:
		return "", false
	}
	return source.Apply(text, edits), true
}

// setShares fills in Share and Dominant.
func (p *Profile) setShares() {
	largest := make([]*Rule, len(p.Rules))
	for i := range p.Rules {
		largest[i] = &p.Rules[i]
	}
	slices.SortStableFunc(largest, func(a, b *Rule) int { return b.Instances - a.Instances })
	for rank, rule := range largest {
		rule.Share = float64(rule.Instances) / float64(max(p.Total, 1))
		rule.Dominant = rank < dominantFew && rule.Share >= dominantShare
	}
}
