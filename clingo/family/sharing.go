package family

import (
	"context"
	"slices"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
)

// A Name is a predicate together with its classical negation, or a constant.
type Name struct {
	program.Signature
	IsConstant bool
}

func (n Name) negated() program.Signature {
	return program.Signature{Name: "-" + n.Name, Arity: n.Arity}
}

// Sharing returns the units in which a name of the index's file means the same.
// The sure ones are linked by includes, families or declarations; their relatives
// are among them, since a new name must not clash there either. The doubtful
// ones could be run with a sure one, though they lie elsewhere or seem to be
// programs of their own.
func (x *Index) Sharing(ctx context.Context, name Name) (sure, doubtful Shared) {
	s := sharing{index: x, name: name, inText: map[*Summary]bool{}, seen: map[*Unit]bool{}}
	sure = s.follow(ctx, []*Unit{x.Own}, false)
	return sure, s.follow(ctx, s.doubtfulUnits(ctx, sure.Units), true)
}

// Shared are units that mention a name, and their relatives that do not.
type Shared struct{ Units, Relatives []*Unit }

type sharing struct {
	index  *Index
	name   Name
	inText map[*Summary]bool
	seen   map[*Unit]bool
}

func (s *sharing) mentions(u *Unit) bool { return slices.ContainsFunc(u.Files, s.inFile) }

func (s *sharing) inFile(file *Summary) bool {
	if !s.name.IsConstant && !file.isTruncated {
		return file.predicates[s.name.Signature] != 0 || file.predicates[s.name.negated()] != 0
	}
	// The summary does not have all names of this kind.
	if _, known := s.inText[file]; !known {
		s.inText[file] = syntax.HasWord(file.Syntax.Text, s.name.Name)
	}
	return s.inText[file]
}

// follow goes from some units along includes and relatives, as far as the name is mentioned.
func (s *sharing) follow(ctx context.Context, next []*Unit, withDoubtful bool) (shared Shared) {
	for ; len(next) > 0 && ctx.Err() == nil; next = next[1:] {
		unit := next[0]
		if s.seen[unit] {
			continue
		}
		if !s.mentions(unit) {
			if !slices.Contains(shared.Relatives, unit) {
				shared.Relatives = append(shared.Relatives, unit)
			}
			continue
		}
		s.seen[unit] = true
		shared.Units = append(shared.Units, unit)
		next = append(next, slices.Concat(unit.includers, unit.includes, s.index.Relatives(unit))...)
		if unit == s.index.Own && unit.IsInstance() {
			// The other instances follow even if the encoding makes no use of the name.
			for _, consumer := range s.index.consumers(unit) {
				isOther := func(u *Unit) bool { return !u.IsInstance() || !s.mentions(u) }
				next = append(next, slices.DeleteFunc(slices.Clone(s.index.suppliers(consumer)), isOther)...)
			}
		}
		if withDoubtful {
			next = append(next, s.doubtfulUnits(ctx, []*Unit{unit})...)
		}
	}
	return shared
}

// doubtfulUnits returns the further units with the name that could be run with one of some units.
func (s *sharing) doubtfulUnits(ctx context.Context, units []*Unit) (doubtful []*Unit) {
	for _, other := range s.index.Units {
		related := func(u *Unit) bool { return s.mightSupply(other, u) || s.mightSupply(u, other) }
		if ctx.Err() == nil && !s.seen[other] && slices.ContainsFunc(units, related) && s.mentions(other) {
			doubtful = append(doubtful, other)
		}
	}
	return doubtful
}

// mightSupply reports whether a unit has something for another, and one of them has no better partner.
func (s *sharing) mightSupply(supplier, u *Unit) bool {
	if !couldSupply(supplier, u) {
		return false
	}
	for signature := range s.candidates(u) {
		if !supplier.supplies(signature) {
			continue
		}
		// An instance may add facts to those that an encoding has itself.
		adds := u.Uses(signature) && supplier.isBelow(u)
		lacks := u.predicates[signature].isLacking()
		hasIt := func(other *Unit) bool { return other.supplies(signature) }
		if lacks && !slices.ContainsFunc(s.index.suppliers(u), hasIt) && !slices.ContainsFunc(u.includers, hasIt) {
			return true
		}
		if (lacks || adds) && s.index.isUnclaimed(supplier) {
			return true
		}
	}
	setsConstant := supplier.constants[s.name.Name]&supplied != 0 && u.constants[s.name.Name].isLacking()
	return s.name.IsConstant && setsConstant && s.index.isUnclaimed(supplier)
}

// candidates returns the predicates by which another unit could share the name with one.
func (s *sharing) candidates(u *Unit) map[program.Signature]usage {
	if s.name.IsConstant {
		return u.predicates
	}
	return map[program.Signature]usage{s.name.Signature: 0, s.name.negated(): 0}
}

// CouldBelong reports whether a declaration of one of some units names an
// unread file, and whether that could be run with them at all.
func (x *Index) CouldBelong(path string, units []*Unit) (isNamed, could bool) {
	location := x.locate(path)
	for _, unit := range units {
		isNamed = isNamed || slices.Contains(unit.named, path)
		isNear := IsBelow(location, unit.location) || IsBelow(unit.location, location)
		if unit.isOpenToGuess() && (isNear || len(unit.lacking) > 0) {
			could = true
		}
	}
	return isNamed, isNamed || could
}
