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

	// Predicates holds those of the program in the order of the text, then the contract's others.
	Predicates []*Predicate
	predicates map[program.Signature]*Predicate
	constants  map[string]syntax.Node // the #const of each
	unfinished map[string]bool        // names in broken statements, of unknown arity
	hasShow    bool
	docs       func() map[program.Signature][]doc
}

// A Predicate is all that is known of one signature.
type Predicate struct {
	program.Signature
	Roles program.Role
	// Definition is its first atom in a head, or else its #defined, or the zero Node.
	Definition syntax.Node
	// Input and Output are set if the contract gives or reads it.
	Input, Output *Fixed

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
		switch node := statement.Node; statement.Kind {
		case syntax.Const:
			a.constants[node.Child(0).Text()] = node
		case syntax.Show:
			a.hasShow = a.hasShow || node.Len() == 0 || node.Child(0).Kind() == syntax.Signature
		case syntax.Broken:
			node.Walk(func(n syntax.Node) bool {
				if kind := n.Kind(); kind == syntax.Name || kind == syntax.Atom || kind == syntax.Function || kind == syntax.Constant {
					a.unfinished[n.Name()] = true
				}
				return true
			})
		}
		program.Occurrences(statement.Node, a.add)
	}
	for i, input := range contract.Inputs {
		if predicate := a.predicate(input.Signature); !input.Optional || predicate.Roles&program.Derived == 0 {
			predicate.Input = &contract.Inputs[i]
		}
	}
	for i, output := range contract.Outputs {
		a.predicate(output.Signature).Output = &contract.Outputs[i]
	}
	return a
}

func (a *Analysis) add(o program.Occurrence) {
	const maxExamples = 8
	p := a.predicate(o.Signature)
	if o.Role&(program.Derived|program.Declared) != 0 && p.Roles&(program.Derived|o.Role) == 0 {
		p.Definition = o.Node
	}
	if o.Node.Kind() == syntax.Atom && len(p.examples) < maxExamples && o.Node.Child(0).Find(syntax.Variable).Kind() != syntax.None {
		p.examples = append(p.examples, o.Node)
	}
	p.Roles |= o.Role
}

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
	return p.Input != nil || p.Roles&(program.Derived|program.Declared) != 0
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
	problems := slices.Concat(a.Problems, a.checkVariables(), a.checkPredicates())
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
