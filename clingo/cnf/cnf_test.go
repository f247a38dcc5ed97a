package cnf_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/cnf"
	"nfa-lsp/clingo/cnf/cnftest"
	"nfa-lsp/clingo/syntax/syntaxtest"
)

var solver = clingo.New(clingo.Config{})

func translate(t *testing.T, program string) (string, error) {
	t.Helper()
	var ground cnf.Program
	if messages, err := solver.GroundASPIF(t.Context(), clingo.Request{Program: program}, ground.ReadLine); err != nil {
		t.Fatal(program, messages, err)
	}
	formula, err := ground.Translate(t.Context())
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = formula.WriteDIMACS(&text)
	return text.String(), err
}

// distinct returns the models as sorted lines.
func distinct(models []clingo.Model) (lines []string) {
	for _, model := range models {
		lines = append(lines, fmt.Sprint(slices.Compact(slices.Sorted(slices.Values(model.Atoms)))))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// check compares the models of a program's formula with clingo's answer sets.
func check(t *testing.T, program string) error {
	t.Helper()
	formula, err := translate(t, program)
	if err != nil {
		return err
	}
	outcome, err := solver.Solve(t.Context(), clingo.Request{Program: program, Args: []string{"0", "--opt-mode=ignore", "--eq=0"}, AllModels: true})
	if err != nil {
		return err
	}
	if want, got := distinct(outcome.Models), distinct(cnftest.Models(t, formula)); !slices.Equal(got, want) {
		return fmt.Errorf("%s\nhas the answer sets %v, but its formula the models %v", program, want, got)
	}
	return nil
}

func TestModelsAreTheAnswerSets(t *testing.T) {
	for _, program := range []string{
		"",
		"a. :- a.",
		"a. b :- a. #show a/0. #show b/0. #show t : not c.",
		`{ s("a b\n";"é") }. -s(1) :- s("é"). { s(1) }.`,
		"a :- b. b :- a. a :- c. { c }.",
		"a :- b. b :- a. a :- c. { c }. :- not b. #show c/0.",
		"a :- b. b :- a. a :- c. { c }. :- b. #show c/0.",
		"{ e(1,2;2,3;3,2;3,4;4,2) }. r(1). r(Y) :- r(X), e(X,Y). :- not r(4). #show e/2.",
		"{ c }. { a } :- b. { b } :- a. b :- c.",
		"{ c; d }. a :- 2 { b; c; d }. b :- a.",
		"a; b; c. d :- a. a :- d.",
		"{ a; b; c }. :- #sum { -2 : a; 3 : b; 1 : not c } = 1.",
		"{ p(1..4) }. :- not #sum { 500000000, X : p(X) } >= 1500000000.",
		"#external a. [true] #external b. [free] #external c. #external d. d :- b.",
		"{ a; b }. #minimize { 1 : a }. #heuristic b. [1,true]",
	} {
		if err := check(t, program); err != nil {
			t.Error(err)
		}
	}
}

func randomProgram(r *rand.Rand) string {
	atom := func() string { return string(rune('a' + r.IntN(5))) }
	literal := func() string { return []string{"", "", "", "", "not ", "not not "}[r.IntN(6)] + atom() }
	some := func(least, most int, part func() string) string {
		parts := make([]string, least+r.IntN(most-least+1))
		for i := range parts {
			parts[i] = part()
		}
		return strings.Join(parts, "; ")
	}
	weighted := func() string { return fmt.Sprintf("%d,%d : %s", r.IntN(5)-1, r.IntN(9), literal()) }
	element := func() string {
		switch r.IntN(10) {
		case 0:
			return fmt.Sprintf("#sum { %s } %s %d", some(1, 4, weighted), []string{">=", ">=", "<", "=", "!="}[r.IntN(5)], r.IntN(5))
		case 1:
			return fmt.Sprintf("%d { %s }", 1+r.IntN(2), some(2, 4, literal))
		case 2:
			return literal() + " : " + literal()
		}
		return literal()
	}
	rules := []string{"{ " + some(1, 2, atom) + " }.\n"}
	for range 2 + r.IntN(6) {
		heads := []string{atom(), atom(), atom(), atom(), "", some(2, 3, atom), "{ " + some(1, 2, atom) + " }", "1 { " + some(2, 3, atom) + " } 1"}
		rules = append(rules, heads[r.IntN(len(heads))]+" :- "+some(1, 2, element)+".\n")
	}
	// Atoms that are not shown are translated with fewer clauses.
	return strings.Join(rules, "") + "#show " + strings.ReplaceAll(some(1, 4, atom), "; ", "/0. #show ") + "/0.\n"
}

func TestRandomPrograms(t *testing.T) {
	refused, all := 0, 0
	syntaxtest.Repeat(t, 120, func(r *rand.Rand) error {
		all++
		err := check(t, randomProgram(r))
		if errors.Is(err, cnf.ErrUntranslatable) {
			refused++
			return nil
		}
		return err
	})
	if refused > all/2 {
		t.Errorf("%d of %d programs were refused", refused, all)
	}
}

func TestRefusals(t *testing.T) {
	for program, reason := range map[string]string{
		"a; b. a :- b. b :- a.":                         "disjunction",
		"{ a }. #edge (1,2) : a.":                       "#edge",
		"#theory t { x {}; &a/0 : x, head }. &a {}.":    "theory atoms",
		"#include <incmode>. #const imax=1. { a }.":     "several steps",
		"#external a. [true] { b }. a :- b.":            "#external",
		"{ p(1..9000) }. :- 4500 { p(X) : X=1..9000 }.": "too many clauses",
	} {
		if _, err := translate(t, program); !errors.Is(err, cnf.ErrUntranslatable) || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: %v", program, err)
		}
	}
}

func read(lines string) *cnf.Program {
	var ground cnf.Program
	for line := range strings.SplitSeq(lines, "|") {
		ground.ReadLine(line)
	}
	return &ground
}

func TestOnlyAWholeGroundProgramIsTranslated(t *testing.T) {
	for _, lines := range []string{
		"a.", "asp 2 0 0|0", "asp 1 0 0|1 0 1 1 0 0", "asp 1 0 0|1 0 1|0", "asp 1 0 0|1 0 1 0 0 0|0", "asp 1 0 0|4 9 a 0|0", "asp 1 0 0|11|0", "asp 1 0 0|1 0 0 1 1 1 1 -1|0",
	} {
		if _, err := read(lines).Translate(t.Context()); err == nil {
			t.Errorf("%s was translated", lines)
		}
	}
}

func TestTranslationCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := read("asp 1 0 0|1 0 1 1 0 0|0").Translate(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
