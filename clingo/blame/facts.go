package blame

import (
	"context"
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
// It is named only if it stands in the body of a ground instance of the conflict.

// minimizeFacts finds the facts of the first kind that the conflict needs.
func (e *explainer) minimizeFacts(ctx context.Context) error {
	twoSided := e.twoSidedPredicates()
	statements, twins := e.factsWhere(func(predicate program.Signature) bool { return !twoSided[predicate] })
	if len(statements) == 0 {
		return nil
	}
	given, err := e.groundAtoms(ctx, e.settled.with(nil, twins), "given")
	if err != nil {
		return err
	}
	dropped := replacements{}
	for _, statement := range statements {
		dropped[statement.Node] = ""
	}
	base := e.settled.with(dropped, "")
	keeping := func(facts []Fact) variant {
		atoms := make([]clingo.Term, len(facts))
		for i, fact := range facts {
			atoms[i] = fact.Atom
		}
		return variant{base.replaced, base.added + asFacts(atoms)}
	}
	kept, err := minimize(readFacts(given, statements), func(kept []Fact) (bool, error) { return e.conflicts(ctx, keeping(kept)) })
	if err == nil || len(kept) <= maxUnfinished {
		e.conflict.Facts, e.settled = kept, keeping(kept)
	}
	return err
}

// addFactsIn adds the facts of the second kind that stand in the bodies of some ground instances.
func (e *explainer) addFactsIn(ctx context.Context, instances []clingo.Term) error {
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
	statements, twins := e.factsWhere(func(predicate program.Signature) bool { return inBodies[predicate] })
	if len(statements) == 0 {
		return nil
	}
	used, err := e.groundAtoms(ctx, e.settled.with(nil, twins+asFacts(instances)+rules.String()), "used")
	e.conflict.Facts = append(e.conflict.Facts, readFacts(used, statements)...)
	return err
}

// factsWhere returns the facts that are still in the program and whose predicates
// all pass a test. The nth of them gets a twin $given(N,ATOM), so that grounding
// spells out its pools and intervals.
func (e *explainer) factsWhere(passes func(program.Signature) bool) (statements []program.Statement, twins string) {
	var text strings.Builder
	for _, statement := range e.call.Program.Statements {
		_, dropped := e.settled.replaced[statement.Node]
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
		facts = append(facts, Fact{statements[n].Location, arguments[1]})
	}
	return facts
}

// twoSidedPredicates returns those for which fewer atoms may mean fewer answer
// sets. The others occur only as positive atoms in the bodies of constraints,
// and of normal rules that derive other such predicates.
func (e *explainer) twoSidedPredicates() map[program.Signature]bool {
	var queue []program.Signature
	supporters := map[program.Signature][]program.Signature{}
	for _, statement := range e.call.Program.Statements {
		text, replaced := e.settled.replaced[statement.Node]
		if replaced && text == "" || isIrrelevant(statement) || statement.Kind == syntax.Show || statement.Kind == syntax.Defined {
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
				queue = append(queue, o.Signature)
			}
		})
		for _, predicate := range heads {
			supporters[predicate] = append(supporters[predicate], positive...)
		}
	}
	twoSided := map[program.Signature]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if predicate := queue[0]; !twoSided[predicate] {
			twoSided[predicate] = true
			queue = append(queue, supporters[predicate]...)
		}
	}
	return twoSided
}

func isInPositiveBody(statement program.Statement, atom syntax.Node) bool {
	for literal := range bodyOf(statement).Children() {
		if invoke.IsPositiveAtom(literal) && literal.Child(0) == atom {
			return true
		}
	}
	return false
}
