package asp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/syntax/syntaxtest"
	"nfa-lsp/lsp/lsptest"
)

const routes = "{ take(X,Y) } :- road(X,Y).\n:- home(X), not take(X,_), X < stops+1.\n#show take/2.\n"

const routesFile = "routes/routes.lp"

func TestFamilyFollowsEdits(t *testing.T) {
	e := lsptest.Start(t, lsptest.Archive(t, "testdata/family.txtar"))
	e.Open(routesFile)
	e.Check(routesFile, "diagnostics")
	e.Replace("routes/town.lp", "home", "start")
	e.WriteFile("routes/maps/coast.asp", "road(4,5).")
	if d := e.AwaitCode(routesFile, "undefined")[0]; d.Severity != protocol.DiagnosticSeverityHint {
		t.Errorf("%+v", d)
	}
	e.Append("routes/town.lp", "road(3,")
	e.Check(routesFile, "refuse", "road", "way", "syntax error")
}

func TestRenameAsksWhereItCannotTell(t *testing.T) {
	apart := lsptest.Files{"rules/routes.lp": routes, "data/a.lp": "road(1,2). home(1).", "data/b.lp": "road(2,3). home(2)."}
	all := []string{"data/a.lp", "data/b.lp", "rules/routes.lp"}
	for choice, want := range map[string][]string{"": nil, "there too": all, "Leave": all[2:]} {
		e := lsptest.Config{Files: apart, Choice: choice}.Start(t)
		e.Open("rules/routes.lp")
		if choice == "" {
			e.Check("rules/routes.lp", "refuse", "road", "way", "%@ program")
		} else {
			e.Check("rules/routes.lp", append([]string{"rename", "road", "way"}, want...)...)
		}
	}

	e := lsptest.Start(t, apart)
	e.Open("rules/routes.lp")
	e.Act("rules/routes.lp", "home", "Name the program's files")
	e.Act("rules/routes.lp", "stops", "Set stops")
	same(t, []string{e.Text("rules/routes.lp")}, "%@ program -c stops=1 ../data/*.lp\n"+routes)
	e.Check("rules/routes.lp", "diagnostics")
	e.Check("data/b.lp", append([]string{"rename", "road", "way"}, all...)...)
}

func TestRenameNeverEditsHalfOfLargeInstances(t *testing.T) {
	padding := strings.Repeat(" ", 17<<20)
	for reason, files := range map[string]lsptest.Files{
		"too many for an editor": {"a.lp": routes, "b.lp": strings.Repeat("road(1,2).\n", 50_002)},
		"are too large":          {"a.lp": routes, "b.lp": "road(1,2)." + padding, "c.lp": padding + "road(1,2)."},
	} {
		e := lsptest.Start(t, files)
		e.Open("a.lp")
		e.Check("a.lp", "refuse", "road", "way", reason)
		e.Check("a.lp", "rename", "take", "use", "a.lp")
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
	e.Check("a.lp", "complete", "outside/‸")
	e.Check("a.lp", "refuse", "secret", "open", "cannot be read")

	start(lsptest.Config{}).Check("a.lp", "refuse", "secret", "open", "outside the workspace")
	e = start(lsptest.Config{Choice: "there too"})
	edit := lsptest.Call[protocol.WorkspaceEdit](e, protocol.MethodTextDocumentRename, protocol.RenameParams{TextDocumentPositionParams: e.At("a.lp", "secret"), NewName: "open"})
	if len(edit.Changes) != 4 {
		t.Errorf("each program and the shared file must change once: %v", edit.Changes)
	}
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
	e.Check("a.lp", append([]string{"diagnostics"}, want...)...)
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
	e.Check("rules/routes.lp", "references", "road", "routes.lp:road", "town.lp:road")
}
