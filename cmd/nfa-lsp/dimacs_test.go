package main

import (
	"testing"

	"nfa-lsp/clingo/cnf/cnftest"
	"nfa-lsp/encoding/builtin"
)

func TestDIMACSHasAModelIfTheEncodingHasAnAnswer(t *testing.T) {
	inFolder(t, map[string]string{
		"reachable.lp": builtin.Text("plain") + "r(0). r(J) :- r(I), delta(I,_,J). :- q(I), not r(I). :- delta(0,_,J), J > limit.",
	})
	for _, c := range []struct {
		flags, words string
		want         bool
	}{
		{"--states 1", evenAs, false},
		{"--states 2", evenAs, true},
		{"", "@states 2\n" + evenAs, true},
		{"--states 1", "@states 2\n" + evenAs, false},
		{"--states 1", "@errors 1\n+ aaaa\n" + evenAs, false},
		{"--states 1", "@errors 2\n+ aaaa\n" + evenAs, true},
		{"--states 2", "@never a{6}a*\n" + evenAs, false},
		{"--states 3", "@never a{6}a*\n" + evenAs, true},
		{"--states 2", "+ aa\n- aaa\n", true},
		{"--states 2 --prefix-closed", "+ aa\n- aaa\n", false},
		{"--states 1", "+ a\n- b\n", true},
		{"--states 1", "@encoding paper\n+ a\n- b\n", false},
		{"--states 1 --encoding sat", "@encoding paper\n+ a\n- b\n", true},
		{"--states 3 --encoding reachable.lp --const limit=1", "+ a\n- b\n", true},
		{"--states 3 --encoding reachable.lp --const limit=0", "+ a\n- b\n", false},
	} {
		stdout, stderr, status := runLine(t, "dimacs - "+c.flags, c.words)
		if status != 0 || (cnftest.Solve(t, stdout) != nil) != c.want {
			t.Errorf("%+v: status %d: %s", c, status, stderr)
		}
	}
}

func TestDIMACSSaysWhyItHasNoFormula(t *testing.T) {
	inFolder(t, map[string]string{
		"acyclic.lp": builtin.Text("plain") + "#edge (I,J) : delta(I,_,J).",
		"unsafe.lp":  builtin.Text("plain") + "p(X).",
	})
	checkSessions(t, []session{
		{"dimacs - --states 2 --encoding sat", "+ a\n-\n", 0, says("p cnf 10 10\n", ` delta(1,"a",0)`+"\n")},
		{"dimacs -", evenAs, 2, says("for one size")},
		{"dimacs - --states 2..3", evenAs, 2, says("for one size")},
		{"dimacs - --states 2 --encoding sat --errors 1", evenAs, 2, says("cannot allow wrong words")},
		{"dimacs - --states 2 --always (aa)*", evenAs, 2, says("cannot express --always (aa)* for all words")},
		{"dimacs - --states 2 --encoding ra-ps1", evenAs, 2, says("ra-ps1 is a search in Go")},
		{"dimacs - --states 2 --encoding acyclic.lp", evenAs, 2, says("acyclic.lp cannot be translated into clauses, because it has #edge")},
		{"dimacs - --states 2 --encoding unsafe.lp", evenAs, 2, says("unsafe.lp:22:")},
		{"dimacs - --states 2 --clingo no-such-clingo", evenAs, 2, says("clingo was not found")},
	})
}
