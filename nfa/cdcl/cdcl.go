// Package cdcl is a small SAT solver by conflict-driven clause learning, whose
// variables come in vectors. Beside clauses it knows what an NFA does with sets
// of states: a vector is the Boolean product of another and a matrix, and two
// vectors are both true at some index, or at none.
//
// As clauses, a product of width k takes k² further variables, and an
// intersection takes k. Here they take none, which is faster and also gives
// better learned clauses. They are propagated on bit sets, and a clause for
// what they implied is made only when a conflict needs one.
package cdcl

import (
	"context"
	"runtime"
)

// A Verdict is the outcome of [Solver.Solve].
type Verdict int

// The verdicts.
const (
	Unknown Verdict = iota
	Satisfiable
	Unsatisfiable
)

// Stats count a solver's effort. A step is about one look at a clause or a product.
type Stats struct{ Steps, Conflicts, Choices int }

// A Solver holds constraints, and what it has learned from them. More can be added between calls of [Solver.Solve].
type Solver struct {
	Stats Stats

	width int
	all   uint32 // a bit for each index of a vector
	// known has the literals that are true.
	known        literalSet
	trail        []assignment
	positions    []int32 // by variable: where in the trail it got its value
	levelStarts  []int   // in the trail
	propagated   progress
	falseEntries falseEntries
	// conflict is a false literal that conflictReason implies, if hasConflict is set.
	hasConflict    bool
	conflict       Literal
	conflictReason reason
	// isRefuted says that the constraints have no model under any assumptions.
	isRefuted bool

	constraints constraints
	clauses     clauses
	order       order
	analysis    analysis
	restarts    restarts
	suspension  suspension
}

// New returns a solver whose vectors have a width of at most [MaxWidth].
func New(width int) *Solver {
	s := &Solver{width: width, all: 1<<width - 1, order: order{increment: 1}, clauses: newClauses(width), suspension: newSuspension()}
	s.assign(s.addVector().yes(), s.all, reason{})
	return s
}

// NewVector returns a vector of new variables.
func (s *Solver) NewVector() Vector {
	v := s.addVector()
	for i := range s.width {
		s.order.add(s.variable(v.At(i)), v.At(i))
	}
	return v
}

// addVector makes room for a vector, whose variables are never chosen.
func (s *Solver) addVector() Vector {
	v := side(len(s.known)).vector()
	s.known, s.positions = append(s.known, 0, 0), append(s.positions, make([]int32, s.width)...)
	s.falseEntries.columns = append(s.falseEntries.columns, 0)
	s.constraints.addVector()
	s.clauses.addVector()
	s.order.addVector(s.width)
	s.analysis.addVector()
	s.suspension.addVector()
	return v
}

// variable numbers the variables without gaps.
func (s *Solver) variable(l Literal) int32 { return int32(int(l.side().vector())*s.width + l.index()) }

// Model returns, as a bit set, the indexes at which a vector is true in the model that [Solver.Solve] has just found.
func (s *Solver) Model(v Vector) uint32 { return s.known[v.yes()] }

// stepsPerCheck is how many steps pass between two looks at the context.
const stepsPerCheck = 1 << 17

// Solve looks for a model in which the assumptions hold. It gives up when ctx ends, or after
// about so many steps and at least one conflict, so that even short calls get somewhere in the end.
func (s *Solver) Solve(ctx context.Context, assumptions []Literal, steps int) Verdict {
	s.backtrack(0)
	start, nextCheck := s.Stats, s.Stats.Steps+stepsPerCheck
	for !s.isRefuted {
		s.propagate()
		switch {
		case s.hasConflict:
			s.resolveConflict()
		case s.Stats.Steps-start.Steps >= steps && s.Stats.Conflicts > start.Conflicts:
			return Unknown
		case s.Stats.Steps >= nextCheck:
			if ctx.Err() != nil {
				return Unknown
			}
			nextCheck = s.Stats.Steps + stepsPerCheck
			runtime.Gosched() // A server that searches on all cores must still answer at once.
		case s.restarts.isDue():
			s.restarts.begin()
			s.backtrack(len(assumptions))
		case s.Stats.Conflicts >= s.clauses.nextReduction:
			s.reduce()
		case s.Stats.Conflicts >= s.suspension.nextChange:
			s.changeSuspension()
		case s.level() < len(assumptions):
			if s.known.has(assumptions[s.level()].Not()) {
				return Unsatisfiable
			}
			s.decide(assumptions[s.level()])
		default:
			choice, found := s.choose(s.level() - len(assumptions))
			switch {
			case found:
				s.Stats.Choices++
				s.decide(choice)
			case s.suspension.isOn:
				s.changeSuspension() // A suspended constraint may be broken.
			default:
				return Satisfiable
			}
		}
	}
	return Unsatisfiable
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
	s.implyLiteral(learned[0], s.clauses.learn(learned, glue))
	s.order.decay()
	s.restarts.note(glue)
}
