// Package cnf translates a ground program into clauses for a SAT solver.
//
// The formula is the program's completion: each rule is a clause, and a true
// atom needs a rule whose body holds. Atoms in a positive loop could support
// each other, so they get ranks, and support comes only from lower ranks. The
// models of the formula and the answer sets then agree on the shown atoms.
package cnf

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// ErrUntranslatable means that a program has something that clauses cannot say.
var ErrUntranslatable = errors.New("cannot be translated into clauses")

func untranslatable(reason string) error {
	return fmt.Errorf("%w, because %s", ErrUntranslatable, reason)
}

// Translate returns the formula for a program that has been read to its end. Costs play no part in it.
func (p *Program) Translate(ctx context.Context) (*Formula, error) {
	if err := p.complete(); err != nil {
		return nil, err
	}
	p.unfoldConstraints()
	t := newTranslator(p)
	if err := t.addExternals(); err != nil {
		return nil, err
	}
	t.isWanted, t.loops = t.findWanted(), t.findLoops()
	for _, o := range p.outputs {
		t.formula.addName(t.and(t.literals(o.condition)...), o.name)
	}
	for i := range p.rules {
		if err := t.addRule(ctx, &p.rules[i]); err != nil {
			return nil, err
		}
	}
	for a := atom(1); a <= p.lastAtom; a++ {
		if err := t.addSupport(ctx, a); err != nil {
			return nil, err
		}
	}
	return t.formula, nil
}

type translator struct {
	circuit
	program *Program
	// These are by atom. A value is zero until it is first needed.
	rulesFor [][]*rule
	values   []literal
	isWanted []bool
	loops    map[atom]*loop
}

func newTranslator(p *Program) *translator {
	t := &translator{
		circuit: circuit{formula: &Formula{}, conjunctions: map[string]literal{}},
		program: p, rulesFor: make([][]*rule, p.lastAtom+1), values: make([]literal, p.lastAtom+1),
	}
	for i := range p.rules {
		for _, a := range p.rules[i].head {
			t.rulesFor[a] = append(t.rulesFor[a], &p.rules[i])
		}
	}
	return t
}

// addExternals gives a rule to each external atom that can be true.
func (t *translator) addExternals() error {
	for a, value := range t.program.externals {
		switch {
		case value != externalFree && value != externalTrue:
		case len(t.rulesFor[a]) > 0:
			// Whether it stays external depends on which of its rules clingo simplifies away.
			return untranslatable("a rule derives an atom that #external makes true or free")
		default:
			t.rulesFor[a] = []*rule{{isChoice: value == externalFree, head: []atom{a}}}
		}
	}
	return nil
}

// literal returns what stands for a literal of the program.
func (t *translator) literal(l atom) literal {
	switch {
	case l < 0:
		return -t.literal(-l)
	case t.values[l] != 0:
	case len(t.rulesFor[l]) == 0:
		t.values[l] = never
	case slices.ContainsFunc(t.rulesFor[l], (*rule).isFact):
		t.values[l] = always
	default:
		t.values[l] = t.formula.newVariable()
	}
	return t.values[l]
}

func (t *translator) literals(list []atom) []literal {
	literals := make([]literal, len(list))
	for i, l := range list {
		literals[i] = t.literal(l)
	}
	return literals
}

// conjuncts returns literals that are all true exactly if a rule's body is, given what stands for its elements.
func (t *translator) conjuncts(r *rule, elements []literal) ([]literal, error) {
	if r.sum == nil {
		return elements, nil
	}
	reached, err := t.atLeast(elements, *r.sum)
	return []literal{reached}, err
}

// addRule says that if a rule's body holds, so does an atom of its head.
func (t *translator) addRule(ctx context.Context, r *rule) error {
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case r.isChoice:
		return nil
	case t.hasHeadCycle(r):
		return untranslatable("atoms of one disjunction depend on each other, as they also do after an aggregate that is recursive and not monotone")
	}
	body, err := t.conjuncts(r, t.literals(r.body))
	t.formula.add(append(negated(body), t.literals(r.head)...)...)
	return err
}

// addSupport says that an atom is true only if some rule supports it.
func (t *translator) addSupport(ctx context.Context, a atom) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	rules, value := t.rulesFor[a], t.literal(a)
	if value == always || value == never {
		return nil
	}
	clause := []literal{-value}
	for _, r := range rules {
		conditions, err := t.support(r, a)
		if err != nil {
			return err
		}
		if len(rules) == 1 {
			for _, condition := range conditions {
				t.formula.add(-value, condition)
			}
			return nil
		}
		clause = append(clause, t.implying(conditions))
	}
	t.formula.add(clause...)
	return nil
}

// support returns the conditions under which a rule supports an atom of its head.
func (t *translator) support(r *rule, head atom) ([]literal, error) {
	elements := t.literals(r.body)
	for i, l := range r.body {
		if order := t.comesBefore(l, head); order != always {
			elements[i] = t.and(elements[i], order)
		}
	}
	conditions, err := t.conjuncts(r, elements)
	for _, other := range r.head {
		if r.isDisjunctive() && other != head {
			conditions = append(conditions, -t.literal(other))
		}
	}
	return conditions, err
}
