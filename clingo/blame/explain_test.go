package blame_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/blame"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/source"
)

var solver = clingo.New(clingo.Config{})

func callOf(text string) invoke.Call {
	return invoke.Call{Program: program.Load(source.NewFile("a.lp", text), nil, program.Options{})}
}

// parts returns a conflict's statements, ground instances and facts.
func parts(c blame.Conflict) (statements, instances, facts []string) {
	for _, blamed := range c.Statements {
		statements, instances = append(statements, blamed.Text()), append(instances, blamed.Instances...)
	}
	for _, fact := range c.Facts {
		facts = append(facts, string(fact.Atom))
	}
	return statements, instances, facts
}

func TestExplain(t *testing.T) {
	const teams = "1 { in(P,a;P,b) } 1 :- person(P). person(1..4). foe(1,2). foe(2,(3;4)). foe(1,3).\n"
	for name, c := range map[string]struct {
		text, statements, instances, facts string
		cause                              blame.Cause
	}{
		"an odd cycle": {
			text: teams + ":- foe(P,Q), in(P,T), in(Q,T). :- in(4,a). #show in/2. #minimize { 1,P : in(P,a) }.", statements: ":- foe(P,Q), in(P,T), in(Q,T).",
			facts: "foe(1,2) foe(2,3) foe(1,3)",
		},
		"facts behind a derived atom": {
			text: teams + "clash :- foe(P,Q), in(P,T), in(Q,T). :- clash.", statements: ":- clash.", instances: ":- clash.", facts: "foe(1,2) foe(2,3) foe(1,3)",
		},
		"facts that the generator uses too": {
			text: teams + "person(P) :- foe(P,_). :- foe(P,Q), in(P,T), in(Q,T).", statements: ":- foe(P,Q), in(P,T), in(Q,T).", facts: "foe(1,2) foe(2,3) foe(1,3)",
		},
		"clues that fix a choice": {
			text:       "seat(1..3). 1 { at(S,a;S,b;S,c) } 1 :- seat(S). at(S,P) :- clue(S,P). clue(1,a). clue(2,b). clue(3,a). :- at(S,P), at(T,P), S < T.",
			statements: ":- at(S,P), at(T,P), S < T.", facts: "clue(1,a) clue(3,a)",
		},
		"facts in an aggregate": {
			text: "w(a,5). w(b,1). w(c,6). :- #sum { W,I : w(I,W) } > 10.", statements: ":- #sum { W,I : w(I,W) } > 10.", facts: "w(a,5) w(c,6)",
		},
		"two constraints": {
			text: "n(1..9). { p(N) : n(N) }. :- n(N), N > 7, not p(N). :- p(1). :- p(N), % too large\n N*N > 70.", statements: ":- n(N), N > 7, not p(N). :- p(N), % too large\n N*N > 70.",
			instances: ":- n(9), 9 > 7, not p(9). :- p(9), 9*9 > 70.", facts: "n(9)",
		},
		"local variables, pools and strings": {
			text: `w("a)\"",3). w(b,1). { t(1..2) }. :- w(X,N), #count { I : t(I) } < N, w(_,_), q(Y;0). q(0).`, statements: ":- w(X,N), #count { I : t(I) } < N, w(_,_), q(Y;0).",
			instances: `:- w("a)\"",3), #count { I : t(I) } < 3, w(_,_), q(Y;0).`, facts: `w("a)\"",3) q(0)`,
		},
		"a condition and classical negation": {
			text: "-ok(1..2). i(2). :- -ok(X), X >= I : i(I).", statements: ":- -ok(X), X >= I : i(I).", instances: ":- -ok(2), 2 >= I : i(I).", facts: "-ok(2)",
		},
		"a head that cannot be derived": {text: "p(1). p(2). X = 1 :- p(X).", statements: "X = 1 :- p(X).", instances: "2 = 1 :- p(2).", facts: "p(2)"},
		"bounds": {
			text: "job(1..2). can(1,x). 1 { do(J,M) : can(J,M) } 1 :- job(J). :- do(1,y).", cause: blame.Bounds,
			statements: "1 { do(J,M) : can(J,M) } 1 :- job(J).", instances: "1 { do(2,M) : can(2,M) } 1 :- job(2).", facts: "job(2)",
		},
		"an odd loop":      {text: "b. c. a :- not a, b. :- c, not b.", cause: blame.Rules, statements: "b. a :- not a, b."},
		"p and -p":         {text: "q. p. -p :- q. r.", cause: blame.Rules, statements: "q. p. -p :- q."},
		"a later part":     {text: "a. :- a. #program step(t). :- b(t).", statements: ":- a."},
		"no rule to blame": {text: "#edge (1,1).", cause: blame.Rules},
	} {
		t.Run(name, func(t *testing.T) {
			conflict := blame.Explain(t.Context(), solver, callOf(c.text), nil)
			statements, instances, facts := parts(conflict)
			if conflict.Err != nil || conflict.Cause != c.cause || strings.Join(statements, " ") != c.statements || strings.Join(facts, " ") != c.facts ||
				c.instances != "" && strings.Join(instances, " ") != c.instances || len(conflict.Problems()) == 0 {
				t.Errorf("cause %d, error %v\n%q\n%q\n%q", conflict.Cause, conflict.Err, statements, instances, facts)
			}
		})
	}
}

// The instances are read back as a program: together they must fail, and without any one of them hold.
func TestConflictsAreMinimal(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 1))
	for tried := 0; tried < 5; {
		rules := []string{"1 { c(N,1..2) } 1 :- N = 1..6.\n"}
		for range 7 {
			rules = append(rules, fmt.Sprintf("%s(%d,%d).\n", []string{"same", "differ"}[random.IntN(2)], 1+random.IntN(3), 4+random.IntN(3)))
		}
		generator := strings.Join(rules, "")
		holds := func(constraints []string) bool {
			outcome, _, err := callOf(generator+strings.Join(constraints, "\n")).Solve(t.Context(), solver)
			if err != nil {
				t.Fatal(err)
			}
			return outcome.Verdict == clingo.Satisfiable
		}
		constraints := []string{":- differ(N,M), c(N,C), c(M,C).", ":- same(N,M), c(N,C), not c(M,C)."}
		if holds(constraints) {
			continue
		}
		tried++
		conflict := blame.Explain(t.Context(), solver, callOf(generator+strings.Join(constraints, "\n")), nil)
		_, instances, facts := parts(conflict)
		if conflict.Err != nil || holds(instances) {
			t.Fatalf("%s: %q hold, %v", generator, instances, conflict.Err)
		}
		for i := range instances {
			if !holds(slices.Concat(instances[:i], instances[i+1:])) {
				t.Errorf("%s: %s is needless", generator, instances[i])
			}
		}
		for _, fact := range facts {
			if !strings.Contains(strings.Join(instances, ""), fact) {
				t.Errorf("%s: %s is in no instance", generator, fact)
			}
		}
	}
}

func TestOneOfSeveralConflictsAmongManyFacts(t *testing.T) {
	const colouring = "1 { c(N,1..2) } 1 :- N = 1..300. :- e(M,N), c(M,C), c(N,C). e(N,N+1) :- link(N). link(1..299). "
	for chords, wanted := range map[string][]string{
		"e(100,102).":                         {"link(100) link(101) e(100,102)"},
		"e(100,102). e(200,202).":             {"link(100) link(101) e(100,102)", "link(200) link(201) e(200,202)"},
		"e(100,102). e(101,103). e(100,102).": {"link(100) link(101) e(100,102)", "link(101) link(102) e(101,103)"},
	} {
		conflict := blame.Explain(t.Context(), solver, callOf(colouring+chords), nil)
		if _, _, facts := parts(conflict); conflict.Err != nil || !slices.Contains(wanted, strings.Join(facts, " ")) {
			t.Errorf("%s: %q, %v", chords, facts, conflict.Err)
		}
	}
}

func TestAStoppedSearchKeepsWhatItKnows(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	conflict := blame.Explain(ctx, solver, callOf("p(1..2). :- p(X). :- q."), func(blame.Conflict) { cancel() })
	problems := conflict.Problems()
	if !errors.Is(conflict.Err, context.Canceled) || len(problems) != 1 || problems[0].Text() != ":- p(X)." || !strings.Contains(problems[0].Message, "did not end") {
		t.Errorf("%v, %v", problems, conflict.Err)
	}
}
