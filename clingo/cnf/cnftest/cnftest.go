// Package cnftest solves formulas with CaDiCaL, for tests.
package cnftest

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/clingo"
)

// The exit codes of a SAT solver.
const (
	satisfiable   = 10
	unsatisfiable = 20
)

// solve returns the literals of a model, or nil if there is none.
func solve(t testing.TB, formula string, arguments ...string) []string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "cadical", append([]string{"--quiet"}, arguments...)...)
	cmd.Stdin = strings.NewReader(formula)
	output, err := cmd.CombinedOutput()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case exited && exit.ExitCode() == satisfiable:
		return strings.Fields(string(output))
	case !exited || exit.ExitCode() != unsatisfiable:
		t.Fatalf("cadical: %v\n%s", err, output)
	}
	return nil
}

// decode returns the named atoms that are true, and a clause that rules out just these.
func decode(formula string, values []string) (model clingo.Model, others string) {
	for line := range strings.Lines(formula) {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "c ")
		if !isComment {
			break
		}
		variable, name, _ := strings.Cut(comment, " ")
		if slices.Contains(values, variable) {
			model.Atoms = append(model.Atoms, clingo.Term(name))
			others += "-"
		}
		others += variable + " "
	}
	return model, others + "0\n"
}

// Solve returns the named atoms of one model of a formula in DIMACS, or nil if it has none.
func Solve(t testing.TB, formula string) *clingo.Model {
	t.Helper()
	values := solve(t, formula, "--strict")
	if values == nil {
		return nil
	}
	model, _ := decode(formula, values)
	return &model
}

// Models returns all models that differ in their named atoms.
func Models(t testing.TB, formula string) (models []clingo.Model) {
	t.Helper()
	for {
		values := solve(t, formula, "-f") // The header does not count the added clauses.
		if values == nil {
			return models
		}
		model, others := decode(formula, values)
		models, formula = append(models, model), formula+others
	}
}
