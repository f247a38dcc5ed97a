package solve_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/answers"
	"nfa-lsp/clingo/blame"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/solve"
)

var files = lsptest.Files{
	"seats.lp": "1 { sits(P,T) : table(T) } 1 :- guest(P).\n:- foes(P,Q), sits(P,T), sits(Q,T).\n:- sits(1,b).\nbusy(T) :- sits(3,T).\n#show sits/2.\n",
	"calm.lp":  "guest(1..3). table(a;b).\nfoes(1,2).\n",
	"feud.lp":  "guest(1..4). table(a;b).\nfoes(1,2). foes(2,3). foes(1,3). foes(3,4).\n",
}

func report(e *lsptest.Editor, name string, query solve.Query) *solve.Report {
	return lsptest.Call[*solve.Report](e, "nfa/answers", map[string]any{
		"uri": e.URI(name), "answer": query.Answer, "against": query.Against, "filter": query.Filter,
	})
}

func await(e *lsptest.Editor, name, summary string) (r *solve.Report) {
	e.Await(summary, func() bool {
		r = report(e, name, solve.Query{})
		return r != nil && !r.Running && !r.Stale && r.Summary == summary
	})
	return r
}

func execute(t *testing.T, e *lsptest.Editor, command, name string, arguments ...any) {
	t.Helper()
	if _, err := e.Execute(command, name, arguments...); err != nil {
		t.Fatal(err)
	}
}

func changes(r *solve.Report) (text string) {
	for _, group := range r.Groups {
		for _, atom := range group.Atoms {
			if atom.Change != answers.Unchanged {
				text += fmt.Sprintf("%s %s;", atom.Change, atom.Text)
			}
		}
	}
	return text
}

func TestNothingRunsUnasked(t *testing.T) {
	log := t.TempDir() + "/log"
	command := []string{"sh", "-c", `[ "$1" = --version ] || echo ran >>"$0"; exec clingo "$@"`, log}
	e := lsptest.Config{Files: files, Settings: map[string]any{"clingo": command}, Choice: "calm.lp"}.Start(t)
	e.Open("seats.lp", "calm.lp")
	e.Save("seats.lp")
	e.AwaitLens("seats.lp", "Run")
	e.Hover("seats.lp", "sits")
	if _, err := os.Stat(log); err == nil || len(e.Hints("seats.lp")) > 0 || report(e, "seats.lp", solve.Query{}) != nil {
		t.Fatal("something ran")
	}
	e.Run(e.AwaitLens("seats.lp", "Run").Command)
	await(e, "seats.lp", "2 answer sets")
	if _, err := os.Stat(log); err != nil {
		t.Fatal(err)
	}
}

func TestRunAndSave(t *testing.T) {
	e := lsptest.Config{Files: files, Choice: "calm.lp"}.Start(t)
	e.Open("seats.lp", "calm.lp")
	execute(t, e, solve.Solve, "seats.lp")
	e.AwaitEvent("nfa/answersChanged", `"reveal":true`)
	if first := await(e, "calm.lp", "2 answer sets"); first.Title != "seats.lp with calm.lp" || first.Against != "" || first.Count != 3 {
		t.Fatalf("%+v", first)
	}

	// The hover follows the answer that is shown, also for a predicate that #show hides.
	second := report(e, "seats.lp", solve.Query{Answer: 2, Against: 1})
	if second.Added != 1 || second.Removed != 1 || second.Against != "answer 1" {
		t.Fatalf("%+v", second)
	}
	table := "a"
	if strings.Contains(changes(second), "added sits(3,b)") {
		table = "b"
	}
	lsptest.Contains(t, e.Hover("seats.lp", "sits"), "**3 atoms** in answer 2", "sits(3,"+table+")")
	e.Await("hidden atoms", func() bool { return strings.Contains(e.Hover("seats.lp", "busy"), "busy("+table+")") })

	places := lsptest.Call[[]protocol.Location](e, "nfa/derivations", map[string]any{"uri": e.URI("calm.lp"), "atom": "sits(1,a)"})
	if len(places) != 1 || e.TextAt("seats.lp", places[0].Range) != "sits(P,T)" {
		t.Errorf("%+v", places)
	}

	e.Append("calm.lp", "foes(2,3).")
	e.AwaitLens("seats.lp", "with calm.lp: 2 answer sets (out of date)")
	e.Save("calm.lp")
	await(e, "seats.lp", "1 answer set")
	e.Append("calm.lp", "guest(4). foes(1,4).")
	e.Save("calm.lp")
	e.Save("seats.lp")
	if r := await(e, "seats.lp", "1 answer set"); changes(r) != "added sits(4,b);" || r.Against != "the last run" {
		t.Errorf("%+v", r)
	}

	execute(t, e, solve.StopSolving, "seats.lp")
	e.Append("calm.lp", "guest(5).")
	e.Save("calm.lp")
	e.AwaitLens("seats.lp", "Run again")
	if r := report(e, "seats.lp", solve.Query{}); r.Running || !r.Stale || r.Count != 4 {
		t.Errorf("after Stop: %+v", r)
	}
	e.Close("seats.lp")
	e.Close("calm.lp")
	e.Await("the end of the session", func() bool { return report(e, "seats.lp", solve.Query{}) == nil })
}

func TestAConflictIsMarkedUntilItIsMended(t *testing.T) {
	e := lsptest.Config{Files: files, Choice: "feud.lp"}.Start(t)
	e.Open("seats.lp", "feud.lp")
	execute(t, e, solve.SolveWith, "seats.lp")
	if r := await(e, "seats.lp", "no answer set"); len(r.Problems) != 4 || len(r.Problems[0].Notes) != 6 {
		t.Fatalf("%+v", r.Problems)
	}
	var marked []string
	for _, name := range []string{"seats.lp", "feud.lp"} {
		for _, d := range e.AwaitCode(name, blame.Code) {
			marked = append(marked, e.TextAt(name, d.Range))
		}
	}
	if got := strings.Join(marked, " "); got != ":- foes(P,Q), sits(P,T), sits(Q,T). foes(1,2). foes(2,3). foes(1,3)." {
		t.Error(got)
	}
	e.Replace("feud.lp", "foes(1,3).", "")
	e.Save("feud.lp")
	await(e, "seats.lp", "1 answer set")
	e.AwaitNoCode("seats.lp", blame.Code)
}

func TestEndsOfARun(t *testing.T) {
	const hard = "1 { in(P,1..19) } 1 :- P = 1..20. :- in(P,H), in(Q,H), P < Q."
	for _, c := range []struct {
		text, summary, detail string
		settings              map[string]any
	}{
		{text: "{ p(1..15) }. #maximize { X : p(X) }.", summary: "cost -120, optimal"},
		{text: "p(X) :- not q(X).", summary: "the program has errors", detail: "unsafe"},
		{text: "#script (python)\n#end.", summary: "the program has errors", detail: "allowScripts"},
		{text: hard, summary: "no result", detail: "time limit", settings: map[string]any{"timeLimit": "100ms"}},
		{text: "a.", summary: "no result", detail: "not trusted", settings: map[string]any{"trusted": false}},
		{text: "%@ program -c n=2\n#const n=1. 1 { p(1..n) } 1.", summary: "2 answer sets"},
	} {
		e := lsptest.Config{Files: lsptest.Files{"a.lp": c.text}, Settings: c.settings}.Start(t)
		e.Open("a.lp")
		execute(t, e, solve.Solve, "a.lp")
		lsptest.Contains(t, fmt.Sprint(*await(e, "a.lp", c.summary)), c.detail)
	}
}

func TestStopAndMore(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{
		"many.lp": "{ p(1..5) }.", "hard/a.lp": "{ in(P,1..19) } 1 :- P = 1..20. :- in(P,H), in(Q,H), P < Q. #maximize { 1,P : in(P,_) }.",
	})
	e.Open("many.lp", "hard/a.lp")
	execute(t, e, solve.Solve, "many.lp")
	if r := await(e, "many.lp", "10 answer sets, there may be more"); !r.CanFindMore {
		t.Errorf("%+v", r)
	}
	execute(t, e, solve.SolveMore, "many.lp")
	await(e, "many.lp", "32 answer sets")

	execute(t, e, solve.Solve, "hard/a.lp")
	e.AwaitLens("hard/a.lp", "cost -19, improving")
	execute(t, e, solve.StopSolving, "hard/a.lp")
	if r := await(e, "hard/a.lp", "cost -19, not proved optimal"); r.Count != 19 || r.Message != "the search was stopped" {
		t.Errorf("%+v", r)
	}
}

func TestProfileOfAnyProgram(t *testing.T) {
	e := lsptest.Config{Files: files, Choice: "feud.lp"}.Start(t)
	e.Open("seats.lp")
	execute(t, e, solve.Profile, "seats.lp")
	e.AwaitMessage("from line 2 of seats.lp")
	e.Await("hints", func() bool { return strings.Contains(fmt.Sprint(e.Hints("seats.lp")), "×8 ▲") })
	if report(e, "seats.lp", solve.Query{}) != nil {
		t.Error("a profile solved the program")
	}
}

func TestAClientWithoutAViewGetsAMessage(t *testing.T) {
	e := lsptest.Config{Files: lsptest.Files{"a.lp": "p(2). p(1)."}, Plain: true}.Start(t)
	e.Open("a.lp")
	execute(t, e, solve.Solve, "a.lp")
	e.AwaitMessage("a.lp: 1 answer set. Answer 1: p(1) p(2)")
}

// BenchmarkLargeAnswer times a run with 100,000 atoms up to its first report, and a change of the filter.
