//go:build unix

package clingo_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"nfa-lsp/clingo"
)

const (
	endlessGrounding = "n(0). n(N+1) :- n(N)."
	endlessSolving   = "1 { in(P,1..19) } 1 :- P = 1..20. :- in(P,H), in(Q,H), P < Q."
	banner           = "echo clingo version 5.8.2; "
)

// script returns a solver whose command is a shell script. Its arguments are clingo's.
func script(text string) *clingo.Solver {
	return clingo.New(clingo.Config{Command: []string{"sh", "-c", text, "sh"}, Jobs: 2})
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		program string
		args    []string
		verdict clingo.Verdict
		models  []clingo.Model
	}{
		{`p("a \"b\" \\",(1,-2)).`, nil, clingo.Satisfiable, []clingo.Model{{Atoms: []clingo.Term{`p("a \"b\" \\",(1,-2))`}}}},
		{"", nil, clingo.Satisfiable, []clingo.Model{{}}},
		{"a. :- a.", nil, clingo.Unsatisfiable, nil},
		{"1 {a;b}. #minimize { 2:a; 3:b; 1@1:b }.", nil, clingo.Satisfiable, []clingo.Model{{Atoms: []clingo.Term{"a"}, Cost: []int{0, 2}}}},
		{endlessSolving, []string{"--solve-limit=10"}, clingo.Unknown, nil},
	} {
		outcome, err := clingo.New(clingo.Config{}).Solve(t.Context(), clingo.Request{Program: c.program, Args: c.args})
		if err != nil || outcome.Verdict != c.verdict || !cmp.Equal(outcome.Models, c.models) || outcome.Stats.Calls != 1 {
			t.Errorf("%s: %+v, %v", c.program, outcome, err)
		}
	}
}

func TestMessages(t *testing.T) {
	outcome, err := clingo.New(clingo.Config{}).Solve(t.Context(), clingo.Request{Program: "a.\np(X) :-\n not a."})
	if !errors.Is(err, clingo.ErrProgram) || len(outcome.Messages) != 1 || len(outcome.Messages[0].Notes) != 1 {
		t.Fatalf("%+v, %v", outcome.Messages, err)
	}
	message := outcome.Messages[0]
	place := func(m clingo.Message) []int { return []int{m.Line, m.Column, m.EndLine, m.EndColumn} }
	if message.Kind != "error" || !slices.Equal(place(message), []int{2, 1, 3, 8}) || !slices.Equal(place(message.Notes[0]), []int{2, 3, 2, 4}) {
		t.Errorf("%+v", message)
	}
}

func TestTerms(t *testing.T) {
	text := "a,\"(\\\n"
	name, arguments := ("f(" + clingo.Quote(text) + ",g(1,2),-3)").Split()
	if n, _ := arguments[2].Int(); name != "f" || len(arguments) != 3 || arguments[0] != `"a,\"(\\\n"` || n != -3 {
		t.Errorf("%s %q", name, arguments)
	}
}

func TestABrokenSolverNeverRefutes(t *testing.T) {
	for text, want := range map[string]string{
		"echo UNSATISFIABLE; exit 20":                                 "no answer that can be read",
		banner + "exit 20":                                            "no answer that can be read",
		banner + "echo UNSATISFIABLE; exit 10":                        "no answer that can be read",
		banner + "echo SATISFIABLE; exit 10":                          "no answer that can be read",
		banner + "echo UNSATISFIABLE; kill -KILL $$":                  "stopped from outside",
		"head -c 100000 /dev/urandom":                                 "no answer that can be read",
		"echo clingo version 5.3.0; echo UNSATISFIABLE; exit 20":      "5.3.0 is too old",
		`[ "$1" = --version ] && echo clingo version 4.5.4 || exit 3`: "4.5.4 is too old",
	} {
		outcome, err := script(text).Solve(t.Context(), clingo.Request{Program: "a."})
		if err == nil || !strings.Contains(err.Error(), want) || outcome.Verdict == clingo.Unsatisfiable {
			t.Errorf("%s: verdict %d, error %v", text, outcome.Verdict, err)
		}
	}
	_, err := clingo.New(clingo.Config{Command: []string{"no-such-clingo"}}).Solve(t.Context(), clingo.Request{})
	if !errors.Is(err, clingo.ErrMissing) || !strings.Contains(err.Error(), " install ") {
		t.Error(err)
	}
}

func TestOptionsInTheCommand(t *testing.T) {
	request := clingo.Request{Program: "1 {a;b;c} 1. :- a. :- b.", Threads: 2, Split: true, Defaults: []string{"--models=0"}}
	for _, options := range []string{"-t 2", "--stats=2 -t2,split", "-s --fast-exit --configuration=jumpy", "-n 3"} {
		outcome, err := script(`exec clingo `+options+` "$@"`).Solve(t.Context(), request)
		if err != nil || len(outcome.Models) != 1 || !outcome.Complete || outcome.Stats.Rules == 0 {
			t.Errorf("%s: %+v, %v", options, outcome, err)
		}
	}
}

func TestARefusedOptionIsBlamedOnItsAuthor(t *testing.T) {
	for _, c := range []struct {
		command, args string
		want          error
	}{
		{"clingo --no-such", "", clingo.ErrCommand},
		{"clingo --heuristic=None1", "", clingo.ErrCommand},
		{"clingo --heuristic=Vsids", "--heuristic=Domain", clingo.ErrCommand},
		{"clingo -t 2", "--heuristic=None1", clingo.ErrProgram},
		{"clingo -t 2", "--seed=1 --seed=2", clingo.ErrProgram},
	} {
		solver := clingo.New(clingo.Config{Command: strings.Fields(c.command)})
		if _, err := solver.Solve(t.Context(), clingo.Request{Args: strings.Fields(c.args)}); !errors.Is(err, c.want) {
			t.Errorf("%s with %s: %v", c.command, c.args, err)
		}
	}
}

// The outputs have the form of clingo-dl 1.5.0 and clingcon 5.2.1.
func TestProgramsBuiltOnClingo(t *testing.T) {
	for output, want := range map[string]clingo.Outcome{
		"clingo-dl version 1.5.0\nSolving...\nAnswer: 1 (Time: 0.002s)\ndl(x,0) a\nSATISFIABLE\n\nModels       : 1+": {
			Verdict: clingo.Satisfiable, Models: []clingo.Model{{Atoms: []clingo.Term{"dl(x,0)", "a"}}},
		},
		"clingcon version 5.2.1\nAnswer: 1\n\nAssignment:\nx=4 f(1,2)=-2\nCost: -4\nSATISFIABLE\n\nModels       : 1": {
			Verdict: clingo.Satisfiable, Optimal: true, Complete: true,
			Models: []clingo.Model{{Assignment: []clingo.Term{"x=4", "f(1,2)=-2"}, Cost: []int{-4}}},
		},
	} {
		got, err := script("echo '"+output+"'; exit 10").Solve(t.Context(), clingo.Request{})
		got.Stats = clingo.Stats{}
		if err != nil || !cmp.Equal(got, want) {
			t.Errorf("%v\n%s", err, cmp.Diff(want, got))
		}
	}
}

func TestGroundingWithoutTheTextOption(t *testing.T) {
	solver := script(`echo "*** ERROR: (clingo): In context '<clingo>': unknown option: 'text'" >&2; exit 128`)
	if _, err := solver.Ground(t.Context(), clingo.Request{}, func(string) {}); !errors.Is(err, clingo.ErrNoGroundText) {
		t.Error(err)
	}
}

func TestOutOfMemoryOnACluster(t *testing.T) {
	for _, words := range []string{"srun: error: node1: task 0: Out Of Memory", "slurmstepd: error: Detected 1 oom_kill event"} {
		if _, err := script("echo '"+words+"' >&2; exit 1").Solve(t.Context(), clingo.Request{}); !errors.Is(err, clingo.ErrMemoryLimit) {
			t.Errorf("%s: %v", words, err)
		}
	}
	if _, err := clingo.New(clingo.Config{}).Solve(t.Context(), clingo.Request{Program: `p(X,"out of memory").`}); !errors.Is(err, clingo.ErrProgram) {
		t.Error(err)
	}
}

func TestMemoryLimit(t *testing.T) {
	_, err := clingo.New(clingo.Config{MemoryLimit: 60 << 20}).Solve(t.Context(), clingo.Request{Program: endlessGrounding})
	if !errors.Is(err, clingo.ErrMemoryLimit) {
		t.Error(err)
	}
}

func TestTimeLimit(t *testing.T) {
	for program, solver := range map[string]*clingo.Solver{
		endlessGrounding: clingo.New(clingo.Config{}),
		endlessSolving:   clingo.New(clingo.Config{}),
		"hangs":          script("trap '' TERM; sleep 1000"),
	} {
		ctx, cancel := clingo.WithTimeLimit(t.Context(), 100*time.Millisecond)
		if outcome, err := solver.Solve(ctx, clingo.Request{Program: program}); !errors.Is(err, clingo.ErrTimeLimit) || outcome.Verdict != clingo.Unknown {
			t.Errorf("%s: verdict %d, error %v", program, outcome.Verdict, err)
		}
		cancel()
	}
}

func TestCancelEndsTheChildrenOfAWrapper(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var call sync.WaitGroup
	call.Go(func() {
		if _, err := script(fmt.Sprintf("(trap '' TERM; exec sleep 1000 >%q) & wait", pipe)).Solve(ctx, clingo.Request{}); !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	})
	// The pipe opens when the child runs, and ends when it is gone.
	reader, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	cancel()
	if _, err := io.ReadAll(reader); err != nil {
		t.Error(err)
	}
	call.Wait()
}

func TestCallsShareTheCores(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	solver := script(fmt.Sprintf(`echo in >>%[1]q; clingo "$@"; status=$?; echo out >>%[1]q; exit $status`, log))
	var calls sync.WaitGroup
	for range 12 {
		calls.Go(func() {
			if _, err := solver.Solve(t.Context(), clingo.Request{Program: "a."}); err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
	text, _ := os.ReadFile(log)
	running, events := 0, strings.Fields(string(text))
	for _, event := range events {
		running += map[string]int{"in": 1, "out": -1}[event]
		if running > 2 {
			t.Fatalf("%d ran at once", running)
		}
	}
	if len(events) != 24 {
		t.Errorf("%d events", len(events))
	}
}
