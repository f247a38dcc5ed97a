package family

import "slices"

// suppliers returns the units that a unit's declarations name, or else those that seem to supply it.
func (x *Index) suppliers(u *Unit) []*Unit {
	if u.isDeclared() {
		return u.declared
	}
	return u.suppliers()
}

func (x *Index) guessSuppliers(u *Unit) (suppliers []*Unit) {
	if u.IsInstance() && len(u.constants) == 0 {
		return nil
	}
	for _, other := range x.Units {
		if x.isSupplier(other, u) {
			suppliers = append(suppliers, other)
		}
	}
	return suppliers
}

func (x *Index) isSupplier(supplier, u *Unit) bool {
	isNear := supplier.isBelow(u) || x.together[supplier] && x.together[u]
	switch {
	case !isNear || !couldSupply(supplier, u):
		return false
	case supplier.IsInstance():
		return slices.ContainsFunc(u.lacking, supplier.supplies) || u.hasRules && setsConstantOf(supplier, u)
	case len(u.includers) > 0:
		return false // An included file gets its rules from the files that include it.
	}
	return slices.ContainsFunc(u.lacking, supplier.supplies) && !supplier.isWhole() && !isAlternativeEncoding(supplier, u)
}

// couldSupply reports whether two units are separate, and leave their relation to be guessed.
func couldSupply(supplier, u *Unit) bool {
	return u.isOpenToGuess() && supplier.isOpenToGuess() && !u.contains(supplier) && !supplier.contains(u)
}

// isOpenToGuess reports whether neither the caller nor a declaration says what the unit is run with.
func (u *Unit) isOpenToGuess() bool { return !u.closed && !u.isDeclared() }

// setsConstantOf reports whether a unit has the #const of a name that another uses without one.
func setsConstantOf(supplier, u *Unit) bool {
	for name, usage := range supplier.constants {
		if usage&supplied != 0 && u.constants[name].isLacking() {
			return true
		}
	}
	return false
}

// isAlternativeEncoding reports whether a unit repeats at least as much of another's rules as it adds to them.
func isAlternativeEncoding(other, u *Unit) bool {
	repeated, added := 0, 0
	for signature, usage := range u.predicates {
		switch {
		case usage.isLacking() && other.supplies(signature):
			added++
		case usage&other.predicates[signature]&inRule != 0:
			repeated++
		}
	}
	return repeated >= added
}

// consumers returns the units that a unit supplies.
func (x *Index) consumers(u *Unit) (consumers []*Unit) {
	for _, other := range x.Units {
		if slices.Contains(other.declared, u) || x.isSupplier(u, other) {
			consumers = append(consumers, other)
		}
	}
	return consumers
}

func (x *Index) hasConsumer(u *Unit) bool { return len(x.consumers(u)) > 0 }

// isUnclaimed reports whether a unit is an instance that no other includes or is supplied by.
func (x *Index) isUnclaimed(u *Unit) bool {
	return u.IsInstance() && len(u.includers) == 0 && !x.hasConsumer(u)
}

// Relatives returns the units that may be run together with one: those that
// supply it, those that it supplies, and those that a declaration names along with it.
func (x *Index) Relatives(u *Unit) []*Unit {
	relatives := slices.Clone(x.suppliers(u))
	for _, consumer := range x.consumers(u) {
		for _, other := range append([]*Unit{consumer}, consumer.declared...) {
			isAlternative := other.IsInstance() && u.IsInstance() && other != consumer
			if other != u && !isAlternative && !slices.Contains(relatives, other) {
				relatives = append(relatives, other)
			}
		}
	}
	return relatives
}

// Unclaimed returns the instances beside or below a unit that supply no unit.
// A misspelt name may be all that keeps them apart.
func (x *Index) Unclaimed(u *Unit) (instances []*Unit) {
	for _, other := range x.Units {
		if other.isBelow(u) && couldSupply(other, u) && x.isUnclaimed(other) {
			instances = append(instances, other)
		}
	}
	return instances
}

// Neighbours returns the units beside, below and above one, whether of its family or not.
func (x *Index) Neighbours(u *Unit) []*Unit {
	return slices.DeleteFunc(slices.Clone(x.Units), func(other *Unit) bool {
		isNear := other.isBelow(u) || u.isBelow(other)
		return !isNear || !couldSupply(other, u)
	})
}
