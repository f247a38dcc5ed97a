package analysis

import (
	"maps"
	"math"
)

// Since 5.6, clingo gives a variable the values of a range that it can work out
// from linear comparisons and intervals, as in 0 <= X, X < 3.

// A sum is a linear term: a coefficient for each variable. The nil sum is a term that is not linear.
type sum map[int]int64

// constantPart is the key of the addend without a variable.
const constantPart = -1

func (a sum) times(factor int64) sum { return sum{}.plus(a, factor) }

// plus returns a + factor*b.
func (a sum) plus(b sum, factor int64) sum {
	if a == nil || b == nil {
		return nil
	}
	total := maps.Clone(a)
	for variable, coefficient := range b {
		total[variable] += factor * coefficient
	}
	return total
}

func (a sum) isConstant() bool {
	for variable, coefficient := range a {
		if variable != constantPart && coefficient != 0 {
			return false
		}
	}
	return a != nil
}

func (a sum) combine(operator string, b sum) sum {
	switch {
	case operator == "+":
		return a.plus(b, 1)
	case operator == "-":
		return a.plus(b, -1)
	case operator == "*" && a.isConstant():
		return b.times(a[constantPart])
	case operator == "*" && b.isConstant():
		return a.times(b[constantPart])
	}
	return nil
}

// compare adds the inequalities of a comparison, if both its sides are linear.
func (c *scope) compare(left sum, operator string, right sum) {
	if left == nil || right == nil {
		return
	}
	switch operator {
	case "=":
		c.compare(left, "<=", right)
		c.compare(right, "<=", left)
	case "<":
		c.compare(left.plus(sum{constantPart: 1}, 1), "<=", right)
	case ">":
		c.compare(right, "<", left)
	case ">=":
		c.compare(right, "<=", left)
	case "<=":
		c.inequalities = append(c.inequalities, right.plus(left, -1))
	}
}

// An interval has infinite ends where nothing is known.
type interval struct{ low, high float64 }

// ranges has an interval for each variable in an inequality.
type ranges map[int]interval

// contradiction is the key that is set if the inequalities cannot all hold.
const contradiction = -1

func (r ranges) of(variable int) interval {
	if known, ok := r[variable]; ok {
		return known
	}
	return interval{math.Inf(-1), math.Inf(1)}
}

// findRanges narrows the ranges of an outer scope by each inequality in turn, until none changes.
func (c *scope) findRanges(outer ranges) ranges {
	if len(c.inequalities) == 0 {
		return outer
	}
	found := ranges{}
	maps.Copy(found, outer)
	// Ranges that still change after this many rounds, as for X < Y, Y < X, shrink towards a contradiction.
	rounds := 2*len(c.inequalities) + 2
	for range rounds {
		changed := false
		for _, inequality := range c.inequalities {
			changed = found.narrow(inequality) || changed
		}
		if !changed {
			return found
		}
	}
	found[contradiction] = interval{}
	return found
}

// narrow bounds each variable of an inequality by the most that the others can add.
func (r ranges) narrow(inequality sum) (changed bool) {
	if r.maximum(inequality, constantPart) < 0 {
		r[contradiction] = interval{}
		return false
	}
	for variable, coefficient := range inequality {
		if variable == constantPart || coefficient == 0 {
			continue
		}
		limit, before := -r.maximum(inequality, variable)/float64(coefficient), r.of(variable)
		after := interval{max(before.low, math.Ceil(limit)), before.high}
		if coefficient < 0 {
			after = interval{before.low, min(before.high, math.Floor(limit))}
		}
		r[variable], changed = after, changed || after != before
	}
	return changed
}

// maximum returns the largest value of a sum without one of its variables.
func (r ranges) maximum(inequality sum, without int) float64 {
	total := float64(inequality[constantPart])
	for variable, coefficient := range inequality {
		if variable != constantPart && variable != without && coefficient != 0 {
			total += max(float64(coefficient)*r.of(variable).low, float64(coefficient)*r.of(variable).high)
		}
	}
	return total
}

// finite returns the variables that their ranges bind. After a contradiction
// clingo gives an empty range to most variables, so here all count as bound.
func (r ranges) finite() (set variableSet) {
	for variable, known := range r {
		if variable == contradiction {
			return firstVariables(maxVariables)
		}
		if !math.IsInf(known.low, 0) && !math.IsInf(known.high, 0) {
			set = set.or(setOf(variable))
		}
	}
	return set
}
