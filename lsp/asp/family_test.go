package asp_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/syntax/syntaxtest"
	"nfa-lsp/lsp/lsptest"
)

const routes = "{ take(X,Y) } :- road(X,Y).\n:- home(X), not take(X,_), X < stops+1.\n#show take/2.\n"

var family = lsptest.Files{
	"routes/routes.lp":      routes,
	"routes/rival.lp":       "take(X,Y) :- road(X,Y).\nhome(X) :- road(X,_).\nspare(1).\n",
	"routes/town.lp":        "% road(From,To) a one-way street\n#const stops = 3.\nhome(1).\nroad(1,2). road(2,3).\n",
	"routes/maps/coast.asp": "#const stops = 9.\nhome(4). road(4,5). toll(4,5).\n",
	"routes/whole.lp":       "road(1,1).\nloop :- road(X,X).\n#show loop/0.\n",
	"other/count.lp":        "roads(N) :- N = { road(_,_) }.\n",
	"other/city.lp":         "road(7,8).\n",
}

const routesFile = "routes/routes.lp"

// changed returns the names of the files that no longer have their first text.
func changed(e *lsptest.Editor, files lsptest.Files) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return e.Text(name) == files[name] })
}

func refused(t *testing.T, err error, reason string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got %v, want a refusal with %q", err, reason)
	}
}

func TestFeaturesSpanTheFamily(t *testing.T) {
	e := lsptest.Start(t, family)
	e.Open(routesFile, "routes/town.lp")
	same(t, diagnostics(e, routesFile))
	same(t, diagnostics(e, "routes/town.lp"))
	same(t, places(e, protocol.MethodTextDocumentDefinition, routesFile, "home"), "coast.asp:2", "town.lp:3")
	same(t, places(e, protocol.MethodTextDocumentDefinition, routesFile, "stops"), "coast.asp:1", "town.lp:2")
	same(t, places(e, protocol.MethodTextDocumentReferences, "routes/town.lp", "road(1"),
		"coast.asp:2", "rival.lp:1", "rival.lp:2", "routes.lp:1", "town.lp:4", "town.lp:4")
	lsptest.Contains(t, e.Hover(routesFile, "road"), "road(From,To)", "a one-way street", "town.lp", "road(1,2).")
	if offered := completions(e, routesFile, "not ‸"); offered["toll/2"] == "" || offered["spare/1"] != "" {
		t.Errorf("completions: %v", offered)
	}

	e.Replace("routes/town.lp", "home", "start")
	e.WriteFile("routes/maps/coast.asp", "road(4,5).")
	if d := e.AwaitCode(routesFile, "undefined")[0]; d.Severity != protocol.DiagnosticSeverityHint {
		t.Errorf("%+v", d)
	}
}

func TestRenameSpansTheFamily(t *testing.T) {
	instances := []string{"routes/maps/coast.asp", "routes/rival.lp", routesFile, "routes/town.lp"}
	for _, c := range []struct {
		file, marker string
		want         []string
	}{
		{routesFile, "road", instances},
		{"routes/maps/coast.asp", "road", instances},
		{routesFile, "take", []string{routesFile}},
		{routesFile, "stops", []string{"routes/maps/coast.asp", routesFile, "routes/town.lp"}},
		{"routes/whole.lp", "road", []string{"routes/whole.lp"}},
	} {
		e := lsptest.Start(t, family)
		e.Open(c.file)
		if err := rename(e, c.file, c.marker, "fresh"); err != nil {
			t.Error(c, err)
		}
		same(t, changed(e, family), c.want...)
		for _, name := range c.want {
			same(t, []string{strings.ReplaceAll(e.Text(name), "fresh", c.marker)}, family[name])
			same(t, []string{e.Text(name)}, strings.ReplaceAll(family[name], c.marker, "fresh"))
		}
	}
	e := lsptest.Start(t, family)
	e.Open(routesFile)
	refused(t, rename(e, routesFile, "take", "toll"), "toll/2 is already used")
	e.Append("routes/town.lp", "road(3,")
	refused(t, rename(e, routesFile, "road", "way"), "syntax error")
}

func TestRenameAsksWhereItCannotTell(t *testing.T) {
	apart := lsptest.Files{"rules/routes.lp": routes, "data/a.lp": "road(1,2). home(1).", "data/b.lp": "road(2,3). home(2)."}
	all := []string{"data/a.lp", "data/b.lp", "rules/routes.lp"}
	for choice, want := range map[string][]string{"": nil, "there too": all, "Leave": all[2:]} {
		e := lsptest.Config{Files: apart, Choice: choice}.Start(t)
		e.Open("rules/routes.lp")
		if err := rename(e, "rules/routes.lp", "road", "way"); want == nil {
			refused(t, err, "%@ program")
		}
		same(t, changed(e, apart), want...)
	}

	e := lsptest.Start(t, apart)
	e.Open("rules/routes.lp")
	e.Act("rules/routes.lp", "home", "Name the program's files")
	e.Act("rules/routes.lp", "stops", "Set stops")
	same(t, []string{e.Text("rules/routes.lp")}, "%@ program -c stops=1 ../data/*.lp\n"+routes)
	same(t, diagnostics(e, "rules/routes.lp"))
	if err := rename(e, "data/b.lp", "road", "way"); err != nil {
		t.Fatal(err)
	}
	lsptest.Contains(t, e.Text("data/a.lp")+e.Text("rules/routes.lp"), "way(1,2)", "way(X,Y)")
}

func TestRenameNeverEditsHalfOfLargeInstances(t *testing.T) {
	padding := strings.Repeat(" ", 17<<20)
	for reason, files := range map[string]lsptest.Files{
		"too many for an editor": {"a.lp": routes, "b.lp": strings.Repeat("road(1,2).\n", 50_002)},
		"are too large":          {"a.lp": routes, "b.lp": "road(1,2)." + padding, "c.lp": padding + "road(1,2)."},
	} {
		e := lsptest.Start(t, files)
		e.Open("a.lp")
		refused(t, rename(e, "a.lp", "road", "way"), reason)
		if err := rename(e, "a.lp", "take", "use"); err != nil {
			t.Error(err)
		}
	}
}

func TestNothingOutsideAnUntrustedWorkspaceIsRead(t *testing.T) {
	start := func(config lsptest.Config) *lsptest.Editor {
		top := syntaxtest.Folder(t, map[string]string{
			"outside/x.lp": "secret(1).", "work/a.lp": "#include \"../outside/x.lp\".\n:- secret(2).", "work/b.lp": "#include \"link/x.lp\".\n:- secret(2).",
			"work/c.lp": "%@ program ../outside/*.lp\n:- secret(2).", "work/w.samples": "@encoding ../outside/x.lp\n+ a\n",
		})
		if err := os.Symlink(filepath.Join("..", "outside"), filepath.Join(top, "work", "link")); err != nil {
			t.Fatal(err)
		}
		config.Dir = filepath.Join(top, "work")
		e := config.Start(t)
		e.Open("a.lp", "b.lp", "c.lp", "w.samples")
		return e
	}
	e := start(lsptest.Config{Settings: map[string]any{"trusted": false}})
	for _, name := range []string{"a.lp", "b.lp", "w.samples"} {
		e.AwaitDiagnostics(name, func(found []protocol.Diagnostic) bool { return strings.Contains(fmt.Sprint(found), "not trusted") })
	}
	for _, name := range []string{"a.lp", "b.lp", "c.lp"} {
		lsptest.Contains(t, e.Hover(name, "secret"), "Nothing derives")
	}
	if offered := completions(e, "a.lp", "outside/‸"); len(offered) > 0 {
		t.Errorf("listed %v", offered)
	}
	refused(t, rename(e, "a.lp", "secret", "open"), "cannot be read")

	refused(t, rename(start(lsptest.Config{}), "a.lp", "secret", "open"), "outside the workspace")
	e = start(lsptest.Config{Choice: "there too"})
	edit := lsptest.Call[protocol.WorkspaceEdit](e, protocol.MethodTextDocumentRename, protocol.RenameParams{TextDocumentPositionParams: e.At("a.lp", "secret"), NewName: "open"})
	if len(edit.Changes) != 4 {
		t.Errorf("each program and the shared file must change once: %v", edit.Changes)
	}
}

func TestIncludesAreFoundFromTheRoot(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"app/a.lp": "#include \"shelf/b.lp\".\n:- tool.", "shelf/b.lp": "tool."})
	e.Open("app/a.lp")
	same(t, diagnostics(e, "app/a.lp"))
	same(t, places(e, protocol.MethodTextDocumentDefinition, "app/a.lp", "tool"), "b.lp:1")
}

func TestByteOrderMarkIsRemoved(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"saved.lp": "\ufeffa.\n", "sent.lp": ""})
	e.Open("saved.lp", "sent.lp")
	e.SetText("sent.lp", "\ufeffa.\n")
	for _, name := range []string{"saved.lp", "sent.lp"} {
		e.AwaitCode(name, "byte-order-mark")
		e.Act(name, "a", "Remove the byte order mark")
		e.AwaitNoCode(name, "byte-order-mark")
	}
	if saved, err := os.ReadFile(e.Path("saved.lp")); err != nil || string(saved) != "a.\n" {
		t.Errorf("%q, %v", saved, err)
	}
}

func TestUnsafeFollowsTheInstalledClingo(t *testing.T) {
	want := []string{"unsafe X"}
	if syntaxtest.IsOld(t) {
		want = append(want, "unsafe Q")
	}
	e := lsptest.Start(t, lsptest.Files{"a.lp": "p(X) :- not p(X).\np(Q) :- 0 < Q, Q < 3."})
	e.Open("a.lp")
	e.AwaitDiagnostics("a.lp", func(found []protocol.Diagnostic) bool { return len(found) == len(want) })
	same(t, diagnostics(e, "a.lp"), want...)
}

func TestRenameOfAParameterReachesAllOfItsPart(t *testing.T) {
	text := "#program step(t).\n" + strings.Repeat("at(t).\n", 10_000) + "#include \"part.lp\"."
	e := lsptest.Start(t, lsptest.Files{"main.lp": text, "part.lp": ":- at(t+1)."})
	e.Open("part.lp")
	edit := lsptest.Call[protocol.WorkspaceEdit](e, protocol.MethodTextDocumentRename, protocol.RenameParams{TextDocumentPositionParams: e.At("part.lp", "t+1"), NewName: "now"})
	if got := len(edit.Changes[e.URI("main.lp")]); got != 10_001 {
		t.Errorf("%d edits", got)
	}
}

func TestInstancesInALinkedFolderBelong(t *testing.T) {
	e := lsptest.Start(t, lsptest.Files{"rules/routes.lp": routes, ".store/town.lp": "road(1,2)."})
	if err := os.Symlink(filepath.Join("..", ".store"), e.Path("rules/maps")); err != nil {
		t.Fatal(err)
	}
	e.Open("rules/routes.lp")
	same(t, places(e, protocol.MethodTextDocumentReferences, "rules/routes.lp", "road"), "routes.lp:1", "town.lp:1")
}
