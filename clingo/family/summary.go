package family

import (
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// What a summary keeps of a file.
const (
	keptFacts      = 4  // of each predicate
	keptRules      = 32 // that derive a predicate, and as many that use it
	keptStatements = 20_000
	keptNames      = 20_000
)

// A Summary is what one file offers and needs. It keeps only the first few
// statements about each predicate, so it is small even for a large instance.
type Summary struct {
	// Syntax has at least the Statements.
	Syntax     *syntax.File
	Statements []syntax.Node

	identity     string
	includes     []string
	declarations []Declaration
	names
	isTruncated bool // it has more names than are kept
}

// names says what a file, or a file and its includes, does with each predicate and constant.
type names struct {
	predicates map[program.Signature]usage
	constants  map[string]usage
	hasRules   bool // with a body, a choice or a disjunction
	hasGoal    bool // a constraint, an optimization or a #show
}

// A usage is a set of things that are done with a name.
type usage uint8

const (
	inHead    usage = 1 << iota
	inRule          // in the head of a rule that is no fact
	supplied        // by a #const, or by a head that does not depend on the same predicate
	tested          // in a body or a condition
	mentioned       // in any other way than in a head or as the name in a #const
)

// isLacking reports whether a name is needed, and not supplied.
func (u usage) isLacking() bool { return u&(mentioned|supplied) == mentioned }

// Summarize reads a file without keeping its whole tree.
func Summarize(file *source.File) *Summary {
	s, keep := newSummary(file)
	s.Syntax = syntax.ParseOnly(file, keep)
	for statement := range s.Syntax.Root().Children() {
		s.Statements = append(s.Statements, statement)
	}
	s.declarations = Declared(s.Syntax)
	return s
}

// SummarizeParsed is [Summarize] for a file whose whole tree is at hand.
func SummarizeParsed(file *syntax.File) *Summary {
	s, keep := newSummary(file.File)
	s.Syntax, s.declarations = file, Declared(file)
	for statement := range file.Root().Children() {
		if keep(statement) {
			s.Statements = append(s.Statements, statement)
		}
	}
	return s
}

// ParseAlso parses the statements that a summary keeps, and all others that are wanted.
func ParseAlso(file *source.File, wanted func(statement syntax.Node) bool) *syntax.File {
	_, keep := newSummary(file)
	return syntax.ParseOnly(file, func(statement syntax.Node) bool {
		kept := keep(statement)
		return wanted(statement) || kept
	})
}

// newSummary returns an empty summary, and a function that adds a statement
// to it and reports whether to keep that statement.
func newSummary(file *source.File) (*Summary, func(syntax.Node) bool) {
	s := &Summary{identity: program.Identity(file.Path)}
	s.predicates, s.constants = map[program.Signature]usage{}, map[string]usage{}
	type mention struct {
		program.Signature
		role   program.Role
		isFact bool
	}
	counts, kept := map[mention]int{}, 0
	return s, func(statement syntax.Node) bool {
		isFact, limit := statement.IsFact(), keptRules
		if isFact {
			limit = keptFacts
		}
		isNew, hasPredicate := false, false
		program.Occurrences(statement, func(o program.Occurrence) {
			hasPredicate = true
			key := mention{o.Signature, o.Role, isFact}
			s.isTruncated = len(counts) >= keptNames
			if counts[key] < limit && !s.isTruncated {
				counts[key]++
				isNew = true
			}
		})
		if isFact && !isNew {
			return false
		}
		s.add(statement)
		shapesProgram := statement.Kind() == syntax.Include || statement.Kind() == syntax.Program
		isPastLimit := kept >= keptStatements && !shapesProgram
		isMoreOfTheSame := hasPredicate && !isNew
		if isPastLimit || isMoreOfTheSame {
			return false
		}
		kept++
		return true
	}
}

func (s *Summary) add(statement syntax.Node) {
	switch first := statement.Child(0); statement.Kind() {
	case syntax.Include:
		if first.Kind() == syntax.String {
			s.includes = append(s.includes, syntax.Unquote(first.Text()))
		}
	case syntax.Const:
		addUsage(s.constants, first.Text(), supplied)
	case syntax.Constraint, syntax.WeakConstraint, syntax.Optimize:
		s.hasRules, s.hasGoal = true, true
	case syntax.Show:
		s.hasGoal = true
	case syntax.Rule:
		s.hasRules = s.hasRules || !statement.IsFact()
	}
	program.Constants(statement, func(n syntax.Node) { addUsage(s.constants, n.Text(), mentioned) })
	program.Occurrences(statement, func(o program.Occurrence) { addUsage(s.predicates, o.Signature, usageOf(o, statement)) })
}

func addUsage[Name comparable](usages map[Name]usage, name Name, u usage) {
	if len(usages) < keptNames || usages[name] != 0 {
		usages[name] |= u
	}
}

func usageOf(o program.Occurrence, statement syntax.Node) usage {
	switch {
	case o.Role == program.Used:
		return tested | mentioned
	case o.Role != program.Derived:
		return mentioned
	case statement.IsFact(), statement.Kind() == syntax.Broken:
		return inHead | supplied
	case dependsOn(statement, o.Signature):
		return inHead | inRule // edge(X,Y) :- edge(Y,X) still needs edges from elsewhere.
	}
	return inHead | inRule | supplied
}

// dependsOn reports whether a rule has a predicate as a positive atom of its body.
func dependsOn(rule syntax.Node, signature program.Signature) (found bool) {
	for literal := range rule.Find(syntax.Body).Children() {
		if literal.Child(0).Kind() == syntax.Atom && literal.Negations() == 0 {
			program.Occurrences(literal, func(o program.Occurrence) { found = found || o.Signature == signature })
		}
	}
	return found
}
