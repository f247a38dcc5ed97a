package workbench_test

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/compare"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/workbench"
	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/sample"
)

const (
	rule14  = ":- prefix(P), not has_state(P)."
	noLoops = ":- delta(I,C,I)."
	words   = "@encoding mine.lp\n+ a\n+ aab\n- b\n- ab\n"
)

// start opens mine.lp and then a.samples, and waits for the result.
func start(t testing.TB, files lsptest.Files) *lsptest.Editor {
	e := lsptest.Start(t, files)
	e.Open("mine.lp", "a.samples")
	e.Result("a.samples")
	return e
}

func execute[T any](t testing.TB, e *lsptest.Editor, command, name string, arguments ...any) (result T) {
	t.Helper()
	data, err := e.Execute(command, name, arguments...)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestBlameAfterARun(t *testing.T) {
	e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "paper"), "a.samples": "@encoding mine.lp\n@states 2\n+ ab\n+ abab\n+\n- a\n- b\n- aa\n- aba\n- abb\n- ba\n- bb\n- aab\n- bab\n"})
	found := e.AwaitCode("mine.lp", "blame")
	if e.TextAt("mine.lp", found[0].Range) != rule14 || found[0].Severity != protocol.DiagnosticSeverityWarning {
		t.Errorf("the first blame is %+v", found[0])
	}
	lsptest.Contains(t, lsptest.Message(found[0]), "2 states fits a.samples", "q0 -a-> q1", "no wrong automaton")
	e.Replace("mine.lp", rule14, "")
	e.Save("mine.lp")
	if result := e.Result("a.samples"); result.States != 2 {
		t.Fatal(result.Summary)
	}
	e.AwaitNoCode("mine.lp", "blame")
}

func TestBlameInAnIncludedFile(t *testing.T) {
	e := start(t, lsptest.Files{
		"mine.lp": probetest.Text(t, "plain", `#include "part.lp".`), "part.lp": "% Too strong.\n" + noLoops, "a.samples": "@encoding mine.lp\n+ a\n+ aa\n",
	})
	e.Open("part.lp")
	if found := e.AwaitCode("part.lp", "blame"); len(found) != 1 || found[0].Range.Start.Line != 1 {
		t.Errorf("got %+v", found)
	}
	e.Save("part.lp")
	e.AwaitCode("part.lp", "incomplete")
}

func TestARuleOnPurpose(t *testing.T) {
	e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain", noLoops), "a.samples": "@encoding mine.lp\n+ a\n+ aa\n"})
	e.Save("mine.lp")
	e.AwaitCode("mine.lp", "blame")
	e.AwaitCode("mine.lp", "incomplete")
	offers := slices.DeleteFunc(e.Actions("mine.lp", "‸"+noLoops), func(a protocol.CodeAction) bool { return !strings.Contains(a.Title, "on purpose") })
	if len(offers) != 1 {
		t.Fatalf("got %+v", offers)
	}
	e.Act("mine.lp", "‸"+noLoops, offers[0].Title)
	e.Save("mine.lp")
	e.AwaitLens("mine.lp", "no fault")
	e.AwaitNoCode("mine.lp", "blame")
}

func TestBlameGoesWithItsSample(t *testing.T) {
	e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "paper"), "a.samples": "@encoding mine.lp\n+ a\n- b\n", "b.samples": "+ a\n- b\n"})
	e.AwaitCode("mine.lp", "blame")
	e.Replace("a.samples", "@encoding mine.lp", "")
	e.Save("a.samples")
	e.AwaitNoCode("mine.lp", "blame")

	execute[any](t, e, workbench.RunOn, "mine.lp", e.URI("b.samples"))
	e.AwaitCode("mine.lp", "blame")
	e.SetText("b.samples", "+ a\n")
	e.Save("b.samples")
	e.AwaitNoCode("mine.lp", "blame")
}

func TestBlameOfABuiltIn(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": "@encoding paper\n+ a\n- b\n"})
	e.Open("a.samples")
	lsptest.Contains(t, lsptest.Message(e.AwaitCode("a.samples", "blame")[0]), rule14)
}

func TestVerifyOnSave(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain"), "mine-unsound.samples": "# mine\n"})
	e.Open("mine.lp")
	e.Replace("mine.lp", ":- negative(W), accepted(W).", "% gone")
	e.Save("mine.lp")
	lsptest.Contains(t, lsptest.Message(e.AwaitCode("mine.lp", "unsound")[0]), "{- ε}")
	e.AwaitLens("mine.lp", "can return a wrong automaton")

	e.Act("mine.lp", "% The shortest", "Open the sample")
	e.AwaitEvent(protocol.MethodWindowShowDocument, "mine-unsound-2.samples")
	lsptest.Contains(t, e.Text("mine-unsound-2.samples"), "@encoding mine.lp\n", "- ε\n")
	if e.Text("mine-unsound.samples") != "# mine\n" {
		t.Error("the user's file was overwritten")
	}
	if again := execute[workbench.Opened](t, e, workbench.OpenFinding, "mine.lp"); again.URI != e.URI("mine-unsound-2.samples") {
		t.Errorf("the same sample went to %s", again.URI)
	}

	e.Replace("mine.lp", "% gone", ":- negative(W), accepted(W).")
	e.Save("mine.lp")
	e.AwaitLens("mine.lp", "no fault found")
	e.AwaitNoCode("mine.lp", "unsound")
}

func TestFalseClaimOfLaziness(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain", "%@ restricted", ":- not positive(_).")})
	e.Open("mine.lp")
	e.Save("mine.lp")
	e.AwaitCode("mine.lp", "lazy")
	e.Act("mine.lp", "%@ lazy", "Remove the claim")
	e.Save("mine.lp")
	e.AwaitLens("mine.lp", "no fault found")
}

func TestThoroughFindingOutlastsASave(t *testing.T) {
	fault := `:- delta(I,"z",I).`
	e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain", "%@ lazy => ", fault), "a.samples": "@encoding mine.lp\n+ z\n+ zz\n"})
	report := execute[struct{ Findings []struct{ Code string } }](t, e, workbench.Verify, "a.samples")
	if len(report.Findings) != 1 || report.Findings[0].Code != "incomplete" {
		t.Fatalf("got %+v", report)
	}
	e.AwaitMessage("misses the true minimum")
	e.Append("mine.lp", "% not mended\n")
	e.Save("mine.lp")
	if found := e.AwaitCode("mine.lp", "incomplete"); e.TextAt("mine.lp", found[0].Range) != fault {
		t.Errorf("got %+v", found)
	}
}

func TestOtherProgramsAreLeftAlone(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"other.lp": "a. b :- a.\n"})
	e.Open("other.lp")
	e.Save("other.lp")
	if _, err := e.Execute(workbench.Verify, "other.lp"); err == nil || !strings.Contains(err.Error(), "not an encoding") {
		t.Errorf("got %v", err)
	}
	runsIt := func(lens protocol.CodeLens) bool { return strings.HasPrefix(lens.Command.Command, "nfa.solve") }
	if lenses := slices.DeleteFunc(e.Lenses("other.lp"), runsIt); len(lenses) > 0 {
		t.Errorf("got %+v", lenses)
	}
}

func TestStartAVariant(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"my words/a.samples": "# Words\n+ a\n- b\n", "my words/my-paper.lp": "mine.\n", "b.samples": "1 1\n1 1 a\n"})
	e.Open("my words/a.samples", "b.samples")
	e.Act("my words/a.samples", "# Words", "variant of the encoding paper")
	lsptest.Contains(t, e.Text("my words/a.samples"), "@encoding my-paper-2.lp\n")
	if e.Text("my words/my-paper-2.lp") != probetest.Text(t, "paper") || e.Text("my words/my-paper.lp") != "mine.\n" {
		t.Error("the copy is wrong, or in the wrong place")
	}
	if result := e.Result("my words/a.samples"); result.Encoding != "my-paper-2.lp" || result.States != 2 {
		t.Errorf("got %+v", result)
	}
	if _, err := e.Execute(workbench.Variant, "my words/a.samples", "plain", e.URI("my words/my-paper.lp")); err == nil {
		t.Error("an existing file was taken")
	}
	_, err := e.Execute(workbench.Variant, "b.samples")
	if _, missing := os.Stat(e.Path("my-default.lp")); err == nil || missing == nil {
		t.Errorf("an Abbadingo file got a variant: %v", err)
	}
}

func TestLensesAndOtherSamples(t *testing.T) {
	e := lsptest.Config{Choice: "other.samples", Files: lsptest.Files{
		"mine.lp": probetest.Text(t, "plain"), "a.samples": words, "b.samples": "@encoding mine.lp\n+ a\n",
		"closed.samples": "@encoding mine.lp\n+ aa\n- a\n", "other.samples": "+ aaa\n- a\n- aa\n",
	}}.Start(t)
	e.Open("mine.lp", "b.samples", "a.samples")
	pin := e.AwaitLens("mine.lp", "b.samples: 1 state, minimal")
	e.Run(e.AwaitLens("mine.lp", "closed.samples: not run").Command)
	e.AwaitLens("mine.lp", "closed.samples: 2 states, minimal")
	if result := execute[struct{ States int }](t, e, workbench.RunOn, "mine.lp"); result.States != 3 {
		t.Errorf("got %+v", result)
	}
	e.AwaitLens("mine.lp", "other.samples: 3 states, minimal")

	e.Run(pin.Command)
	if result := e.Result("mine.lp"); result.URI != e.URI("b.samples") {
		t.Errorf("the current sample is %s", result.URI)
	}
	e.Act("mine.lp", "% Generate", "Unpin")
	if result := e.Result("mine.lp"); result.URI != e.URI("a.samples") {
		t.Errorf("the current sample is %s", result.URI)
	}
	e.Append("mine.lp", "% edited\n")
	e.AwaitLens("mine.lp", "other.samples: 3 states, minimal (out of date)")
}

func TestChangeAgainstThePreviousVersion(t *testing.T) {
	for _, header := range []string{"%@ lazy => %@ lazy", "%@ lazy => "} {
		waste := "waste(W,I,J) :- reach(W,I), reach(W,J)."
		e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain", header, waste), "a.samples": words})
		for _, step := range []struct{ old, new, want string }{
			{waste, "% lean", `^3 states, ground rules -\d+ %, 0\.\d+ s \(was 0\.\d+ s\)$`},
			{"% lean", waste, `^3 states, ground rules \+\d+ %`}, // This result comes from memory.
			{waste, ":- k < 4.", `^4 states \(was 3 states\), ground rules`},
		} {
			e.Replace("mine.lp", step.old, step.new)
			e.Save("mine.lp")
			if title := e.AwaitLens("mine.lp", "ground rules").Command.Title; !regexp.MustCompile(step.want).MatchString(title) {
				t.Errorf("got %q, want %s", title, step.want)
			}
		}
	}
}

func TestChangeIsMeasuredOnlyForItsLens(t *testing.T) {
	e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain"), "a.samples": words})
	e.Append("mine.lp", "edited.\n")
	e.Save("mine.lp")
	e.Result("a.samples")
	lsptest.AwaitIdle(t)
	for _, lens := range e.Lenses("mine.lp") {
		if strings.Contains(lens.Command.Title, "ground rules") {
			t.Errorf("%q was measured before any request for lenses", lens.Command.Title)
		}
	}
	e.AwaitLens("mine.lp", "ground rules")
}

func awaitHints(e *lsptest.Editor) (hints []protocol.InlayHint) {
	e.Await("hints", func() bool { hints = e.Hints("mine.lp"); return len(hints) > 0 })
	return hints
}

func TestProfile(t *testing.T) {
	e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain"), "a.samples": "@encoding mine.lp\n+ ab\n- a\n- b\n"})
	var labels []protocol.String
	for _, hint := range awaitHints(e) {
		labels = append(labels, hint.Label.(protocol.String))
	}
	if want := []protocol.String{"×8 ▲ 28 %", "×2", "×1", "×8 ▲ 28 %", "×7 ▲ 24 %", "×1", "×2"}; !slices.Equal(labels, want) {
		t.Errorf("got %q, want %q", labels, want)
	}
	if p := execute[struct{ States, Total int }](t, e, workbench.Profile, "mine.lp"); p.States != 2 || p.Total != 29 {
		t.Errorf("got %+v", p)
	}
	e.Await("atoms", func() bool { return strings.Contains(e.Hover("mine.lp", "acc‸epted(W) :-"), "in the answer set") })
	lsptest.Contains(t, e.Hover("mine.lp", "acc‸epted(W) :-"), "accepted(‹ab›)")
	lsptest.Contains(t, e.Hover("mine.lp", ":- jo‸in"), `join(‹ε›,"a",‹a›)`)

	e.Replace("mine.lp", "% Generate", "\n% Generate")
	if hints, hover := e.Hints("mine.lp"), e.Hover("mine.lp", "acc‸epted(W) :-"); len(hints) > 0 || strings.Contains(hover, "‹") {
		t.Errorf("after an edit: %+v, %s", hints, hover)
	}
}

func TestEveryCommandIsAnAction(t *testing.T) {
	e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "paper"), "a.samples": words, "b.samples": words, "c.samples": "+ a\n"})
	e.Open("b.samples")
	e.Save("mine.lp")
	e.AwaitCode("mine.lp", "incomplete")
	actions := slices.Concat(e.Actions("mine.lp", "% Rules"), e.Actions("mine.lp", rule14), e.Actions("a.samples", "@encoding"))
	for _, command := range []string{workbench.Variant, workbench.RunOn, workbench.Pin, workbench.Verify, workbench.OpenFinding, workbench.Profile, workbench.Compare} {
		if !slices.ContainsFunc(actions, func(a protocol.CodeAction) bool { return a.Command.Command == command }) {
			t.Errorf("no action has %s", command)
		}
	}
}

// ownCache keeps a test's comparisons out of the user's cache folder.
func ownCache(t testing.TB) {
	dir := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, dir)
	}
}

func TestCompareOpensAReport(t *testing.T) {
	ownCache(t)
	e := start(t, lsptest.Files{"mine.lp": probetest.Text(t, "plain"), "a.samples": words, "b.samples": "@encoding mine.lp\n+ a\n- b\n"})
	c := execute[compare.Comparison](t, e, workbench.Compare, "mine.lp")
	if !c.Complete || len(c.Rows) != 8 || len(c.Notes) == 0 {
		t.Errorf("got %+v", c)
	}
	var shown protocol.ShowDocumentParams
	if err := json.Unmarshal(e.AwaitEvent(protocol.MethodWindowShowDocument, "comparison.md").Params, &shown); err != nil {
		t.Fatal(err)
	}
	report := mapper.Path(shown.URI)
	lsptest.Contains(t, e.Text(report), "mine.lp", "b.samples", "comparison.svg")
	lsptest.Contains(t, e.Text(strings.TrimSuffix(report, "md")+"svg"), "<svg")
	if again := execute[compare.Comparison](t, e, workbench.Compare, "a.samples", []string{"paper", "mine.lp"}); len(again.Rows) != 2 || again.Resumed != 2 {
		t.Errorf("got %+v", again)
	}
}

func TestCompareInAView(t *testing.T) {
	ownCache(t)
	e := lsptest.Config{Pictures: true, Files: lsptest.Files{"a.samples": "+ a\n- b\n", "bad.samples": "+ a\n- a\n"}}.Start(t)
	e.Open("a.samples")
	e.Act("a.samples", "+ a", "Compare")
	var view workbench.ComparisonView
	if err := json.Unmarshal(e.AwaitEvent(workbench.ComparisonMethod, `"running":false`).Params, &view); err != nil {
		t.Fatal(err)
	}
	if len(view.Rows) != 3 || len(view.Rows[0]) != len(view.Columns) || len(view.Notes) == 0 || !strings.Contains(view.Plot, "<svg") {
		t.Errorf("got %+v", view)
	}
	if _, err := e.Execute(workbench.Compare, "bad.samples"); err == nil || !strings.Contains(err.Error(), "bad.samples, line") {
		t.Errorf("got %v", err)
	}
}

// With one core, work that never ends would keep any result from coming if it did not yield.
func TestLearningGoesFirst(t *testing.T) {
	pigeons := "1 { hole(P,1..13) } 1 :- P = 1..14. :- hole(P,H), hole(Q,H), P < Q."
	e := lsptest.Config{Settings: map[string]any{"jobs": 1, "timeLimit": "1h"}, Files: lsptest.Files{
		"endless.lp": probetest.Text(t, "plain", pigeons), "a.samples": "@encoding plain\n+ aa\n- a\n",
	}}.Start(t)
	e.Open("endless.lp")
	stopped := make(chan error)
	go func() {
		_, err := e.Execute(workbench.Verify, "endless.lp")
		stopped <- err
	}()
	e.AwaitEvent(protocol.MethodProgress, "Verifying endless.lp")
	e.Open("a.samples")
	if result := e.Result("a.samples"); result.States != 2 {
		t.Error(result.Summary)
	}
	lsptest.Call[any](e, protocol.MethodWorkspaceExecuteCommand, map[string]any{"command": "nfa.cancel"})
	if err := <-stopped; err == nil || len(e.Diagnostics("endless.lp")) > 0 {
		t.Errorf("a cancelled pass gave %v and %v", err, e.Diagnostics("endless.lp"))
	}
}

// BenchmarkAfterASave times what the user sees of a changed encoding, from the save on.
func BenchmarkAfterASave(b *testing.B) {
	large, err := generate.New(b.Context(), generate.Options{Seed: 1, Regex: "a(bb|ab)*a", Words: 1000})
	if err != nil {
		b.Fatal(err)
	}
	for size, text := range map[string]string{"small": words, "large": "@encoding mine.lp\n" + sample.WriteSamples(sample.Entries(large.Sample), sample.Chars)} {
		for name, await := range map[string]func(*lsptest.Editor){
			"verify": func(e *lsptest.Editor) { e.AwaitLens("mine.lp", "no fault found") },
			"change": func(e *lsptest.Editor) { e.AwaitLens("mine.lp", "ground rules") },
			"hints":  func(e *lsptest.Editor) { awaitHints(e) },
			"hover": func(e *lsptest.Editor) {
				e.Await("atoms", func() bool { return strings.Contains(e.Hover("mine.lp", "re‸ach(lambda"), "‹") })
			},
		} {
			b.Run(name+"/"+size, func(b *testing.B) {
				e := start(b, lsptest.Files{"mine.lp": probetest.Text(b, "plain"), "a.samples": text})
				for b.Loop() {
					e.Append("mine.lp", "edited.\n")
					e.Save("mine.lp")
					await(e)
				}
			})
		}
	}
}
