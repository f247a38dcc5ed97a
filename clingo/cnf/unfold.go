package cnf

import "slices"

// unfoldConstraints replaces an atom in a constraint by the body of its rule, if it has one
// rule and occurs nowhere else. clingo makes such an atom for a conditional literal, and
// without it a constraint that the user wrote as a clause is that clause.
func (p *Program) unfoldConstraints() {
	occurrences := make([]int32, p.lastAtom+1)
	count := func(literals ...atom) {
		for _, l := range literals {
			occurrences[max(l, -l)]++
		}
	}
	definitions := make([]*rule, p.lastAtom+1)
	for i, r := range p.rules {
		count(r.head...)
		count(r.body...)
		if r.isNormal() {
			definitions[r.head[0]] = &p.rules[i]
		}
	}
	for _, o := range p.outputs {
		count(o.condition...)
	}
	for a := range p.externals {
		count(a)
	}
	for i := range p.rules {
		r := &p.rules[i]
		if len(r.head) > 0 || r.isChoice || r.sum != nil {
			continue
		}
		for j, a := range slices.Backward(r.body) {
			const headAndConstraint = 2
			if a > 0 && occurrences[a] == headAndConstraint && definitions[a] != nil {
				r.body = slices.Replace(r.body, j, j+1, definitions[a].body...)
				*definitions[a] = rule{isChoice: true} // An empty choice says nothing.
			}
		}
	}
}
