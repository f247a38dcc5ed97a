package properties

import (
	"slices"
	"strings"
	"sync"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/builtin"
	"nfa-lsp/source"
)

// A family is an encoding that is known to be right, together with its variants.
// Its checker is the rules that let only fitting automata through, and all of those.
type family struct {
	text string
	// properties are those of an unchanged copy.
	properties Properties
	// generators name the predicates whose rules a variant may replace, and
	// restrictions those that rule out fitting automata. Neither is part of the checker.
	generators, restrictions []string
	// symmetry names the predicates of the symmetry breaking.
	symmetry []string

	parsed func() *program.Program
	rules  func() []familyRule
}

// A role is what a rule does in its family.
type role int

const (
	checker role = iota
	symmetryBreaking
	replaceable
)

type familyRule struct {
	shape
	role         role
	isConstraint bool
}

var (
	exact      = Properties{Sound: true, AllNFAs: true, MonotoneInSize: true, MonotoneInWords: true, IgnoresStateNumbers: true, OnlyChecksWords: true}
	automaton  = []string{Delta.Name, Final.Name}
	evenLoops  = []string{Delta.Name, Final.Name, "not_delta", "not_final"}
	forwardRun = `
		{ delta(I,C,J) } :- q(I), symbol(C), q(J).
		{ final(I) } :- q(I).
		x(lambda,0).
		x(W,M) :- q(I), q(M), join(U,C,W), x(U,I), delta(I,C,M).
		:- q(N), x(W,N), final(N), negative(W).
		:- positive(W), { final(N) : q(N), x(W,N) } = 0.`
)

var families = map[string]*family{
	"default": {text: builtin.Text("default"), properties: exact, generators: automaton, symmetry: []string{"pinned", "ranked", "tied"}},
	"plain":   {text: builtin.Text("plain"), properties: exact, generators: automaton},
	"sat":     {text: builtin.Text("sat"), properties: exact, generators: automaton},
	"paper": {
		text: builtin.Text("paper"), generators: evenLoops, restrictions: []string{"has_state"},
		properties: Properties{Sound: true, MonotoneInSize: true, MonotoneInWords: true, IgnoresStateNumbers: true},
	},
	"paper, with x derived and not guessed": {text: forwardRun, properties: exact, generators: automaton},
	"dfa": {
		// The checker counts on the one rule that makes the automaton deterministic.
		text: builtin.Text("dfa"), generators: []string{Final.Name}, symmetry: []string{"distinct", "pinned", "free", "first", "last", "entered"},
		properties: Properties{Sound: true, AllDFAs: true, MonotoneInSize: true, MonotoneInWords: true, IgnoresStateNumbers: true, OnlyChecksWords: true},
	},
}

func init() {
	for _, f := range families {
		f.parsed = sync.OnceValue(func() *program.Program { return program.Load(source.NewFile("", f.text), nil, program.Options{}) })
		f.rules = sync.OnceValue(f.readRules)
	}
}

// OfMethod returns the properties of a search in Go that goes through all automata.
func OfMethod() Properties { return exact }

// propertiesOfCopy returns the properties of a program that has the family's very text.
func (f *family) propertiesOfCopy(p *program.Program) Properties {
	copied := f.properties
	copied.Symmetry.Constraints = slices.DeleteFunc(slices.Clone(p.Statements), func(statement program.Statement) bool {
		return statement.Kind != syntax.Constraint || f.roleOf(statement) != symmetryBreaking
	})
	return copied
}

// readRules returns the family's rules, those of the checker first.
func (f *family) readRules() (rules []familyRule) {
	for _, statement := range f.parsed().Statements {
		if !hasNoEffect(statement) {
			rules = append(rules, familyRule{shapeOf(f.parsed(), statement), f.roleOf(statement), statement.Kind == syntax.Constraint})
		}
	}
	slices.SortStableFunc(rules, func(a, b familyRule) int { return int(a.role - b.role) })
	return rules
}

func (f *family) roleOf(statement program.Statement) role {
	isAbout := func(names []string) bool {
		return mentions(statement, func(o program.Occurrence) bool {
			return slices.Contains(names, o.Name) && (o.Role == program.Derived || statement.Kind == syntax.Constraint)
		})
	}
	switch {
	case isAbout(f.symmetry):
		return symmetryBreaking
	case isAbout(f.restrictions), statement.Kind != syntax.Constraint && isAbout(f.generators):
		return replaceable
	}
	return checker
}

// optionComments returns a program's comments that pass options to clingo.
func optionComments(p *program.Program) (options []string) {
	main := p.Files[0]
	for _, span := range main.Comments {
		if text, isHeader := strings.CutPrefix(main.At(span).Text(), "%@"); isHeader && strings.Contains(text, "options") {
			options = append(options, strings.Fields(text)...)
		}
	}
	return options
}
