// Package analysis answers questions about a clingo program without running
// it: what is wrong with it, what a name means, and where it is used.
package analysis

import (
	"slices"
	"strings"
	"sync"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// A Contract is what the caller knows about how a program is run. The zero
// value is for a program that may get any input.
type Contract struct {
	Inputs    []Fixed
	Outputs   []Fixed
	Constants []Fixed
	// Closed says that there is no other input, and that only Outputs are read.
	Closed bool
	// Family is for a program that is not closed.
	Family Family
	// Clingo, if set, returns the version of the clingo that will run the
	// program, or "". It is called only where the versions disagree.
	Clingo func() string
}

// A Family is what is known of the files around a program. They may be
// alternatives to one another, so they are searched for names but not checked.
type Family struct {
	// Relatives are statements of the files that the program may be run with.
	Relatives []syntax.Node
	// Unclaimed, if set, returns statements of the nearby instances that fit no program.
	Unclaimed func() []syntax.Node
	// Nearby, if set, returns statements of all nearby files.
	Nearby func() []syntax.Node
}

// A Fixed is a predicate or constant whose name the contract fixes.
type Fixed struct {
	program.Signature
	Parameters []string
	Meaning    string
	// Optional marks an input that is given only if the program does not derive it.
	Optional bool
	// Positive marks a constant that is always a number above zero.
	Positive bool
}

// An Analysis is a program with an index of its names. It is immutable.
type Analysis struct {
	*program.Program
	Contract Contract

	// Predicates holds those of the program in the order of the text, then the others.
	Predicates []*Predicate
	predicates map[program.Signature]*Predicate
	constants  map[string]syntax.Node // the #const of each, the program's own if it has one
	isTemporal bool                   // it has the program parts of telingo
	unfinished map[string]bool        // names in broken statements, of unknown arity
	hasShow    bool                   // a #show hides the predicates that are not listed
	docs       func() map[program.Signature][]doc
}

// A Predicate is all that is known of one signature.
type Predicate struct {
	program.Signature
	// Roles are those in the program. Elsewhere are those in its relatives,
	// and those that clingo or telingo give it.
	Roles, Elsewhere program.Role
	// Definition is its first atom in a head, or else its #defined, or the zero
	// Node. It lies in a relative if the program has neither.
	Definition syntax.Node
	// Input and Output are set if the contract gives or reads it.
	Input, Output *Fixed

	mentions int           // how often the program has it
	examples []syntax.Node // some of its atoms, to name its parameters after
}

// New indexes a program.
func New(p *program.Program, contract Contract) *Analysis {
	a := &Analysis{
		Program: p, Contract: contract,
		predicates: map[program.Signature]*Predicate{}, constants: map[string]syntax.Node{}, unfinished: map[string]bool{},
	}
	a.docs = sync.OnceValue(a.findDocs)
	for _, statement := range p.Statements {
		a.addStatement(statement.Node)
	}
	for _, statement := range contract.Family.Relatives {
		a.addRelative(statement)
	}
	if p.IncMode().Kind() != syntax.None {
		a.predicate(query).Elsewhere |= program.Declared | program.Used
	}
	a.joinTimeSteps()
	for i, input := range contract.Inputs {
		predicate := a.predicate(input.Signature)
		if !input.Optional || predicate.Roles&program.Derived == 0 {
			predicate.Input = &contract.Inputs[i]
		}
	}
	for i, output := range contract.Outputs {
		a.predicate(output.Signature).Output = &contract.Outputs[i]
	}
	return a
}

func (a *Analysis) addStatement(statement syntax.Node) {
	switch first := statement.Child(0); statement.Kind() {
	case syntax.Const:
		if !isOverride(a.constants[first.Text()]) {
			a.constants[first.Text()] = statement
		}
	case syntax.Program:
		a.isTemporal = a.isTemporal || slices.Contains(temporalParts, first.Text())
	case syntax.Show:
		a.hasShow = a.hasShow || statement.Len() == 0 || first.Kind() == syntax.Signature
	case syntax.Broken:
		statement.Walk(func(n syntax.Node) bool {
			switch n.Kind() {
			case syntax.Name, syntax.Atom, syntax.Function, syntax.Constant:
				a.unfinished[n.Name()] = true
			}
			return true
		})
	}
	program.Occurrences(statement, a.addOccurrence)
}

// defining are the roles that count as a definition of a predicate.
const defining = program.Derived | program.Declared

func (a *Analysis) addOccurrence(o program.Occurrence) {
	p := a.predicate(o.Signature)
	isFirstHead := o.Role == program.Derived && p.Roles&program.Derived == 0
	isFirstDefinition := o.Role == program.Declared && p.Roles&defining == 0
	if isFirstHead || isFirstDefinition {
		p.Definition = o.Node
	}
	p.addExample(o.Node)
	p.Roles |= o.Role
	p.mentions++
}

func (p *Predicate) addExample(atom syntax.Node) {
	const maxExamples = 8
	if atom.Kind() != syntax.Atom || len(p.examples) >= maxExamples {
		return
	}
	if atom.Child(0).Find(syntax.Variable).Kind() != syntax.None {
		p.examples = append(p.examples, atom)
	}
}

func (a *Analysis) addRelative(statement syntax.Node) {
	if name := statement.Child(0); statement.Kind() == syntax.Const && a.constants[name.Text()].Kind() == syntax.None {
		a.constants[name.Text()] = statement
	}
	program.Occurrences(statement, func(o program.Occurrence) {
		p := a.predicate(o.Signature)
		if o.Role == program.Derived && p.Definition.Kind() == syntax.None {
			p.Definition = o.Node
		}
		p.addExample(o.Node)
		p.Elsewhere |= o.Role
	})
}

// query is the external that clingo's <incmode> adds to a program.
var query = program.Signature{Name: "query", Arity: 1}

// temporalParts are program parts that only telingo knows.
var temporalParts = []string{"initial", "dynamic", "always", "final"}

// atPresent returns p for telingo's 'p, p' and _p, which stand for p at other time steps.
func (a *Analysis) atPresent(s program.Signature) program.Signature {
	name := positive(s).Name
	sign := strings.TrimSuffix(s.Name, name)
	if a.isTemporal {
		return program.Signature{Name: sign + strings.Trim(name, "'_"), Arity: s.Arity}
	}
	// Without those parts only a leading prime is a sign of telingo.
	return program.Signature{Name: sign + strings.TrimLeft(name, "'"), Arity: s.Arity}
}

// joinTimeSteps gives each spelling of a predicate of telingo the roles of the others.
func (a *Analysis) joinTimeSteps() {
	var shifted []*Predicate
	for _, p := range a.Predicates {
		if a.atPresent(p.Signature) != p.Signature {
			shifted = append(shifted, p)
		}
	}
	for _, p := range shifted {
		a.predicate(a.atPresent(p.Signature)).Elsewhere |= p.Roles | p.Elsewhere
	}
	for _, p := range shifted {
		present := a.predicate(a.atPresent(p.Signature))
		p.Elsewhere |= present.Roles | present.Elsewhere
	}
}

// predicate returns the entry of a signature, and adds one if there is none.
func (a *Analysis) predicate(signature program.Signature) *Predicate {
	p := a.predicates[signature]
	if p == nil {
		p = &Predicate{Signature: signature}
		a.predicates[signature] = p
		a.Predicates = append(a.Predicates, p)
	}
	return p
}

// Predicate returns nil for a signature that neither the program nor the contract has.
func (a *Analysis) Predicate(signature program.Signature) *Predicate { return a.predicates[signature] }

// Defined reports whether anything can make the predicate true, or a #defined says so.
func (p *Predicate) Defined() bool {
	return p.Input != nil || (p.Roles|p.Elsewhere)&defining != 0
}

func (a *Analysis) filesAndRelatives() []*syntax.File {
	files := slices.Clone(a.Files)
	for _, statement := range a.Contract.Family.Relatives {
		if file := statement.File(); file != files[len(files)-1] {
			files = append(files, file)
		}
	}
	return files
}

// isComplete reports whether all includes were read. A missing file could define or use anything.
func (a *Analysis) isComplete() bool {
	return !slices.ContainsFunc(a.Includes, func(i program.Include) bool { return i.File == nil && !i.Provided })
}

// FixedConstant returns the contract's constant of a name, or nil.
func (a *Analysis) FixedConstant(name string) *Fixed {
	if i := slices.IndexFunc(a.Contract.Constants, func(c Fixed) bool { return c.Name == name }); i >= 0 {
		return &a.Contract.Constants[i]
	}
	return nil
}

// Check returns all problems of all the program's files, in order.
func (a *Analysis) Check() []source.Problem {
	problems := slices.Concat(a.Problems, a.checkVariables(), a.checkPredicates(), a.checkConstants())
	source.Sort(problems)
	return problems
}

func nameAt(n syntax.Node) source.Location { return n.File().At(n.NameSpan()) }

func replace(title string, span source.Span, text string) source.Fix {
	return source.Fix{Title: title, Edits: []source.Edit{{Span: span, Text: text}}}
}

// positive drops the sign of classical negation.
func positive(s program.Signature) program.Signature {
	return program.Signature{Name: strings.TrimPrefix(s.Name, "-"), Arity: s.Arity}
}
