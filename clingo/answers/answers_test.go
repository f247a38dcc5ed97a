package answers_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/answers"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/source"
)

var solver = clingo.New(clingo.Config{})

func load(text string) *program.Program {
	return program.Load(source.NewFile("a.lp", text), nil, program.Options{})
}

func setOf(atoms string) *answers.Set {
	var model clingo.Model
	for atom := range strings.FieldsSeq(atoms) {
		model.Atoms = append(model.Atoms, clingo.Term(atom))
	}
	return answers.NewSet(1, model)
}

func describe(view answers.View) (text string) {
	for _, group := range view.Groups {
		text += "[" + group.Name + "]"
		for _, atom := range group.Atoms {
			text += " " + map[answers.Change]string{answers.Added: "+", answers.Removed: "~"}[atom.Change] + string(atom.Text)
		}
	}
	return text
}

func TestView(t *testing.T) {
	now, before := setOf(`p(10) b p(9) p(-1) p(-2) p(1,Xy) 7 (1,2) p(9)`), setOf(`p(9) p(3) gone(1) b`)
	for _, c := range []struct {
		other     *answers.Set
		selection answers.Selection
		want      string
	}{
		{nil, answers.Selection{}, "[no arguments] 7 b[p/1] p(-2) p(-1) p(9) p(10)[p/2] p(1,Xy)[tuples of 2] (1,2)"},
		{nil, answers.Selection{Filter: " xY  p( "}, "[p/2] p(1,Xy)"},
		{before, answers.Selection{Filter: "("}, "[gone/1] ~gone(1)[p/1] +p(-2) +p(-1) ~p(3) +p(10) p(9)[p/2] +p(1,Xy)[tuples of 2] +(1,2)"},
		{before, answers.Selection{Filter: "b", ChangesOnly: true}, ""},
	} {
		if got := describe(now.View(c.other, c.selection)); got != c.want {
			t.Errorf("%+v:\n got %s\nwant %s", c.selection, got, c.want)
		}
	}
}

func TestChangesAreTheSetDifference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	some := func() (atoms []string) {
		for range 40 {
			atoms = append(atoms, fmt.Sprintf([]string{"p(%d)", `p("0%d")`, `p("%d")`, "p(-a%d)", "a%d"}[random.IntN(5)], random.IntN(24)-12))
		}
		return atoms
	}
	for range 100 {
		now, before := some(), some()
		seen := map[string]bool{}
		for _, group := range setOf(strings.Join(now, " ")).View(setOf(strings.Join(before, " ")), answers.Selection{}).Groups {
			for _, atom := range group.Atoms {
				text := string(atom.Text)
				if seen[text] || slices.Contains(now, text) == (atom.Change == answers.Removed) || slices.Contains(before, text) == (atom.Change == answers.Added) {
					t.Fatalf("%+v from %v to %v", atom, before, now)
				}
				seen[text] = true
			}
		}
		if slices.ContainsFunc(slices.Concat(now, before), func(atom string) bool { return !seen[atom] }) {
			t.Fatalf("an atom is missing from %v to %v", before, now)
		}
	}
}

func TestHiddenAtomsBelongToTheAnswerShown(t *testing.T) {
	call := invoke.Call{Program: load(`1 { a(1..3) } 1. 1 { b(1..2) } 1. h(X,Y) :- a(X), b(Y). #show a/1. #show seen(Y) : b(Y).`)}
	hidden := program.Signature{Name: "h", Arity: 2}
	if answers.Shows(call.Program, hidden) || !answers.Shows(load("h(1,2). #show t : h(_,_)."), hidden) {
		t.Error("Shows is wrong")
	}
	for shown, want := range map[string]clingo.Term{"a(3) seen(1)": "h(3,1)", "a(2) seen(2)": "h(2,2)"} {
		all, err := answers.WithHidden(t.Context(), solver, call, setOf(shown))
		if err != nil || !slices.Equal(all.Of(hidden), []clingo.Term{want}) {
			t.Errorf("%s: %v, %v", shown, all, err)
		}
	}
	call.Program = load("{ h(1..3,0) }. #maximize { X : h(X,0) }. #show.")
	all, err := answers.WithHidden(t.Context(), solver, call, answers.NewSet(1, clingo.Model{Cost: []int{-6}}))
	if err != nil || len(all.Of(hidden)) != 3 {
		t.Errorf("with a cost: %v, %v", all, err)
	}
}

func TestDerivations(t *testing.T) {
	p := load(`e(1,a). e(1,b). e(2,f(1);3,"x"). { e(X,Y) : d(X,Y) }. :- e(1,a). -e(1,a). #show t(X) : e(X,_). go. #const start=home. at(start). at(work).`)
	for atom, want := range map[clingo.Term]string{
		"e(1,a)": "e(1,a) e(X,Y)", `e(3,"x")`: `e(2,f(1);3,"x") e(X,Y)`, "e(2,f(2))": "e(X,Y)", "-e(1,a)": "e(1,a)", "t(1)": "t(X)", "go": "go", "x=1": "",
		"at(home)": "at(start)",
	} {
		var got []string
		for _, place := range answers.Derivations(p, atom) {
			got = append(got, place.Text())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %q", atom, got)
		}
	}
}

func BenchmarkView(b *testing.B) {
	var atoms strings.Builder
	for _, n := range rand.New(rand.NewPCG(1, 1)).Perm(100_000) {
		fmt.Fprintf(&atoms, "at(%d,%d) ", n/300, n%300)
	}
	sorted, other := setOf(atoms.String()), setOf(atoms.String())
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			answers.NewSet(1, sorted.Model).View(nil, answers.Selection{})
		}
	})
	b.Run("filter", func(b *testing.B) {
		for b.Loop() {
			sorted.View(other, answers.Selection{Filter: "(12"})
		}
	})
}
