package blame

import (
	"context"
	"maps"
	"slices"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/answers"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
)

// A fact matters in one of two ways. If its predicate only ever makes
// constraints fire, as edge/2 does in a colouring, then fewer such facts can
// only allow more answer sets, and a minimal set of them is well defined.
// Any other fact, such as colour(red), may cause a conflict by its absence too.
// It is named if it stands in the body of a ground instance of the conflict, or if
// it leads to an atom of one, as a Sudoku's clue does, and the conflict ends without it.

// minimizeFacts finds the facts of the first kind that the conflict needs.
func (e *explainer) minimizeFacts(ctx context.Context) error {
	supporters, otherwiseUsed := e.dependencies()
	nonMonotone := withSupporters(otherwiseUsed, supporters)
	kept, narrowed, err := e.neededFacts(ctx, func(predicate program.Signature) bool { return !nonMonotone[predicate] }, true)
	e.conflict.Facts, e.reduced = kept, narrowed
	return err
}

// neededFacts drops all the facts of some predicates that the conflict can do
// without. It returns the others, and the program that has only those.
func (e *explainer) neededFacts(ctx context.Context, passes func(program.Signature) bool, areMonotone bool) ([]Fact, variant, error) {
	statements, copies := e.factsWhere(passes)
	if len(statements) == 0 {
		return nil, e.reduced, nil
	}
	given, err := e.groundAtoms(ctx, e.reduced.with(nil, copies), "given")
	if err != nil {
		return nil, e.reduced, err
	}
	dropped := replacements{}
	for _, statement := range statements {
		dropped[statement.Node] = ""
	}
	base := e.reduced.with(dropped, "")
	keeping := func(facts []Fact) variant {
		atoms := make([]clingo.Term, len(facts))
		for i, fact := range facts {
			atoms[i] = fact.Atom
		}
		return variant{base.replaced, base.added + asFacts(atoms)}
	}
	needed, open := []Fact(nil), readFacts(given, statements)
	if areMonotone && len(open) > 1 {
		needed, open, err = e.narrowFacts(ctx, base, open)
	}
	if err == nil {
		open, err = minimize(open, func(kept []Fact) (bool, error) { return e.conflicts(ctx, keeping(slices.Concat(needed, kept))) })
	}
	kept := slices.Concat(needed, open)
	slices.SortFunc(kept, func(a, b Fact) int { return a.index - b.index })
	if err != nil && len(kept) > maxUnfinished {
		return nil, e.reduced, err
	}
	return kept, keeping(kept), err
}

// addFactsInBodies adds the facts of the second kind that stand in the bodies of the
// conflict's ground instances. It returns the predicates of those bodies' positive atoms.
func (e *explainer) addFactsInBodies(ctx context.Context) (map[program.Signature]bool, error) {
	var rules strings.Builder
	inBodies := map[program.Signature]bool{}
	for n, blamed := range e.conflict.Statements {
		for literal := range bodyOf(blamed.Statement).Children() {
			if invoke.IsPositiveAtom(literal) {
				program.Occurrences(literal, func(o program.Occurrence) { inBodies[o.Signature] = true })
				rules.WriteString(invoke.Rules(e.prefix, "$used(N$,A$) :- %s, A$ = %s, $given(N$,A$).\n", e.instancePattern(n), program.WithoutComments(literal)))
			}
		}
	}
	statements, copies := e.factsWhere(func(predicate program.Signature) bool { return inBodies[predicate] })
	if len(statements) == 0 {
		return inBodies, nil
	}
	used, err := e.groundAtoms(ctx, e.reduced.with(nil, copies+rules.String()), "used")
	e.conflict.Facts = append(e.conflict.Facts, readFacts(used, statements)...)
	return inBodies, err
}

// addSupportingFacts adds the facts of the second kind that lead to the conflict's
// atoms. It tries one predicate at a time, with all others in place: a program
// that has lost the facts of several would mostly fail for the lack of some.
func (e *explainer) addSupportingFacts(ctx context.Context, done map[program.Signature]bool) error {
	var inConflict []program.Signature
	for _, blamed := range e.conflict.Statements {
		program.Occurrences(blamed.Node, func(o program.Occurrence) { inConflict = append(inConflict, o.Signature) })
	}
	supporters, _ := e.dependencies()
	byName := func(a, b program.Signature) int { return strings.Compare(a.String(), b.String()) }
	for _, predicate := range slices.SortedFunc(maps.Keys(withSupporters(inConflict, supporters)), byName) {
		if done[predicate] {
			continue
		}
		kept, _, err := e.neededFacts(ctx, func(other program.Signature) bool { return other == predicate }, false)
		if err != nil {
			return err
		}
		e.conflict.Facts = append(e.conflict.Facts, kept...)
	}
	return nil
}

// factsWhere returns the facts that are still in the program and whose predicates
// all pass a test. The nth of them gets a copy $given(N,ATOM), so that grounding
// spells out its pools and intervals.
func (e *explainer) factsWhere(passes func(program.Signature) bool) (statements []program.Statement, copies string) {
	var text strings.Builder
	for _, statement := range e.call.Program.Statements {
		_, dropped := e.reduced.replaced[statement.Node]
		if dropped || !invoke.IsFact(statement) {
			continue
		}
		allPass := true
		program.Occurrences(statement.Node, func(o program.Occurrence) { allPass = allPass && passes(o.Signature) })
		if allPass {
			text.WriteString(invoke.Rules(e.prefix, "$given(%d,%s).\n", len(statements), headOf(statement)))
			statements = append(statements, statement)
		}
	}
	return statements, text.String()
}

// readFacts reads atoms whose arguments are the number of a statement and one of its facts.
func readFacts(atoms []clingo.Term, statements []program.Statement) (facts []Fact) {
	slices.SortFunc(atoms, answers.Compare)
	for _, atom := range atoms {
		_, arguments := atom.Split()
		n, _ := arguments[0].Int()
		facts = append(facts, Fact{statements[n].Location, arguments[1], len(facts)})
	}
	return facts
}

// dependencies returns for each predicate its supporters: the positive body atoms of
// the normal rules that derive it. It also returns the predicates that are used other
// than in such a body or a constraint's, so that fewer atoms may mean fewer answer sets.
func (e *explainer) dependencies() (supporters map[program.Signature][]program.Signature, otherwiseUsed []program.Signature) {
	supporters = map[program.Signature][]program.Signature{}
	for _, statement := range e.call.Program.Statements {
		text, replaced := e.reduced.replaced[statement.Node]
		isDropped := replaced && text == ""
		isDeclaration := statement.Kind == syntax.Show || statement.Kind == syntax.Defined
		if isDropped || isDeclaration || isIrrelevant(statement) {
			continue
		}
		head, isNormal := invoke.HeadAtom(statement)
		var heads, positive []program.Signature
		program.Occurrences(statement.Node, func(o program.Occurrence) {
			switch {
			case isNormal && o.Node == head.Child(0):
				heads = append(heads, o.Signature)
			case (isNormal || isConstraint(statement)) && isInPositiveBody(statement, o.Node):
				positive = append(positive, o.Signature)
			default:
				otherwiseUsed = append(otherwiseUsed, o.Signature)
			}
		})
		for _, predicate := range heads {
			supporters[predicate] = append(supporters[predicate], positive...)
		}
	}
	return supporters, otherwiseUsed
}

// withSupporters returns some predicates with their supporters, those of the supporters, and so on.
func withSupporters(predicates []program.Signature, supporters map[program.Signature][]program.Signature) map[program.Signature]bool {
	found := map[program.Signature]bool{}
	for queue := slices.Clone(predicates); len(queue) > 0; queue = queue[1:] {
		if predicate := queue[0]; !found[predicate] {
			found[predicate] = true
			queue = append(queue, supporters[predicate]...)
		}
	}
	return found
}

func isInPositiveBody(statement program.Statement, atom syntax.Node) bool {
	for literal := range bodyOf(statement).Children() {
		if invoke.IsPositiveAtom(literal) && literal.Child(0) == atom {
			return true
		}
	}
	return false
}
