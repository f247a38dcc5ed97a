package family

import (
	"maps"
	"slices"
	"sync"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// A Unit is a file with all that it includes.
type Unit struct {
	// Files has the unit's own file first.
	Files []*Summary

	names
	location  string // its absolute path
	includes  []*Unit
	includers []*Unit             // the other units that include its file, directly or not
	named     []string            // the paths in its declarations
	declared  []*Unit             // those of them that were read
	closed    bool                // see Files.Closed
	lacking   []program.Signature // the predicates that it needs, and does not supply
	suppliers func() []*Unit
}

// File returns the text of the unit's own file.
func (u *Unit) File() *source.File { return u.Files[0].Syntax.File }

// Path returns the path of the unit's own file.
func (u *Unit) Path() string { return u.File().Path }

// Identity is the same for all paths to the unit's own file.
func (u *Unit) Identity() string { return u.Files[0].identity }

// Derives reports whether a predicate stands in some head.
func (n *names) Derives(s program.Signature) bool { return n.predicates[s]&inHead != 0 }

// Uses reports whether some statement tests a predicate.
func (n *names) Uses(s program.Signature) bool { return n.predicates[s]&tested != 0 }

// IsInstance reports whether the unit has only facts and directives.
func (u *Unit) IsInstance() bool { return !u.hasRules && len(u.lacking) == 0 }

// Constants returns the constants that the unit's declarations set, each with its first value.
func (u *Unit) Constants() map[string]string {
	constants := map[string]string{}
	for _, d := range slices.Backward(u.Files[0].declarations) {
		maps.Copy(constants, d.Constants)
	}
	return constants
}

func (u *Unit) isDeclared() bool {
	return slices.ContainsFunc(u.Files[0].declarations, func(d Declaration) bool { return len(d.Names) > 0 })
}

// isWhole reports whether the unit is a program that needs nothing more.
func (u *Unit) isWhole() bool { return u.hasRules && u.hasGoal && len(u.lacking) == 0 }

func (u *Unit) supplies(s program.Signature) bool { return u.predicates[s]&supplied != 0 }

func (u *Unit) isBelow(other *Unit) bool { return IsBelow(u.location, other.location) }

func (u *Unit) contains(other *Unit) bool { return slices.Contains(u.Files, other.Files[0]) }

// mergeIncludes collects the files and the names of all that the unit includes.
func (u *Unit) mergeIncludes() {
	if len(u.includes) > 0 {
		u.Files, u.names = u.Files[:1], u.Files[0].names
		u.predicates, u.constants = maps.Clone(u.predicates), maps.Clone(u.constants)
	}
	for next := slices.Clone(u.includes); len(next) > 0; next = next[1:] {
		if !u.contains(next[0]) {
			u.Files = append(u.Files, next[0].Files[0])
			next = append(next, next[0].includes...)
			u.merge(next[0].Files[0].names)
		}
	}
	u.lacking = nil
	for signature, usage := range u.predicates {
		if usage.isLacking() {
			u.lacking = append(u.lacking, signature)
		}
	}
}

func (n *names) merge(other names) {
	for signature, usage := range other.predicates {
		n.predicates[signature] |= usage
	}
	for name, usage := range other.constants {
		n.constants[name] |= usage
	}
	n.hasRules, n.hasGoal = n.hasRules || other.hasRules, n.hasGoal || other.hasGoal
}

// lackedBy returns the predicates that some of the units need and none supplies.
func lackedBy(units []*Unit) (lacking []program.Signature) {
	for _, unit := range units {
		for _, signature := range unit.lacking {
			if !slices.ContainsFunc(units, func(u *Unit) bool { return u.supplies(signature) }) {
				lacking = append(lacking, signature)
			}
		}
	}
	return lacking
}

// link relates the units, once all are read.
func (x *Index) link() {
	for _, path := range x.files.Together {
		x.together[x.byPath[path]] = true
	}
	for _, unit := range x.Units {
		unit.mergeIncludes() // In a cycle of includes, some units were not complete when add called this.
		for _, file := range unit.Files[1:] {
			part := x.byIdentity[file.identity]
			part.includers = append(part.includers, unit)
		}
		for _, path := range unit.named {
			if named := x.byPath[path]; named != nil && named != unit && !slices.Contains(unit.declared, named) {
				unit.declared = append(unit.declared, named)
			}
		}
		unit.suppliers = sync.OnceValue(func() []*Unit { return x.guessSuppliers(unit) })
		if x.files.Closed(unit) {
			for _, file := range unit.Files {
				x.byIdentity[file.identity].closed = true
			}
		}
	}
}

// Roots returns the outermost units that include a unit's file.
func (u *Unit) Roots() []*Unit { return Outermost(u.includers) }

// Outermost returns those of some units that none of the others includes, and one of each cycle.
func Outermost(units []*Unit) (outermost []*Unit) {
	among := map[*Unit]bool{}
	for _, unit := range units {
		among[unit] = true
	}
	for _, unit := range units {
		if slices.ContainsFunc(unit.includers, func(includer *Unit) bool { return among[includer] }) {
			delete(among, unit)
		} else {
			outermost = append(outermost, unit)
		}
	}
	return outermost
}

// Has reports whether a text is one of the unit's files.
func (u *Unit) Has(file *source.File) bool {
	return slices.ContainsFunc(u.Files, func(s *Summary) bool { return s.Syntax.File == file })
}

// StatementsOf returns the summarized statements of other units, without those in files that this unit has too.
func (u *Unit) StatementsOf(others []*Unit) (statements []syntax.Node) {
	seen := map[*Summary]bool{}
	for _, other := range others {
		for _, file := range other.Files {
			if !seen[file] && !slices.Contains(u.Files, file) {
				seen[file] = true
				statements = append(statements, file.Statements...)
			}
		}
	}
	return statements
}

// Paths returns the path of each unit.
func Paths(units []*Unit) (paths []string) {
	for _, unit := range units {
		paths = append(paths, unit.Path())
	}
	return paths
}
