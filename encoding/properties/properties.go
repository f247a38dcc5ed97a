// Package properties works out what is true of an encoding from its rules.
// Each property is shown by a sufficient condition, so false means "not shown".
// No header comment is taken on trust.
package properties

import (
	"slices"

	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
)

// The predicates from which the automaton is read.
var (
	Delta = program.Signature{Name: "delta", Arity: 3}
	Final = program.Signature{Name: "final", Arity: 1}
)

// Properties say which shortcuts a search may take under an encoding.
type Properties struct {
	// Sound says that every answer is an automaton that fits the words.
	Sound bool
	// AllNFAs says that every fitting NFA is an answer, up to the numbers of its states.
	AllNFAs bool
	// AllDFAs says that the answers are the fitting complete DFAs.
	AllDFAs bool
	// MonotoneInSize says that with an answer at one size, there is one at each larger size.
	MonotoneInSize bool
	// MonotoneInWords says that no answer for some words means none for more words over the same alphabet.
	MonotoneInWords bool
	// IgnoresStateNumbers says that an answer stays one when the states other than 0
	// are renumbered, once the [Symmetry] constraints are left out.
	IgnoresStateNumbers bool
	// OnlyChecksWords says that the words serve only to check that the automaton
	// fits. A fitting automaton is then an answer for all words exactly if it is one
	// for no words, and at the same cost.
	OnlyChecksWords bool

	Symmetry Symmetry
}

// Symmetry is the symmetry breaking that an encoding has from a built-in one.
type Symmetry struct {
	// Constraints keep only some of the numberings of each automaton.
	Constraints []program.Statement
	// Clash is a rule that tells states apart by their numbers, or nil. Beside it
	// the constraints could rule out every numbering, so they must be left out.
	Clash *program.Statement
}

// Of returns the properties of a program.
func Of(p *program.Program) Properties {
	for _, f := range families {
		if len(p.Files) == 1 && p.Files[0].Text == f.text {
			return f.propertiesOfCopy(p) // Most runs end here, and are spared the matching of rules.
		}
	}
	m := closestFamily(p)
	if m.isUnchanged() {
		copied := m.family.properties
		copied.Symmetry.Constraints = m.symmetryConstraints()
		return copied
	}
	var found Properties
	found.Symmetry, found.IgnoresStateNumbers = symmetryOf(p, m)
	if slices.ContainsFunc(p.Statements, changesHowClingoRuns) {
		return found
	}
	found.Sound = m.isSound()
	found.OnlyChecksWords = found.Sound && !slices.ContainsFunc(m.others(), m.dependsOnWords)
	found.MonotoneInWords = found.OnlyChecksWords || isLocalToWords(p)
	return found
}

// changesHowClingoRuns reports whether a statement has effects that the rules do not show.
func changesHowClingoRuns(statement program.Statement) bool {
	switch statement.Kind {
	case syntax.Script, syntax.Program, syntax.Theory, syntax.Aspif, syntax.Broken:
		return true
	case syntax.Include:
		return statement.Node.Child(0).Kind() != syntax.String
	}
	return false
}

// hasNoEffect reports whether a statement plays no part in solving. An encoding's #show is never passed on.
func hasNoEffect(statement program.Statement) bool {
	isFileInclude := statement.Kind == syntax.Include && !changesHowClingoRuns(statement)
	return isFileInclude || statement.Kind == syntax.Show || statement.Kind == syntax.Defined
}

// mentions reports whether some occurrence of a predicate in a statement passes a test.
func mentions(statement program.Statement, test func(program.Occurrence) bool) (found bool) {
	program.Occurrences(statement.Node, func(o program.Occurrence) { found = found || test(o) })
	return found
}

// walk visits each node below a statement with the nodes above it, from the statement inwards.
func walk(statement syntax.Node, visit func(node syntax.Node, above []syntax.Node)) {
	var above []syntax.Node
	var descend func(syntax.Node)
	descend = func(parent syntax.Node) {
		above = append(above, parent)
		for child := range parent.Children() {
			visit(child, above)
			descend(child)
		}
		above = above[:len(above)-1]
	}
	descend(statement)
}

// positiveAtoms returns the atoms without a pool that stand unnegated in a Body or a Condition.
func positiveAtoms(list syntax.Node) (atoms []syntax.Node) {
	for literal := range list.Children() {
		if atom := literal.Child(0); invoke.IsPositiveAtom(literal) && atom.Len() == 1 {
			atoms = append(atoms, atom)
		}
	}
	return atoms
}

// signatureOf returns the predicate of an atom with one list of arguments.
func signatureOf(atom, arguments syntax.Node) program.Signature {
	name := atom.Name()
	if atom.Negative() {
		name = "-" + name
	}
	return program.Signature{Name: name, Arity: arguments.Len()}
}
