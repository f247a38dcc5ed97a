package cnf

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
)

// maxSumNodes bounds the decision diagram of one sum. With large weights it can grow exponentially.
const maxSumNodes = 2 << 20

// A circuit adds to a formula variables that are equivalent to functions of others.
type circuit struct {
	formula *Formula
	// conjunctions has the variable of each list of literals, so that equal ones share it.
	conjunctions map[string]literal
}

func negated(literals []literal) []literal {
	negatives := make([]literal, len(literals), len(literals)+1)
	for i, l := range literals {
		negatives[i] = -l
	}
	return negatives
}

// implying returns a literal that can be true only if all of some are. Where it
// stands unnegated that is as good as their conjunction, and solvers are quicker with it.
func (c *circuit) implying(literals []literal) literal {
	literals = simplified(literals)
	if len(literals) == 1 {
		return literals[0]
	}
	all := c.formula.newVariable()
	for _, l := range literals {
		c.formula.add(-all, l)
	}
	return all
}

// simplified sorts the literals of a conjunction, and drops repeats. The result is one constant, or else has no constant.
func simplified(literals []literal) []literal {
	if slices.Contains(literals, never) {
		return []literal{never}
	}
	literals = slices.DeleteFunc(slices.Clone(literals), func(l literal) bool { return l == always })
	if len(literals) == 0 {
		return []literal{always}
	}
	slices.Sort(literals)
	return slices.Compact(literals)
}

func (c *circuit) and(literals ...literal) literal {
	literals = simplified(literals)
	if len(literals) == 1 {
		return literals[0]
	}
	key := make([]byte, 0, 32)
	for _, l := range literals {
		key = binary.AppendVarint(key, int64(l))
	}
	if known, found := c.conjunctions[string(key)]; found {
		return known
	}
	all := c.implying(literals)
	c.conjunctions[string(key)] = all
	c.formula.add(append(negated(literals), all)...)
	return all
}

func (c *circuit) or(literals ...literal) literal { return -c.and(negated(literals)...) }

// less compares two binary numbers of one length, whose lowest bits come first.
func (c *circuit) less(a, b []literal) literal {
	isLess := never
	for i := range a {
		isLess = c.or(c.and(-a[i], b[i]), c.and(c.or(-a[i], b[i]), isLess))
	}
	return isLess
}

// A term is a literal with its weight in a sum.
type term struct {
	literal literal
	weight  int64
}

// atLeast says that the weights of the true literals reach a bound. It builds a decision
// diagram, with a node for each term and each part of the bound that can still be missing there.
func (c *circuit) atLeast(literals []literal, s sum) (literal, error) {
	if s.bound == 1 && !slices.Contains(s.weights, 0) {
		return c.or(literals...), nil
	}
	terms := make([]term, len(literals))
	for i, l := range literals {
		terms[i] = term{l, int64(s.weights[i])}
	}
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(b.weight, a.weight) })
	levels, err := missingParts(terms, int64(s.bound))
	if err != nil {
		return never, err
	}
	nodes := map[int64]literal{} // of the level below
	node := func(missing int64) literal {
		if missing <= 0 {
			return always
		}
		return cmp.Or(nodes[missing], never)
	}
	for i, t := range slices.Backward(terms) {
		level := make(map[int64]literal, len(levels[i]))
		for _, missing := range levels[i] {
			level[missing] = c.or(node(missing), c.and(t.literal, node(missing-t.weight)))
		}
		nodes = level
	}
	return node(int64(s.bound)), nil
}

// missingParts returns, for each term, how much of a bound the terms before it can leave missing, as far as the rest can make that up.
func missingParts(terms []term, bound int64) (levels [][]int64, err error) {
	var available int64
	for _, t := range terms {
		available += t.weight
	}
	parts, count := []int64{bound}, 0
	for _, t := range terms {
		parts = slices.DeleteFunc(parts, func(missing int64) bool { return missing <= 0 || missing > available })
		slices.Sort(parts)
		level := slices.Compact(parts)
		levels, count = append(levels, level), count+len(level)
		if count > maxSumNodes {
			return nil, untranslatable(fmt.Sprintf("an aggregate with %d elements and the bound %d would need too many clauses", len(terms), bound))
		}
		parts, available = make([]int64, 0, 2*len(level)), available-t.weight
		for _, missing := range level {
			parts = append(parts, missing-t.weight, missing)
		}
	}
	return levels, nil
}
