package analysis

import (
	"slices"
	"strings"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
)

// Statements past these limits are left to clingo, in whole or in part.
const (
	maxUses       = 300 // of variables
	maxReplaced   = 300 // constants that are replaced by their values, which also ends a cycle of #const
	maxExpansions = 64  // the rules that a statement's pools stand for
)

// safety finds the variables that get no value, by the steps that clingo takes:
// it expands pools, simplifies terms, drops what is undefined, and then lets
// atoms, assignments and ranges bind variables. Where it knows less than
// clingo, as for a constant that -c may set, a variable counts as bound.
type safety struct {
	variables
	analysis  *Analysis
	statement program.Statement

	withRanges bool // as since clingo 5.6

	// choices has the alternative of each pool in this expansion, in the order of the walk.
	choices []choice
	chosen  int

	count         int                 // of variables, with those that stand for intervals and calls
	parameters    map[string]int      // of the program part, as variables
	given         variableSet         // those parameters
	equated       map[variableSet]int // the variables that stand for arithmetic in equations
	constantsLeft int                 // that may be replaced by their values
	top           scope
	elements      []scope
}

type choice struct{ taken, of int }

// A scope is a statement without its elements, or one element.
type scope struct {
	occurring    variableSet
	bindings     []binding
	inequalities []sum // each is at least zero
	undefined    bool  // clingo drops it
}

// A binding gives some variables a value once others have one.
type binding struct{ needs, gives variableSet }

// unsafeVariables returns the unsafe variables of the collected statement, for the installed
// clingo. If its version is not known, they are unsafe for both 5.4 and 5.8.
func (s *safety) unsafeVariables(statement program.Statement) variableSet {
	if len(s.uses) > maxUses {
		return variableSet{}
	}
	// Ranges are costly to work out, and most rules are safe without them.
	s.statement, s.withRanges = statement, false
	withoutRanges := s.unsafeInAnyExpansion()
	if withoutRanges.isEmpty() {
		return withoutRanges
	}
	s.withRanges = true
	withRanges := s.unsafeInAnyExpansion()
	version := s.analysis.Contract.Clingo
	if withRanges != withoutRanges && version != nil && lacksRanges(version()) {
		return withoutRanges
	}
	return withRanges
}

func lacksRanges(version string) bool {
	return strings.HasPrefix(version, "5.4.") || strings.HasPrefix(version, "5.5.")
}

func (s *safety) unsafeInAnyExpansion() (unsafe variableSet) {
	s.choices = s.choices[:0]
	for range maxExpansions {
		unsafe = unsafe.or(s.unsafeInExpansion())
		if !s.nextExpansion() {
			break
		}
	}
	return unsafe
}

// choose returns which of some alternatives this expansion has.
func (s *safety) choose(alternatives int) int {
	if alternatives < 2 {
		return 0
	}
	if s.chosen == len(s.choices) {
		s.choices = append(s.choices, choice{of: alternatives})
	}
	s.chosen++
	return s.choices[s.chosen-1].taken
}

// nextExpansion moves on to the next combination of alternatives, and reports whether there is one.
func (s *safety) nextExpansion() bool {
	for last := range slices.Backward(s.choices) {
		s.choices[last].taken++
		if s.choices[last].taken < s.choices[last].of {
			s.choices = s.choices[:last+1]
			return true
		}
	}
	return false
}

// startExpansion forgets the previous expansion, and keeps its memory.
func (s *safety) startExpansion() {
	s.chosen = 0
	s.count = len(s.all)
	s.constantsLeft = maxReplaced
	s.parameters, s.given = nil, variableSet{}
	s.equated = nil
	s.top = scope{bindings: s.top.bindings[:0]}
	s.elements = s.elements[:0]
}

func (s *safety) unsafeInExpansion() (unsafe variableSet) {
	s.startExpansion()
	s.addStatement(s.statement.Node)
	if s.top.undefined || s.count > maxVariables {
		return variableSet{}
	}
	globals := s.globals()
	for _, element := range s.elements {
		s.top.occurring = s.top.occurring.or(element.occurring.and(globals))
	}
	for i := range s.top.bindings {
		s.top.bindings[i].needs = s.top.bindings[i].needs.and(globals)
	}
	ranges := s.top.findRanges(nil)
	unsafe = s.top.unbound(s.given.or(ranges.finite()))
	for _, element := range s.elements {
		bound := globals.or(s.given).or(element.findRanges(ranges).finite())
		unsafe = unsafe.or(element.unbound(bound))
	}
	return unsafe.and(firstVariables(len(s.all)))
}

// globals returns the global variables. clingo tells them from local ones before it expands pools and simplifies.
func (s *safety) globals() variableSet {
	globals := s.top.occurring
	// A disjunct, or one of several edges, has its variables to itself at first.
	hasSeparateHeads := s.statement.Kind == syntax.Edge || s.statement.Node.Child(0).Kind() == syntax.Disjunction
	for _, u := range s.uses {
		wasGlobal := u.element.Kind() == syntax.None && (!u.inHead || !hasSeparateHeads)
		if wasGlobal {
			globals = globals.or(setOf(u.variable))
		}
	}
	return globals
}

// unbound applies the bindings until no more variables get a value, and returns those that have none.
func (c *scope) unbound(bound variableSet) variableSet {
	for before := (variableSet{}); ; before = bound {
		for _, b := range c.bindings {
			if b.needs.without(bound).isEmpty() {
				bound = bound.or(b.gives)
			}
		}
		if bound == before {
			return c.occurring.without(bound)
		}
	}
}

func (c *scope) add(other scope) {
	c.occurring = c.occurring.or(other.occurring)
	c.bindings = append(c.bindings, other.bindings...)
	c.inequalities = append(c.inequalities, other.inequalities...)
	c.undefined = c.undefined || other.undefined
}

// maxVariables is the most that a statement may have.
const maxVariables = 256

// A variableSet has a bit for each variable. It ignores those past maxVariables.
type variableSet [maxVariables / 64]uint64

func setOf(variable int) (set variableSet) {
	if variable < maxVariables {
		set[variable/64] = 1 << (variable % 64)
	}
	return set
}

func firstVariables(count int) (set variableSet) {
	for i := range set {
		set[i] = 1<<min(max(count-64*i, 0), 64) - 1
	}
	return set
}

func (v variableSet) or(w variableSet) variableSet {
	return variableSet{v[0] | w[0], v[1] | w[1], v[2] | w[2], v[3] | w[3]}
}

func (v variableSet) without(w variableSet) variableSet {
	return variableSet{v[0] &^ w[0], v[1] &^ w[1], v[2] &^ w[2], v[3] &^ w[3]}
}

func (v variableSet) and(w variableSet) variableSet { return v.without(v.without(w)) }
func (v variableSet) isEmpty() bool                 { return v == variableSet{} }
func (v variableSet) has(variable int) bool         { return !v.and(setOf(variable)).isEmpty() }
