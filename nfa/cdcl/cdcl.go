// Package cdcl is a small SAT solver by conflict-driven clause learning. Beside
// clauses it knows one constraint: a vector of variables is the Boolean product
// of another vector and a matrix. That is one step of an NFA on a set of states.
//
// As clauses, a product of width k takes k² further variables. Here it takes
// none: it is propagated on bit sets, and a clause for what it implied is made
// only when a conflict needs one.
package cdcl

import (
	"context"
	"runtime"
	"slices"
)

// MaxWidth is the most variables in a vector.
const MaxWidth = 32

// A Literal is a variable or its negation.
type Literal int32

// True is the literal that always holds.
const True Literal = 0

// Not returns the negation.
func (l Literal) Not() Literal { return l ^ 1 }

func (l Literal) variable() int32 { return int32(l >> 1) }

// sign is 0 for a variable and 1 for its negation.
func (l Literal) sign() int32 { return int32(l & 1) }

func literalOf(variable int32) Literal { return Literal(variable << 1) }

// A Verdict is the outcome of [Solver.Solve].
type Verdict int

// The verdicts.
const (
	Unknown Verdict = iota
	Satisfiable
	Unsatisfiable
)

type truth int8

const (
	isOpen truth = iota
	isTrue
	isFalse
)

// An assignment says when and why a variable got its value.
type assignment struct {
	level, position int32
	reason          reason
}

// Stats count a solver's effort. A step is about one look at a clause or a product.
type Stats struct{ Steps, Conflicts, Choices int }

// A Solver holds constraints, and what it has learned from them. More can be added between calls of [Solver.Solve].
type Solver struct {
	Stats Stats

	values      []truth      // by literal
	assignments []assignment // by variable
	trail       []Literal
	levelStarts []int // in the trail
	propagated  int   // how much of the trail
	// conflict is a false literal that conflictReason implies, if hasConflict is set.
	hasConflict    bool
	conflict       Literal
	conflictReason reason
	// isRefuted says that the constraints have no model under any assumptions.
	isRefuted bool

	clauses  clauses
	products products
	order    order
	analysis analysis
	restarts restarts
}

// New returns a solver whose vectors have a width of at most [MaxWidth].
func New(width int) *Solver {
	s := &Solver{products: newProducts(width), order: order{increment: 1}, clauses: newClauses()}
	s.assign(s.NewVariable(), reason{})
	return s
}

// NewVariable returns a variable that is in no vector.
func (s *Solver) NewVariable() Literal {
	variable := int32(len(s.assignments))
	s.values = append(s.values, isOpen, isOpen)
	s.assignments = append(s.assignments, assignment{})
	s.clauses.watches = append(s.clauses.watches, nil, nil)
	s.products.places = append(s.products.places, place{})
	s.analysis.marks = append(s.analysis.marks, unmarked)
	s.order.add(variable)
	return literalOf(variable)
}

// Holds reports whether a literal is true in the model that [Solver.Solve] has just found.
func (s *Solver) Holds(l Literal) bool { return s.values[l] == isTrue }

// stepsPerCheck is how many steps pass between two looks at the context.
const stepsPerCheck = 1 << 17

// Solve looks for a model in which the assumptions hold. It gives up when ctx ends, or after
// about so many steps and at least one conflict, so that even short calls get somewhere in the end.
func (s *Solver) Solve(ctx context.Context, assumptions []Literal, steps int) Verdict {
	s.backtrack(0)
	start, nextCheck := s.Stats, s.Stats.Steps+stepsPerCheck
	for !s.isRefuted {
		s.propagate()
		if s.hasConflict {
			s.resolveConflict()
			continue
		}
		if s.Stats.Steps-start.Steps >= steps && s.Stats.Conflicts > start.Conflicts {
			return Unknown
		}
		if s.Stats.Steps >= nextCheck {
			if ctx.Err() != nil {
				return Unknown
			}
			nextCheck = s.Stats.Steps + stepsPerCheck
			runtime.Gosched() // A server that searches on all cores must still answer at once.
		}
		if s.restarts.isDue() {
			s.restarts.begin()
			s.backtrack(min(s.level(), len(assumptions)))
		}
		if s.Stats.Conflicts >= s.clauses.nextReduction {
			s.reduce()
			continue
		}
		if s.level() < len(assumptions) {
			assumption := assumptions[s.level()]
			if s.values[assumption] == isFalse {
				return Unsatisfiable
			}
			s.decide(assumption)
			continue
		}
		choice, found := s.order.next(s.values)
		if !found {
			return Satisfiable
		}
		s.Stats.Choices++
		s.decide(choice)
	}
	return Unsatisfiable
}

func (s *Solver) level() int { return len(s.levelStarts) }

func (s *Solver) decide(l Literal) {
	s.levelStarts = append(s.levelStarts, len(s.trail))
	s.imply(l, reason{})
}

// imply makes a literal true, or notes the conflict if it is false.
func (s *Solver) imply(l Literal, why reason) {
	switch {
	case s.values[l] == isOpen:
		s.assign(l, why)
	case s.values[l] == isFalse && !s.hasConflict:
		s.hasConflict, s.conflict, s.conflictReason = true, l, why
	}
}

func (s *Solver) assign(l Literal, why reason) {
	s.values[l], s.values[l.Not()] = isTrue, isFalse
	s.assignments[l.variable()] = assignment{int32(len(s.levelStarts)), int32(len(s.trail)), why}
	s.trail = append(s.trail, l)
	s.products.toggle(l)
}

// propagate draws all conclusions from the trail, up to the first conflict.
func (s *Solver) propagate() {
	for s.propagated < len(s.trail) && !s.hasConflict {
		l := s.trail[s.propagated]
		s.propagated++
		s.Stats.Steps += stepsPerLiteral
		s.propagateProducts(l)
		if !s.hasConflict && len(s.clauses.watches[l]) > 0 {
			s.propagateClauses(l)
		}
	}
}

const stepsPerLiteral = 8

// backtrack undoes all levels above one.
func (s *Solver) backtrack(level int) {
	if s.level() <= level {
		return
	}
	start := s.levelStarts[level]
	for _, l := range slices.Backward(s.trail[start:]) {
		s.values[l], s.values[l.Not()] = isOpen, isOpen
		s.products.toggle(l)
		s.order.release(l.variable())
	}
	s.trail, s.levelStarts = s.trail[:start], s.levelStarts[:level]
	s.propagated = min(s.propagated, start)
}

// resolveConflict learns a clause, and goes back to the level at which that implies a literal.
func (s *Solver) resolveConflict() {
	s.hasConflict = false
	s.Stats.Conflicts++
	if s.level() == 0 {
		s.isRefuted = true
		return
	}
	learned, level, glue := s.analyze()
	s.backtrack(level)
	s.assign(learned[0], s.clauses.learn(learned, glue))
	s.order.decay()
	s.restarts.note(glue)
}
