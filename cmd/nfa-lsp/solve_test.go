package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var programFiles = map[string]string{
	"seats.lp":  "1 { sits(P,T) : table(T) } 1 :- guest(P).\n:- foes(P,Q), sits(P,T), sits(Q,T).\n#show sits/2.\n",
	"calm.asp":  "guest(1..2). table(a;b). foes(1,2).\n",
	"feud.lp":   "guest(1..4). table(a;b).\nfoes(1,2). foes(2,3).\nfoes(1,3). foes(3,4).\n",
	"cheap.lp":  "#const k=1. k { take(1..3) }. #minimize { X : take(X) }.\n",
	"string.lp": `say("a \"b\" <c>"). n(9..10).`,
	"hard.lp":   "1 { in(P,1..19) } 1 :- P = 1..20. :- in(P,H), in(Q,H), P < Q.\n",
	"unsafe.lp": "a.\np(X) :- not q(X).\n",
	"script.lp": "#script (python)\nopen('ran', 'w')\n#end.\n",
	"steps.lp":  "#include <incmode>.\nat(0,0).\n#program step(t).\nat(X+1,t) :- at(X,t-1).\n#program check(t).\n:- query(t), not at(3,t).\n",
	"title.lp":  "p(\"\x1b]0;x\"). {q}. :- p(X), q. :- not q, n = 1.\n",
	"ground.lp": "asp 1 0 0\n1 0 1 1 0 0\n0\n",
	"many.lp":   "e(1). e(2). e(3). e(4). e(5). e(6).\npair(X,Y) :- e(X), e(Y).\n",
}

func TestSolveAsJSON(t *testing.T) {
	inFolder(t, programFiles)
	type answer struct {
		Atoms []string
		Cost  []int
	}
	for _, c := range []struct {
		line, status string
		complete     bool
		count, exit  int
		last         *answer
	}{
		{line: "seats.lp calm.asp", status: "satisfiable", count: 1},
		{line: "seats.lp calm.asp -n 0", status: "satisfiable", complete: true, count: 2},
		{line: "string.lp", status: "satisfiable", complete: true, count: 1, last: &answer{[]string{"n(9)", "n(10)", `say("a \"b\" <c>")`}, []int{}}},
		{line: "cheap.lp --const k=2", status: "optimal", complete: true, count: -1, last: &answer{[]string{"take(1)", "take(2)"}, []int{3}}},
		{line: "seats.lp feud.lp", status: "unsatisfiable", complete: true, exit: 1},
		{line: "hard.lp --time-limit 200ms", status: "unknown", exit: 1},
	} {
		stdout, stderr, exit := runLine(t, "solve --format json "+c.line, "")
		var got struct {
			Status   string
			Complete bool
			Answers  []answer
		}
		err := json.Unmarshal([]byte(stdout), &got)
		if err != nil || got.Answers == nil || got.Status != c.status || got.Complete != c.complete || exit != c.exit || c.count >= 0 && len(got.Answers) != c.count {
			t.Errorf("%s: %d, %v\n%s%s", c.line, exit, err, stdout, stderr)
		} else if c.last != nil && !cmp.Equal(got.Answers[len(got.Answers)-1], *c.last) {
			t.Errorf("%s: %s", c.line, stdout)
		}
	}
}

func TestProgramCommands(t *testing.T) {
	inFolder(t, programFiles)
	for _, c := range []struct {
		line       string
		exit       int
		has, lacks []string
	}{
		{"solve cheap.lp", 0, []string{": take(1)\nCost: 1\noptimal: cost 1\n"}, nil},
		{"solve seats.lp feud.lp", 1, []string{
			"seats.lp:2:1: warning: there is no answer set", "    :- foes(1,3), sits(1,b), sits(3,b).\n",
			"feud.lp:2:1: info: foes(1,2)", "feud.lp:2:12: info: foes(2,3)", "feud.lp:3:1: info: foes(1,3)",
		}, []string{"foes(3,4)", "seats.lp:1:"}},
		{"solve seats.lp feud.lp --no-explain", 1, []string{"no answer set"}, []string{"seats.lp"}},
		{"solve hard.lp --time-limit 100ms", 1, []string{"unknown: no result", "the time limit was reached"}, nil},
		{"solve unsafe.lp", 2, []string{"unsafe.lp:2:3: error: "}, []string{"unknown"}},
		{"solve script.lp", 2, []string{"script.lp:1:1: error: ", "--allow-scripts"}, nil},
		{"solve title.lp", 0, []string{`p("\u001b]0;x")`}, []string{"\x1b"}},
		{"solve title.lp -c n=1", 1, []string{`:- p("\u001b]0;x"), q.`, "together with 1 other rule on this line"}, []string{"\x1b"}},
		{"solve ground.lp", 2, []string{"ground.lp:1:1: error: this file is in the ground format aspif"}, nil},
		{"solve gone.lp", 2, []string{"gone.lp"}, nil},
		{"solve cheap.lp -n -1", 2, []string{"a whole number"}, nil},
		{"solve cheap.lp --const K", 2, []string{"NAME=VALUE"}, nil},
		{"solve cheap.lp --clingo no-such-clingo", 2, []string{"install"}, []string{"unknown"}},
		{"profile many.lp", 0, []string{"42 ground rules\n", "36  86 % * many.lp:2: pair", " 6  14 %   many.lp: single facts"}, []string{"e(1)"}},
		{"profile seats.lp feud.lp --format json", 0, []string{`"file":"seats.lp","instances":8,"line":2`}, []string{"states"}},
		{"profile seats.lp calm.asp --atoms guest/1", 0, []string{"guest(1)\nguest(2)\n"}, nil},
		{"solve steps.lp", 0, []string{"at(3,3)"}, nil},
		{"profile steps.lp --format json", 0, []string{`"instances":3,"line":4`}, nil},
		{"profile cheap.lp --const k=3 --atoms take/1", 0, []string{"take(1)\ntake(2)\ntake(3)\n"}, nil},
		{"profile unsafe.lp", 2, []string{"unsafe.lp:2:3: error: "}, []string{"probe_"}},
		{"profile script.lp", 2, []string{"--allow-scripts"}, nil},
	} {
		stdout, stderr, exit := runLine(t, c.line, "")
		output, right := stdout+stderr, exit == c.exit
		for _, text := range c.has {
			right = right && strings.Contains(output, text)
		}
		for _, text := range c.lacks {
			right = right && !strings.Contains(output, text)
		}
		if !right {
			t.Errorf("%s: %d\n%.2000s", c.line, exit, output)
		}
	}
}
