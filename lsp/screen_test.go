package lsp_test

import (
	"strings"
	"testing"

	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/results"
)

const endsInAB = "+ ab\n+ aab\n+ bab\n+ abab\n+ bbab\n- ε\n- a\n- b\n- ba\n- bb\n- aba\n- abb\n"

func TestALaterSessionShowsTheSameAutomaton(t *testing.T) {
	config := lsptest.Config{Dir: t.TempDir(), CacheDir: t.TempDir()}
	e := config.Start(t)
	e.WriteFile("a.samples", endsInAB)
	e.Open("a.samples")
	edited := e.Result("a.samples")
	fresh := edited
	// Which edits lead to another automaton than a cold run depends on the heuristics, so they go on until some do.
	for _, line := range []string{"+ aabba", "+ bbbba", "- bbba", "- aabb", "+ baaa", "- babab", "+ abbb", "- aaab", "+ bbaab", "- bbb"} {
		e.Append("a.samples", line+"\n")
		e.Save("a.samples")
		edited = e.Result("a.samples")
		cold := lsptest.Config{Dir: config.Dir, Settings: map[string]any{"jobs": 1}}.Start(t)
		cold.Open("a.samples")
		fresh = cold.Result("a.samples")
		if fresh.DOT != edited.DOT {
			break
		}
	}
	if fresh.DOT == edited.DOT {
		t.Fatal("the edits lead to the automaton of a cold run, so they test nothing")
	}

	later := config.Start(t)
	later.Open("a.samples")
	if got := later.Result("a.samples"); got.DOT != edited.DOT || got.Status != search.Minimal {
		t.Errorf("%s\n%s\nbefore:\n%s", got.Summary, got.DOT, edited.DOT)
	}
	later.Act("a.samples", "+ ab", "Learn a.samples again")
	later.AwaitResult("a.samples", func(r learn.Notice) bool { return !r.Running && r.DOT == fresh.DOT })
}

func TestAnErrorLeavesTheLastAutomaton(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": mine, "mine.lp": plain})
	e.Open("a.samples", "mine.lp")
	good := e.Result("a.samples")
	for _, c := range []struct{ file, text, summary string }{
		{"a.samples", "\njunk", "the sample has an error"},
		{"mine.lp", "\njunk(", "the encoding has an error"},
	} {
		e.Append(c.file, c.text)
		e.Save(c.file)
		blocked := e.AwaitResult("a.samples", func(r learn.Notice) bool { return r.Blocked })
		if blocked.DOT != good.DOT || !blocked.Stale || blocked.Status != search.Unknown || blocked.Summary != c.summary || !strings.Contains(blocked.Message, "line") {
			t.Errorf("%+v", blocked)
		}
		// Undoing the error needs no save.
		e.Replace(c.file, c.text, "")
		e.AwaitResult("a.samples", func(r learn.Notice) bool {
			return !r.Blocked && !r.Stale && r.Summary == good.Summary && r.Message == ""
		})
		e.Save(c.file)
	}
}

func TestAResultOutlastsCommentsAndQueries(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"a.samples": "+ a\n+ a\n- ε\n"})
	e.Open("a.samples")
	e.Result("a.samples")
	e.Append("a.samples", "\n# more\n? aa\n")
	current := lsptest.Call[results.Current](e, "nfa/currentResult", map[string]any{"uri": e.URI("a.samples")})
	if current.Stale || current.Summary != "2 states, minimal" || len(current.Uses) != 1 || current.Uses[0] != 2 {
		t.Errorf("%+v", current)
	}
}

func TestLensesFitANarrowEditor(t *testing.T) {
	long := strings.Repeat("very-long-", 7) + ".samples"
	e := lsptest.Start(t, lsptest.Files{"a.samples": mine, long: mine, "mine.lp": plain})
	e.Open("a.samples", long, "mine.lp")
	e.AwaitLens("mine.lp", long+": 2 states, minimal")
	rows := map[uint32][]string{}
	for _, lens := range e.Lenses("mine.lp") {
		rows[lens.Range.Start.Line] = append(rows[lens.Range.Start.Line], lens.Command.Title)
	}
	for _, titles := range rows {
		if row := strings.Join(titles, " | "); len([]rune(row)) > 62 {
			t.Errorf("this row is too long: %s", row)
		}
	}
}
