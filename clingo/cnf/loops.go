package cnf

import (
	"iter"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
)

// A loop is a largest set of atoms that all depend positively on each other.
type loop struct {
	size int
	// ranks are binary numbers, by atom. They are made when they are first needed.
	ranks map[atom][]literal
}

// premises yields the atoms that stand without "not" in the rules for an atom.
func (t *translator) premises(head atom) iter.Seq[atom] {
	return func(yield func(atom) bool) {
		for _, r := range t.rulesFor[head] {
			for _, l := range r.body {
				if l > 0 && !yield(l) {
					return
				}
			}
		}
	}
}

// findLoops returns the loop of each atom that is in one.
func (t *translator) findLoops() map[atom]*loop {
	graph, loops := simple.NewDirectedGraph(), map[atom]*loop{}
	uses := t.cyclicUses()
	for head := range atom(len(uses)) {
		if uses[head] == 0 {
			continue
		}
		for premise := range t.premises(head) {
			if premise == head {
				loops[head] = &loop{size: 1, ranks: map[atom][]literal{}}
			} else {
				graph.SetEdge(simple.Edge{F: simple.Node(head), T: simple.Node(premise)})
			}
		}
	}
	for _, component := range topo.TarjanSCC(graph) {
		if len(component) == 1 {
			continue
		}
		found := &loop{size: len(component), ranks: map[atom][]literal{}}
		for _, node := range component {
			loops[atom(node.ID())] = found
		}
	}
	return loops
}

// cyclicUses counts how often each atom is a premise, after repeatedly removing the atoms that are
// the premise of no remaining atom. That leaves all loops and little else, so the graph to search is small.
func (t *translator) cyclicUses() []int32 {
	uses := make([]int32, len(t.rulesFor))
	for head := range atom(len(uses)) {
		for premise := range t.premises(head) {
			uses[premise]++
		}
	}
	var unused []atom
	for a := range atom(len(uses)) {
		if uses[a] == 0 {
			unused = append(unused, a)
		}
	}
	for i := 0; i < len(unused); i++ {
		for premise := range t.premises(unused[i]) {
			uses[premise]--
			if uses[premise] == 0 {
				unused = append(unused, premise)
			}
		}
	}
	return uses
}

// findWanted marks the atoms whose truth can be of use to a model: those that are shown or
// stand after "not", and what they depend on. Any other atom can only violate constraints.
func (t *translator) findWanted() []bool {
	isWanted := make([]bool, len(t.rulesFor))
	var pending []atom
	want := func(a atom) {
		if !isWanted[a] {
			isWanted[a] = true
			pending = append(pending, a)
		}
	}
	for _, o := range t.program.outputs {
		for _, l := range o.condition {
			want(max(l, -l))
		}
	}
	for _, r := range t.program.rules {
		for _, l := range r.body {
			if l < 0 {
				want(-l)
			}
		}
		if r.isDisjunctive() {
			for _, a := range r.head {
				want(a)
			}
		}
	}
	for i := 0; i < len(pending); i++ {
		for premise := range t.premises(pending[i]) {
			want(premise)
		}
	}
	return isWanted
}

// hasHeadCycle reports whether two atoms of a disjunction are in one loop.
func (t *translator) hasHeadCycle(r *rule) bool {
	for i, a := range r.head {
		inSameLoop := func(b atom) bool { return b != a && t.loops[b] == t.loops[a] }
		if t.loops[a] != nil && slices.ContainsFunc(r.head[:i], inSameLoop) {
			return true
		}
	}
	return false
}

// comesBefore says that a premise was derived before the head of its rule, as far as that is in doubt.
func (t *translator) comesBefore(premise, head atom) literal {
	l := t.loops[head]
	switch {
	case l == nil || t.loops[premise] != l:
		return always
	case premise == head:
		return never
	case !t.isWanted[head]:
		return always
	}
	return t.less(t.rank(l, premise), t.rank(l, head))
}

func (t *translator) rank(l *loop, a atom) []literal {
	for len(l.ranks[a]) < bits.Len(uint(l.size-1)) {
		l.ranks[a] = append(l.ranks[a], t.formula.newVariable())
	}
	return l.ranks[a]
}
