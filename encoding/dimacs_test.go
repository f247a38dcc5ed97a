package encoding_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/cnf/cnftest"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax/syntaxtest"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
)

func dimacs(t *testing.T, name string, instance encoding.Instance) string {
	t.Helper()
	formula, problems, err := encoding.BuiltIn(name).Formula(t.Context(), clingo.New(clingo.Config{}), encoding.Query{Instance: instance})
	if err != nil || len(problems) > 0 {
		t.Fatal(problems, err)
	}
	var text strings.Builder
	if err := formula.WriteDIMACS(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestCaDiCaLAgreesOnTheFormula(t *testing.T) {
	oddSymbols := nfa.NewSample([]nfa.Example{{Word: nfa.NewWord(`"`, `\`, " "), Positive: true}, {Word: nfa.NewWord(" ", `\`)}})
	for _, s := range append(tinySamples(4), oddSymbols) {
		for _, name := range []string{"default", "plain", "paper", "sat", "dfa"} {
			for states := 1; states <= 3; states++ {
				instance := encoding.Instance{Sample: s, States: states}
				model := cnftest.Solve(t, dimacs(t, name, instance))
				if want := fitsWith(t, name, s, states) != nil; (model != nil) != want {
					t.Fatalf("%s with %d states on %v: clingo says %t, CaDiCaL %v", name, states, s, want, model)
				}
				if model == nil {
					continue
				}
				if a, err := encoding.Decode(*model, instance); err != nil || len(a.Misclassified(s)) > 0 {
					t.Errorf("CaDiCaL's automaton under %s for %v: %v, %v", name, s, a, err)
				}
			}
		}
	}
}

func TestManyWordsGiveTheSameClauses(t *testing.T) {
	instance := encoding.Instance{Sample: nfatest.RandomSample(nfatest.Rand(1), "abc", 5000, 10), States: 2}
	e, solver := encoding.BuiltIn("default"), clingo.New(clingo.Config{})
	asWritten := func(program.Statement) (string, bool) { return "", false }
	var sizes [][2]int
	for _, query := range []encoding.Query{{Instance: instance}, {Instance: instance, Rewrite: asWritten}} {
		formula, problems, err := e.Formula(t.Context(), solver, query)
		request, _ := e.Assemble(solver, query)
		if err != nil || len(problems) > 0 || strings.Contains(request.Program, "reject(U,V,0), reject(U,V)") != (query.Rewrite == nil) {
			t.Fatal(problems, err, len(instance.Sample.Examples))
		}
		sizes = append(sizes, [2]int{formula.Variables, formula.Clauses})
	}
	if sizes[0] != sizes[1] {
		t.Error(sizes)
	}
}

// The variables are named differently, so the clauses are compared by their numbers of positive and negative literals.
func TestTheFormulaOfSatHasJustItsClauses(t *testing.T) {
	instance, e := encoding.Instance{Sample: nfatest.Sample("+ +abc +c -a -ab"), States: 3}, encoding.BuiltIn("sat")
	ground := syntaxtest.Clingo(t, e.Facts(instance)+e.Program.Files[0].Text, "--text", "-c", "k=3")
	var want, got []string
	variables := 0
	for line := range strings.Lines(ground) {
		if positive := strings.Count(line, "not "); strings.HasPrefix(line, ":-") {
			want = append(want, fmt.Sprint(positive, strings.Count(line, "(")-strings.Count(line, "p(")-positive))
		} else if strings.HasPrefix(line, "{") {
			variables++
		}
	}
	formula := dimacs(t, "sat", instance)
	_, clauses, found := strings.Cut(formula, fmt.Sprintf("p cnf %d %d\n", variables, len(want)))
	for line := range strings.Lines(clauses) {
		negative := strings.Count(line, "-")
		got = append(got, fmt.Sprint(strings.Count(line, " ")-negative, negative))
	}
	slices.Sort(want)
	slices.Sort(got)
	if !found || !slices.Equal(got, want) {
		t.Errorf("clingo grounds\n%s\nbut the formula is\n%s", ground, formula)
	}
}
