package compare

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func tasks(samples ...string) []search.Task {
	var list []search.Task
	for i, text := range samples {
		list = append(list, search.Task{Path: fmt.Sprintf("words/s%d", i), Sample: nfatest.Sample(text)})
	}
	return list
}

func builtIns(names ...string) []Configuration {
	var configurations []Configuration
	for _, name := range names {
		configurations = append(configurations, Configuration{Encoding: encoding.BuiltIn(name)})
	}
	return configurations
}

func own(name, text string) Configuration {
	return Configuration{Encoding: encoding.New(name, program.Load(source.NewFile(name, text), nil, program.Options{}))}
}

// variant is the plain encoding with more rules.
func variant(name, rules string) Configuration {
	return own(name, encoding.BuiltIn("plain").Program.Files[0].Text+rules)
}

// pigeons keeps the solver busy for ever from two states up.
const pigeons = "{ in(P,1..29) } = 1 :- P = 1..30, k > 1. :- in(P,H), in(Q,H), P < Q."

func runComparison(t *testing.T, samples []search.Task, configurations []Configuration, o Options) *Comparison {
	t.Helper()
	if o.Solver == nil {
		o.Solver = clingo.New(clingo.Config{Jobs: 2})
	}
	c, err := Run(t.Context(), samples, configurations, o)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func outline(c *Comparison) []string {
	var lines []string
	for _, r := range c.Rows {
		lines = append(lines, fmt.Sprint(r.Sample, " ", r.Encoding, " ", r.Status, " ", r.states()))
	}
	return append(lines, c.Notes...)
}

func TestRowsAndDisagreements(t *testing.T) {
	c := runComparison(t, tasks("+a -b", "+ -a +aa -aaa"), builtIns("default", "paper", "dfa", "oa-ps1"), Options{Runs: 3})
	want := []string{
		"s0 default minimal 1", "s0 paper minimal (!) 2", "s0 dfa minimal 2", "s0 oa-ps1 minimal 1",
		"s1 default minimal 2", "s1 paper minimal 2", "s1 dfa minimal 2", "s1 oa-ps1 minimal 2",
		"s0: the sizes disagree: paper needs 2 states, but default fits it with 1 state.",
	}
	if diff := cmp.Diff(want, outline(c)); diff != "" {
		t.Error(diff)
	}
	if paper := c.Rows[1]; paper.Calls != 2 || paper.Rules == 0 || len(paper.Times) != 3 || paper.Time != slices.Sorted(slices.Values(paper.Times))[1] {
		t.Errorf("paper: %+v", paper)
	}
	if !c.Complete || c.HasFaults() || c.Encodings[1].Solved != 2 || c.Clingo == "" {
		t.Errorf("%+v", c)
	}
}

func TestFaultyEncodingsAreCalledOut(t *testing.T) {
	configurations := append(builtIns("plain"),
		own("wrong.lp", `final(0). delta(0,C,0) :- symbol(C).`),
		variant("empty.lp", ":- final(_)."),
		own("unsafe.lp", `final(X) :- q(0). delta(0,"a",0).`))
	c := runComparison(t, tasks("+a -b"), configurations, Options{})
	got := strings.Join(outline(c), "\n")
	for _, want := range []string{
		"s0 wrong.lp wrong 1", "s0 empty.lp none (!) -", "s0 unsafe.lp error -",
		"empty.lp has no automaton, but plain fits it with 1 state", "s0, wrong.lp: the encoding returned", "s0, unsafe.lp: unsafe.lp:1:",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
	for _, total := range c.Encodings[1:] {
		if !c.HasFaults() || total.Solved != 0 || total.Mean != c.TimeLimit {
			t.Errorf("%s: %+v", total.Name, c)
		}
	}
	const summary = "wrong.lp gave a wrong automaton. unsafe.lp ended in an error. " +
		"The sizes disagree: empty.lp ruled out a size that fits. plain solved the most: 1 of 1, against 0 for wrong.lp."
	if got := c.Summary(); got != summary {
		t.Error(got)
	}
}

func TestACopyRunsOnTheSameTerms(t *testing.T) {
	configurations := append(builtIns("default"), own("copy.lp", encoding.BuiltIn("default").Program.Files[0].Text))
	calls := map[bool]int{}
	for _, aided := range []bool{false, true} {
		c := runComparison(t, tasks("+ -a -aa +aaa -aaaa -aaaaa +aaaaaa"), configurations, Options{Aided: aided})
		if original, copied := c.Rows[0], c.Rows[1]; original.States != 3 || copied.States != 3 || c.Aided != aided {
			t.Errorf("%+v", c)
		}
		if original, copied := c.Rows[0], c.Rows[1]; !aided && (original.Calls != copied.Calls || original.Rules != copied.Rules) {
			t.Errorf("unaided, the original did %+v and its copy %+v", original, copied)
		}
		calls[aided] = c.Rows[1].Calls
	}
	if calls[true] >= calls[false] {
		t.Errorf("the copy needs %d calls aided, and %d unaided", calls[true], calls[false])
	}
}

func TestNoAutomatonIsSolvedWhereNobodyHasOne(t *testing.T) {
	samples := tasks("+a -aa")
	samples[0].Sizes = sample.Sizes{Min: 1, Max: 1}
	for _, r := range runComparison(t, samples, builtIns("plain", "sat"), Options{}).Rows {
		if r.Status != None || !r.Solved {
			t.Errorf("%+v", r)
		}
	}
}

func TestOneFileUnderSeveralConstantsHasItsCosts(t *testing.T) {
	const rules = "#const weight=9. #const other=9. #minimize { weight*other,I,C,J : delta(I,C,J) }."
	configurations, err := LoadConfigurations("w.lp:weight=1..2", func(name string) (*encoding.Encoding, error) { return variant(name, rules).Encoding, nil })
	if err != nil {
		t.Fatal(err)
	}
	samples := tasks("+ab -c")
	samples[0].Constants = map[string]string{"weight": "7", "other": "10"}
	table := runComparison(t, samples, append(configurations, builtIns("plain")...), Options{}).RunsTable()
	var got []string
	for _, cells := range table.Rows {
		got = append(got, cells[1]+" "+cells[slices.Index(table.Columns, "cost")])
	}
	if want := []string{"w.lp:weight=1 20", "w.lp:weight=2 40", "plain -"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNamesOfConfigurations(t *testing.T) {
	load := func(name string) (*encoding.Encoding, error) { return variant(name, "p(a,b).").Encoding, nil }
	for name, want := range map[string]string{
		` C:\v@2.lp `:        `[C:\v@2.lp]`,
		"x.lp@4":             "[x.lp@4]",
		"x.lp:b=f(1):a=-1@4": "[x.lp:a=-1:b=f(1)@4]",
		"x.lp:a=1..2:b=0..1": "[x.lp:a=1:b=0 x.lp:a=1:b=1 x.lp:a=2:b=0 x.lp:a=2:b=1]",
		"x.lp:a=2..1":        "from 1 to 100",
		"x.lp:a=1..9999999":  "from 1 to 100",
		"x.lp:ab=1":          "has no constant ab",
		"x.lp:k=1":           "the number of states",
		"x.lp:a=":            "does not define a constant",
	} {
		configurations, err := LoadConfigurations(name, load)
		var names []string
		for _, configuration := range configurations {
			names = append(names, configuration.Name())
		}
		if got := fmt.Sprint(names, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestStoreKeepsTheNewestReports(t *testing.T) {
	store := &Store{t.TempDir()}
	var made []string
	for i := range maxStoredReports + 3 {
		dir, err := store.NewReport()
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, "comparison.md"), nil, 0o600), os.Chtimes(dir, time.Time{}, time.Unix(int64(i+1), 0)))
		if err != nil {
			t.Fatal(err)
		}
		made = append(made, dir)
	}
	left, _ := filepath.Glob(filepath.Join(store.Dir, "*"))
	if diff := cmp.Diff(slices.Sorted(slices.Values(made[3:])), left); diff != "" {
		t.Error(diff)
	}
}

func TestTimeOutCountsAsTheLimit(t *testing.T) {
	c := runComparison(t, tasks("+a -aa"), []Configuration{variant("slow.lp", pigeons)}, Options{TimeLimit: 2 * time.Second})
	if r := c.Rows[0]; r.Status != TimedOut || r.Reached != 2 || r.LowerBound != 2 || r.Time != 2 || c.Encodings[0].Mean != 2 || c.HasFaults() {
		t.Errorf("%+v", c)
	}
}

func TestInterruptedComparisonResumes(t *testing.T) {
	samples, configurations := tasks("+a -b", "+a -aa", "+ab -a"), builtIns("plain", "sat")
	o := Options{Solver: clingo.New(clingo.Config{Jobs: 1}), Store: &Store{t.TempDir()}}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	o.Progress = func(done, _ int) {
		if done == 3 {
			interrupt()
		}
	}
	first, err := Run(ctx, samples, configurations, o)
	if err != nil || first.Complete || len(first.Rows) != 3 || first.Encodings[0].Samples != 1 {
		t.Fatalf("%+v, %v", first, err)
	}
	o.Resume = true
	second := runComparison(t, samples, configurations, o)
	if !second.Complete || second.Resumed != 3 || len(second.Rows) != 6 || !cmp.Equal(first.Rows, second.Rows[:3]) {
		t.Errorf("%+v", second)
	}
}

func TestResumingReusesNothingThatChanged(t *testing.T) {
	type setting struct {
		search.Task
		Configuration
		Options
		clingo.Config
	}
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	load := func(included string) *encoding.Encoding {
		write("main.lp", `#include "part.lp".`)
		write("part.lp", encoding.BuiltIn("default").Program.Files[0].Text+included)
		e, err := encoding.Load("main.lp", dir, source.Read)
		if err != nil {
			t.Fatal(err)
		}
		return e
	}
	resumed := func(change func(*setting)) int {
		s := setting{tasks("+a -b")[0], Configuration{Encoding: load("")}, Options{Store: &Store{dir}, Resume: true}, clingo.Config{Jobs: 2}}
		change(&s)
		s.Solver = clingo.New(s.Config)
		return runComparison(t, []search.Task{s.Task}, []Configuration{s.Configuration}, s.Options).Resumed
	}
	if same := func(*setting) {}; resumed(same) != 0 || resumed(same) != 1 {
		t.Fatal("an unchanged run was not reused")
	}
	for name, change := range map[string]func(*setting){
		"a word":           func(s *setting) { s.Sample = nfatest.Sample("+a -bb") },
		"a label":          func(s *setting) { s.Sample = nfatest.Sample("+a +b") },
		"the sizes":        func(s *setting) { s.Sizes = sample.Sizes{Min: 2, Max: 3} },
		"the errors":       func(s *setting) { s.Errors = 1 },
		"a constant":       func(s *setting) { s.Task.Constants = map[string]string{"n": "1"} },
		"its own constant": func(s *setting) { s.Configuration.Constants = map[string]string{"n": "1"} },
		"the aid":          func(s *setting) { s.Aided = true },
		"an include":       func(s *setting) { s.Configuration.Encoding = load("more.") },
		"the cores":        func(s *setting) { s.Cores = 2 },
		"the jobs":         func(s *setting) { s.Jobs = 1 },
		"the time":         func(s *setting) { s.TimeLimit = time.Hour },
		"the memory":       func(s *setting) { s.MemoryLimit = 1 << 30 },
		"the command":      func(s *setting) { s.Command = []string{"clingo", "--seed=5"} },
		"not resuming":     func(s *setting) { s.Resume = false },
		"a torn file": func(*setting) {
			files, _ := filepath.Glob(filepath.Join(dir, "*.json"))
			for _, file := range files {
				write(filepath.Base(file), `{"verdict":"minimal","sta`)
			}
		},
	} {
		resumed(func(*setting) {})
		if resumed(change) != 0 {
			t.Errorf("a run was reused despite %s", name)
		}
	}
}

func TestUnwritableStoreLosesNoRow(t *testing.T) {
	c := runComparison(t, tasks("+a -b"), builtIns("plain"), Options{Store: &Store{filepath.Join(os.DevNull, "store")}})
	if !c.Complete || len(c.Rows) != 1 || len(c.Notes) != 1 || !strings.Contains(c.Notes[0], "could not be kept") {
		t.Errorf("%+v", c)
	}
}

func TestRefusals(t *testing.T) {
	solver := clingo.New(clingo.Config{Jobs: 2})
	for want, configurations := range map[string][]Configuration{
		"needs a sample and an encoding": nil,
		"plain is named twice":           builtIns("plain", "plain"),
		"more cores than the 2 jobs":     {{Encoding: encoding.BuiltIn("plain"), Cores: 3}},
		"script was not run":             {variant("s.lp", "#script (python)\n#end.")},
	} {
		if _, err := Run(t.Context(), tasks("+a"), configurations, Options{Solver: solver}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	missing := Options{Solver: clingo.New(clingo.Config{Command: []string{filepath.Join(t.TempDir(), "clingo")}})}
	if _, err := Run(t.Context(), tasks("+a"), builtIns("plain"), missing); !errors.Is(err, clingo.ErrMissing) {
		t.Errorf("got %v", err)
	}
	if c := runComparison(t, tasks("+a -aa"), builtIns("ra-ps2"), missing); c.Rows[0].States != 2 {
		t.Errorf("a method needs no clingo: %+v", c)
	}
}

func TestSampleFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"b.samples", "a.txt", "._a.txt", "notes.md"} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if files, err := SampleFiles([]string{"./b.samples", ".", "-"}); err != nil || !slices.Equal(files, []string{"b.samples", "a.txt", "-"}) {
		t.Errorf("got %q, %v", files, err)
	}
	if _, err := SampleFiles([]string{t.TempDir()}); err == nil {
		t.Error("an empty folder was taken")
	}
}

func BenchmarkRun(b *testing.B) {
	for _, count := range []int{1, 20} {
		var samples []search.Task
		for seed := range count {
			made, err := generate.New(b.Context(), generate.Options{Seed: uint64(seed), Words: 40})
			if err != nil {
				b.Fatal(err)
			}
			samples = append(samples, search.Task{Path: fmt.Sprint(seed), Sample: made.Sample})
		}
		b.Run(fmt.Sprint("samples=", count), func(b *testing.B) {
			for b.Loop() {
				c, err := Run(b.Context(), samples, builtIns("default", "dfa"), Options{Solver: clingo.New(clingo.Config{})})
				if err != nil || c.HasFaults() {
					b.Fatal(c, err)
				}
			}
		})
	}
}
