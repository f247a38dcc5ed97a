package verify_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/encoding/verify"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

var (
	solver = clingo.New(clingo.Config{})
	cache  = verify.NewCache()
)

func quick(t *testing.T, e *encoding.Encoding, files ...verify.Case) *verify.Report {
	return verify.Run(t.Context(), e, verify.Options{Solver: solver, Cache: cache, Files: files})
}

const (
	eager      = "%@ lazy => "
	rule14     = ":- prefix(P), not has_state(P)."
	noRule14   = rule14 + " => "
	positives  = ":- positive(W), not accepted(W)."
	negatives  = ":- negative(W), accepted(W)."
	softLabels = "bad(W) :- positive(W), not accepted(W). bad(W) :- negative(W), accepted(W)."
)

// faults each have one seeded fault. The text blamed is that of the first
// alternative; "none" says that no constraint is to blame.
var faults = []struct {
	name, base string
	edits      []string
	kind       verify.Kind
	blamed     string
}{
	{"negative words unchecked", "plain", []string{eager, negatives + " => "}, verify.Unsound, ""},
	{"positive words unchecked", "plain", []string{eager, positives + " => "}, verify.Unsound, ""},
	{"transitions read backwards", "plain", []string{eager, "reach(U,I), delta(I,C,J) => reach(U,I), delta(J,C,I)"}, verify.Unsound, ""},
	{"join read backwards", "plain", []string{eager, "reach(V,J) :- join(U,C,V) => reach(V,J) :- join(V,C,U)"}, verify.Unsound, ""},
	{"several initial states", "plain", []string{eager, "reach(lambda,0). => reach(lambda,I) :- q(I)."}, verify.Unsound, ""},
	{"any initial state", "plain", []string{eager, "reach(lambda,0). => 1 { reach(lambda,I) : q(I) } 1."}, verify.Unsound, ""},
	{"symbols ignored", "plain", []string{eager, "reach(U,I), delta(I,C,J) => reach(U,I), delta(I,_,J)"}, verify.Unsound, ""},
	{"empty word skipped", "plain", []string{eager, negatives + " => :- negative(W), accepted(W), W != lambda."}, verify.Unsound, ""},
	{"third state never followed", "plain", []string{eager, "reach(U,I), delta(I,C,J) => reach(U,I), delta(I,C,J), J != 2"}, verify.Unsound, ""},
	{"one state too many", "plain", []string{eager, "{ final(I) } :- q(I). => { final(0..k) }."}, verify.Unsound, ""},
	{"labels only preferred", "plain", []string{eager, negatives + " => :~ negative(W), accepted(W). [1,W]"}, verify.Unsound, ""},
	{"one error too many", "plain", []string{eager, positives + " => ", negatives + " => ", softLabels, ":- errors(N), #count { W : bad(W) } > 2*N."}, verify.Unsound, ""},
	{"rule 24 dropped", "paper", []string{noRule14, ":- join(U,C,W), q(N), x(W,N), { delta(J,C,N) : q(J), x(U,J) } = 0. => "}, verify.Unsound, ""},
	{"rule 20 dropped", "paper", []string{noRule14, ":- x(lambda,N), q(N), N != 0. => "}, verify.Unsound, ""},

	{"rule 14", "paper", nil, verify.Incomplete, rule14},
	{"no loops", "plain", []string{eager, ":- delta(I,C,I)."}, verify.Incomplete, ":- delta(I,C,I)."},
	{"initial state not final", "plain", []string{eager, ":- final(0), k > 1."}, verify.Incomplete, ":- final(0), k > 1."},
	{"one final state", "plain", []string{eager, ":- final(I), final(J), I < J."}, verify.Incomplete, ":- final(I), final(J), I < J."},
	{"deterministic", "plain", []string{eager, ":- delta(I,C,J), delta(I,C,L), J < L."}, verify.Incomplete, ":- delta(I,C,J), delta(I,C,L), J < L."},
	{"no way back", "plain", []string{eager, ":- delta(I,_,J), J < I."}, verify.Incomplete, ":- delta(I,_,J), J < I."},
	{"no state skipped", "plain", []string{eager, ":- delta(I,_,J), J > I+1."}, verify.Incomplete, ":- delta(I,_,J), J > I+1."},
	{"last state final", "plain", []string{eager, ":- not final(k-1), positive(_)."}, verify.Incomplete, ":- not final(k-1), positive(_)."},
	{"two symmetry breaks that clash", "plain", []string{
		eager, "in(J) :- delta(I,_,J), I < J.", ":- q(J), J > 0, not in(J).", ":- final(I), q(I+1), not final(I+1), I > 0.",
	}, verify.Incomplete, ":- q(J), J > 0, not in(J)."}, // Either is right, and the earlier line goes first.
	{"no branch into two new states", "plain", []string{eager, ":- delta(I,C,J), delta(I,C,L), I < J, J < L, I = 0."}, verify.Incomplete, ":- delta(I,C,J), delta(I,C,L), I < J, J < L, I = 0."},
	{"complete", "plain", []string{eager, ":- q(I), symbol(C), not delta(I,C,_)."}, verify.Incomplete, ":- q(I), symbol(C), not delta(I,C,_)."},
	{"errors not allowed", "plain", []string{eager, positives + " => ", negatives + " => ", softLabels, ":- errors(N), bad(W)."}, verify.Incomplete, ":- errors(N), bad(W)."},
	{"loops not generated", "plain", []string{eager, "symbol(C), q(J). => symbol(C), q(J), I != J."}, verify.Incomplete, "none"},
	{"bounded choice", "plain", []string{eager, "{ final(I) } :- q(I). => 1 { final(I) : q(I) } 1."}, verify.Incomplete, "none"},

	{"every state used by a word", "plain", []string{":- q(I), not reach(_,I)."}, verify.NotLazy, ""},
	{"a final state only with a positive word", "plain", []string{"%@ restricted", ":- not final(_).", ":- final(_), not positive(_)."}, verify.NotLazy, ""},
}

func TestSeededFaults(t *testing.T) {
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			e := probetest.Variant(t, fault.base, fault.edits...)
			report := quick(t, e)
			i := slices.IndexFunc(report.Findings, func(f verify.Finding) bool { return f.Kind == fault.kind })
			if i < 0 || report.Err != nil || report.Clean() {
				t.Fatalf("not caught as %s: %s", fault.kind, report.Summary())
			}
			finding := report.Findings[i]
			problem := finding.Problems(e)[0]
			switch {
			case fault.blamed == "none":
				if !strings.Contains(problem.Message, "no constraint is to blame") || !strings.HasPrefix(problem.Text(), "{ delta") {
					t.Errorf("got %v", problem)
				}
			case fault.blamed != "" && problem.Text() != fault.blamed:
				t.Errorf("blamed %q, want %q", problem.Text(), fault.blamed)
			}
			checkFinding(t, e, finding)
		})
	}
}

// checkFinding confirms a finding by other means than those that found it.
func checkFinding(t *testing.T, e *encoding.Encoding, f verify.Finding) {
	document := sample.Parse(source.NewFile("found.samples", f.Text("mine.lp")), sample.Options{})
	if !f.Shrunk || source.HasErrors(document.Problems) || document.Encoding != "mine.lp" || document.Errors != f.Errors ||
		!slices.Equal(document.Sample().Examples, f.Sample.Examples) {
		t.Errorf("the sample does not read back:\n%s", document.File.Text)
	}
	switch {
	case f.Kind == verify.Unsound && f.Automaton != nil:
		if len(f.Automaton.Misclassified(f.Sample)) <= f.Errors {
			t.Error("the automaton fits")
		}
	case f.Kind == verify.Incomplete:
		if !missesMinimum(t, e, f.Sample, f.Errors) {
			t.Error("the encoding finds the minimum")
		}
		for _, smaller := range oneStepSmaller(f.Sample) {
			if missesMinimum(t, e, smaller, f.Errors) {
				t.Errorf("%v can be shrunk to %v", f.Sample.Examples, smaller.Examples)
			}
		}
	}
}

func missesMinimum(t *testing.T, e *encoding.Encoding, s nfa.Sample, errors int) bool {
	truth := search.Learn(t.Context(), search.Task{Sample: s, Errors: errors, Encoding: encoding.BuiltIn("")}, search.Options{Solver: solver})
	answer, err := e.Solve(t.Context(), solver, encoding.Query{Instance: encoding.Instance{Sample: s, States: truth.Automaton.States, Errors: errors}})
	if err != nil {
		t.Fatal(err)
	}
	return answer.Verdict == clingo.Unsatisfiable
}

func oneStepSmaller(s nfa.Sample) (smaller []nfa.Sample) {
	for i, example := range s.Examples {
		others := slices.Concat(s.Examples[:i], s.Examples[i+1:])
		smaller = append(smaller, nfa.NewSample(others))
		for symbols, j := example.Word.Symbols(), 0; j < len(symbols); j++ {
			shorter := nfa.Example{Word: nfa.NewWord(slices.Concat(symbols[:j], symbols[j+1:])...), Positive: example.Positive}
			smaller = append(smaller, nfa.NewSample(append(slices.Clip(others), shorter)))
		}
	}
	return slices.DeleteFunc(smaller, func(s nfa.Sample) bool { return len(s.Examples) == 0 || len(s.Conflicts()) > 0 })
}

func TestRightVariants(t *testing.T) {
	for name, variant := range map[string][]string{
		"default":               {"default"},
		"plain":                 {"plain"},
		"sat":                   {"sat"},
		"dfa":                   {"dfa"},
		"paper without rule 14": {"paper", noRule14},
		"all states reachable":  {"plain", eager, "in(J) :- delta(I,_,J), I < J.", ":- q(J), J > 0, not in(J)."},
		"final states last":     {"plain", eager, ":- final(I), q(I+1), not final(I+1), I > 0."},
		"fewest transitions":    {"plain", eager, "#minimize { 1,I,C,J : delta(I,C,J) }."},
		"restricted":            {"plain", "%@ lazy => %@ restricted", ":- delta(I,C,J), delta(I,C,L), J < L."},
		"with errors":           {"plain", eager, positives + " => ", negatives + " => ", softLabels, ":- errors(N), #count { W : bad(W) } > N."},
		"wrong only when not optimal": {
			"plain", eager, "{ sloppy } :- not negative(_).", positives + " => :- positive(W), not accepted(W), not sloppy.", ":~ sloppy. [1@-5]",
		},
		"not monotone in the size": {"plain", eager, ":- k = 2, not negative(_)."},
		"our names and a false #show": {
			"plain", eager, "probe_wrong. probe_reach(lambda,0..3). _probe_wrong.", "#const k=5.", "#show delta(J,C,I) : delta(I,C,J).",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if report := quick(t, probetest.Variant(t, variant[0], variant[1:]...)); !report.Clean() || !strings.Contains(report.Summary(), "not a proof") {
				t.Errorf("%s\n%v", report.Summary(), report.Problems())
			}
		})
	}
}

func TestFaultOnlyInAFile(t *testing.T) {
	e := probetest.Variant(t, "plain", eager, `:- delta(I,C,I), C > "c".`)
	file := verify.Case{Sample: nfatest.Sample("+y +zy +zzy +zzzy -z -yy -yz -zyz -zzyy -"), Path: "mine.samples"}
	report := quick(t, e, file)
	if len(report.Findings) != 1 || report.Problems()[0].Text() != `:- delta(I,C,I), C > "c".` || !strings.Contains(report.Problems()[0].Message, "mine.samples") {
		t.Fatalf("%s\n%v", report.Summary(), report.Problems())
	}
	checkFinding(t, e, report.Findings[0])
}

func TestNamedSymbolsAreTried(t *testing.T) {
	report := quick(t, probetest.Variant(t, "plain", `:- delta(I,"open",_), not q(I).`, `:- delta(0,"data",_).`))
	if len(report.Findings) != 1 || !strings.Contains(report.Problems()[0].Message, "{+ data}") {
		t.Errorf("%s\n%v", report.Summary(), report.Problems())
	}
}

func TestInheritedSymmetryBreakingIsNotHeldAgainstARule(t *testing.T) {
	if report := quick(t, probetest.Variant(t, "default", "entered(J) :- delta(I,_,J), I < J.", ":- q(J), J > 0, not entered(J).")); !report.Clean() {
		t.Errorf("%s\n%v", report.Summary(), report.Problems())
	}
}

func TestAgainst(t *testing.T) {
	const fewest = "#minimize { 1,I,C,J : delta(I,C,J) }."
	for name, test := range map[string]struct {
		ours, theirs []string
		want         string
	}{
		"the same up to numbering":  {[]string{"default"}, []string{"plain"}, "no difference from"},
		"the same optima":           {[]string{"plain", fewest}, []string{"sat", fewest}, "no difference from"},
		"a loop that costs no size": {[]string{"plain", ":- delta(I,_,I), not final(I), not delta(I,_,J) : q(J), J != I."}, []string{"plain"}, "and mine.lp does not"},
		"only the optima":           {[]string{"plain"}, []string{"plain", fewest}, "mine.lp allows {"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			other := probetest.Variant(t, test.theirs[0], test.theirs[1:]...)
			other.Name = "other.lp"
			report := verify.Run(t.Context(), probetest.Variant(t, test.ours[0], test.ours[1:]...), verify.Options{Solver: solver, Cache: cache, Against: other})
			if text := fmt.Sprint(report.Summary(), report.Problems()); !strings.Contains(text, test.want) || report.Clean() != (len(report.Findings) == 0) {
				t.Error(text)
			}
		})
	}
}

func TestNoVerdict(t *testing.T) {
	plain := probetest.Variant(t, "plain")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, test := range map[string]struct {
		ctx     context.Context
		e       *encoding.Encoding
		options verify.Options
		want    error
	}{
		"endless grounding": {t.Context(), probetest.Variant(t, "plain", "len(0). len(N+1) :- len(N)."), verify.Options{Solver: solver, TimeLimit: 200 * time.Millisecond}, clingo.ErrTimeLimit},
		"no clingo":         {t.Context(), plain, verify.Options{Solver: clingo.New(clingo.Config{Command: []string{"no-such-clingo"}})}, clingo.ErrMissing},
		"unsafe":            {t.Context(), probetest.Variant(t, "plain", "p(X) :- not q(X)."), verify.Options{Solver: solver}, encoding.ErrFaulty},
		"script":            {t.Context(), probetest.Variant(t, "plain", "#script (python)\n#end."), verify.Options{Solver: solver}, encoding.ErrFaulty},
		"cancelled":         {cancelled, plain, verify.Options{Solver: solver}, context.Canceled},
		"never an answer":   {t.Context(), probetest.Variant(t, "plain", "%@ lazy => %@ restricted", ":- #count { C : symbol(C) } < 9."), verify.Options{Solver: solver}, nil},
	} {
		report := verify.Run(test.ctx, test.e, test.options)
		if report.Clean() || len(report.Findings) > 0 || !errors.Is(report.Err, test.want) || !strings.HasPrefix(report.Summary(), "not verified") {
			t.Errorf("%s: %s", name, report.Summary())
		}
		if errors.Is(test.want, encoding.ErrFaulty) && !source.HasErrors(report.Obstacles) {
			t.Errorf("%s: no obstacle is named", name)
		}
	}
}

func TestNoWorkIsRepeated(t *testing.T) {
	first := quick(t, probetest.Variant(t, "paper"))
	again := quick(t, probetest.Variant(t, "paper", "% Every prefix => % A new comment.\n% Every prefix"))
	if again.Calls != 0 || again.Problems()[0].Line() != first.Problems()[0].Line()+1 {
		t.Errorf("after a new comment: %d calls, %v", again.Calls, again.Problems())
	}
}

func TestJSON(t *testing.T) {
	var got struct {
		Clean    bool
		Findings []struct {
			Code               string
			Positive, Negative []nfa.Word
			Blame              []struct {
				Soundness   string
				Constraints []struct{ Text string }
			}
		}
	}
	data, err := json.Marshal(quick(t, probetest.Variant(t, "paper")))
	if err := errors.Join(err, json.Unmarshal(data, &got)); err != nil || got.Clean || len(got.Findings) != 1 {
		t.Fatal(err, string(data))
	}
	if f := got.Findings[0]; f.Code != "incomplete" || len(f.Positive)+len(f.Negative) != 2 || f.Blame[0].Soundness != "sound" || f.Blame[0].Constraints[0].Text != rule14 {
		t.Error(string(data))
	}
}

func BenchmarkVerify(b *testing.B) {
	for _, test := range []struct {
		name, base string
		thorough   bool
	}{{"quick/plain", "plain", false}, {"quick/paper", "paper", false}, {"thorough/plain", "plain", true}, {"thorough/default", "default", true}} {
		b.Run(test.name, func(b *testing.B) {
			e := probetest.Variant(b, test.base)
			for b.Loop() {
				b.ReportMetric(float64(verify.Run(b.Context(), e, verify.Options{Solver: solver, Thorough: test.thorough}).Calls), "calls")
			}
		})
	}
}
