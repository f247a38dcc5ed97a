// Package answers finds the answer sets of any program, and lays them out for
// a reader: sorted, grouped by predicate, filtered and compared.
package answers

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
)

// The names of the two groups that are no predicate.
const (
	simpleGroup     = "no arguments"
	assignmentGroup = "assignment"
)

// A Set is the shown part of one answer set. It is immutable, and sorts its atoms when first asked.
type Set struct {
	// Number counts from 1, in the order in which clingo found the answers.
	Number int
	Model  clingo.Model

	groups func() map[string][]clingo.Term
}

// NewSet returns the set of a model.
func NewSet(number int, model clingo.Model) *Set {
	set := &Set{Number: number, Model: model}
	set.groups = sync.OnceValue(set.group)
	return set
}

// Size returns the number of atoms and assigned variables.
func (s *Set) Size() int { return len(s.Model.Atoms) + len(s.Model.Assignment) }

func (s *Set) group() map[string][]clingo.Term {
	byPredicate := map[program.Signature][]clingo.Term{}
	for _, atom := range s.Model.Atoms {
		predicate := PredicateOf(atom)
		if predicate.Arity == 0 {
			predicate.Name = ""
		}
		byPredicate[predicate] = append(byPredicate[predicate], atom)
	}
	groups := map[string][]clingo.Term{}
	for predicate, atoms := range byPredicate {
		groups[groupOf(predicate)] = atoms
	}
	if len(s.Model.Assignment) > 0 {
		groups[assignmentGroup] = slices.Clone(s.Model.Assignment)
	}
	for name, atoms := range groups {
		slices.SortFunc(atoms, Compare)
		// clingo prints an atom twice if it is shown both as an atom and as a term.
		groups[name] = slices.Compact(atoms)
	}
	return groups
}

// PredicateOf returns an atom's predicate. A tuple has the empty name.
func PredicateOf(atom clingo.Term) program.Signature {
	name, arguments := atom.Split()
	return program.Signature{Name: name, Arity: len(arguments)}
}

// groupOf puts all atoms without arguments together, as each would be alone in its group.
func groupOf(predicate program.Signature) string {
	switch {
	case predicate.Arity == 0:
		return simpleGroup
	case predicate.Name == "":
		return "tuples of " + strconv.Itoa(predicate.Arity)
	}
	return predicate.String()
}

// Of returns the atoms of one predicate, sorted. The caller must not change them.
func (s *Set) Of(predicate program.Signature) []clingo.Term {
	atoms := s.groups()[groupOf(predicate)]
	if predicate.Arity > 0 {
		return atoms
	}
	if atom := clingo.Term(predicate.Name); slices.Contains(atoms, atom) {
		return []clingo.Term{atom}
	}
	return nil
}

// Atoms returns all atoms, sorted by predicate and then by arguments.
func (s *Set) Atoms() []clingo.Term {
	atoms := make([]clingo.Term, 0, len(s.Model.Atoms))
	for _, name := range slices.SortedFunc(maps.Keys(s.groups()), compareGroups) {
		if name != assignmentGroup {
			atoms = append(atoms, s.groups()[name]...)
		}
	}
	return atoms
}

// compareGroups puts the atoms without arguments first, and the assignment last.
func compareGroups(a, b string) int {
	rank := func(name string) int {
		switch name {
		case simpleGroup:
			return -1
		case assignmentGroup:
			return 1
		}
		return 0
	}
	return cmp.Or(rank(a)-rank(b), Compare(clingo.Term(a), clingo.Term(b)))
}

// Compare orders terms by their text, but the numbers in them by value, so p(9) comes before p(10).
func Compare(a, b clingo.Term) int {
	restA, restB := string(a), string(b)
	for restA != "" && restB != "" {
		var partA, partB part
		partA, restA = nextPart(restA)
		partB, restB = nextPart(restB)
		if partA != partB {
			return cmp.Or(cmp.Compare(partA.first, partB.first), cmp.Compare(partA.value, partB.value))
		}
	}
	return cmp.Or(len(restA)-len(restB), strings.Compare(string(a), string(b)))
}

// A part of a term is one byte, or a number with its sign. For a number, first
// is '0', so that all numbers sort together.
type part struct {
	first byte
	value int
}

func nextPart(text string) (next part, rest string) {
	end, sign := 0, 1
	if text[0] == '-' {
		end, sign = 1, -1
	}
	start := end
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		next.value = 10*next.value + sign*int(text[end]-'0')
		end++
	}
	if end == start {
		return part{first: text[0]}, text[1:]
	}
	next.first = '0'
	return next, text[end:]
}
