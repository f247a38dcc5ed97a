package blame

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/answers"
	"nfa-lsp/clingo/invoke"
)

// A ground instance is the atom $instance(N,VALUE,...): the index of its
// statement in the conflict, and the values of the statement's variables.
const instanceName = "instance"

// instancePattern returns the atom for the instances of the nth statement of the conflict.
func (e *explainer) instancePattern(n int) string {
	arguments := append([]string{strconv.Itoa(n)}, variablesOf(e.conflict.Statements[n].Statement)...)
	return e.prefix + instanceName + "(" + strings.Join(arguments, ",") + ")"
}

// minimizeInstances fills in the instances of the conflict's statements, and reduces the program to them.
func (e *explainer) minimizeInstances(ctx context.Context) error {
	soft, conditional := replacements{}, replacements{}
	for n, blamed := range e.conflict.Statements {
		soft[blamed.Node] = softened(blamed.Statement, e.instancePattern(n))
		conditional[blamed.Node] = conditioned(blamed.Statement, e.instancePattern(n))
	}
	all, err := e.groundAtoms(ctx, e.reduced.with(soft, ""), instanceName)
	if err != nil {
		return err
	}
	needed, err := e.neededInstances(ctx, soft)
	if err != nil {
		return err
	}
	isNeeded := map[clingo.Term]bool{}
	for _, instance := range needed {
		isNeeded[instance] = true
	}
	open := slices.DeleteFunc(all, func(instance clingo.Term) bool { return isNeeded[instance] })
	base := e.reduced.with(conditional, asFacts(needed))
	open, err = minimize(open, func(kept []clingo.Term) (bool, error) { return e.conflicts(ctx, base.with(nil, asFacts(kept))) })
	if err != nil {
		return err
	}
	e.reduced = base.with(nil, asFacts(open))
	instances := slices.Concat(needed, open)
	slices.SortFunc(instances, answers.Compare)
	for _, instance := range instances {
		_, arguments := instance.Split()
		n, _ := arguments[0].Int()
		blamed := &e.conflict.Statements[n]
		blamed.Instances = append(blamed.Instances, instantiate(blamed.Statement, arguments[1:]))
	}
	return nil
}

// neededInstances returns instances that every conflict has.
func (e *explainer) neededInstances(ctx context.Context, soft replacements) ([]clingo.Term, error) {
	var rules strings.Builder
	for n := range e.conflict.Statements {
		rules.WriteString(invoke.Rules(e.prefix, "$broken(%[1]s) :- %[1]s.\n", e.instancePattern(n)))
	}
	return e.brokenAlone(ctx, e.reduced.with(soft, rules.String()))
}

func asFacts(atoms []clingo.Term) string {
	var text strings.Builder
	for _, atom := range atoms {
		text.WriteString(string(atom))
		text.WriteString(".\n")
	}
	return text.String()
}
