package family_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nfa-lsp/clingo/family"
	"nfa-lsp/clingo/syntax/syntaxtest"
	"nfa-lsp/source"
)

// index returns the index of a.lp among some files, and the paths that were read for it.
func index(t *testing.T, files map[string]string, budget family.Budget) (x *family.Index, read []string) {
	t.Helper()
	folder := syntaxtest.Folder(t, files)
	t.Chdir(folder)
	own, err := source.Read("a.lp")
	if err != nil {
		t.Fatal(err)
	}
	x = family.Find(t.Context(), own, family.Files{
		Paths: family.Nearby("a.lp", os.ReadDir), WorkingDirectory: folder, ReadDir: os.ReadDir, Summarize: family.Summarize,
		Read: func(path string) (*source.File, error) {
			read = append(read, path)
			return source.Read(path)
		},
		Size:   family.FileSize,
		Closed: func(*family.Unit) bool { return false },
	}, budget)
	return x, read
}

const paint = "{ paint(N,C) : tint(C) } = 1 :- spot(N).\n"

func TestRuns(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"a.lp":                             {"a.lp": "spot(1). tint(2)." + paint, "b.lp": "spot(2)."},
		"a.lp b.lp; a.lp in/c.asp":         {"a.lp": paint, "b.lp": "spot(1). tint(1).", "in/c.asp": "spot(2). tint(1).", "d.lp": "other."},
		"a.lp s1.lp t.lp; a.lp s2.lp t.lp": {"a.lp": paint, "s1.lp": "spot(1).", "s2.lp": "spot(2).", "t.lp": "tint(1)."},
		"a.lp z.lp; a.lp half.lp":          {"a.lp": paint, "half.lp": "spot(1).", "z.lp": "spot(2). tint(1)."},
		"a.lp i.lp":                        {"a.lp": paint, "other.lp": "spot(N) :- tint(N)." + paint, "i.lp": "spot(1). tint(1)."},
		"a.lp links.lp":                    {"a.lp": "link(X,Y) :- link(Y,X).", "links.lp": "link(1,2)."},
		"e.lp a.lp":                        {"e.lp": paint, "a.lp": "spot(1). tint(1).", "b.lp": "spot(2). tint(1)."},
		"a.lp b.lp n=2":                    {"a.lp": "%@ program -c n=2\n" + paint, "b.lp": "spot(1..n). tint(1)."},
		"a.lp i/1.lp t.lp n=1; a.lp i/2.lp t.lp n=1; a.lp my %b.lp": {
			"a.lp":   "%@ program a.lp i/*.lp t.lp --const n=1 % the paper's\n%@ program \"my %b.lp\"\n" + paint,
			"i/1.lp": "", "i/2.lp": "", "t.lp": "", "my %b.lp": "", "unnamed.lp": "spot(1).",
		},
	} {
		x, _ := index(t, files, family.Search)
		var got []string
		for _, run := range x.Runs() {
			words := run.Paths
			for name, value := range run.Constants {
				words = append(words, name+"="+value)
			}
			got = append(got, filepath.ToSlash(strings.Join(words, " ")))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestLargeInstancesAreReadLazilyAndWithinTheBudget(t *testing.T) {
	files := map[string]string{"a.lp": paint}
	for i := range 3 {
		files[fmt.Sprintf("large%d.lp", i)] = strings.Repeat("spot(1).\n", 1000) + strings.Repeat(" ", 9<<20) + "tint(1)."
	}
	x, read := index(t, files, family.Typing)
	relatives := x.Relatives(x.Own)
	if len(relatives) != 1 || len(x.Unread) != 2 || len(read) > 2 || len(x.Runs()) != 3 {
		t.Fatalf("read %v, but not %v", read, x.Unread)
	}
	if kept := x.Own.StatementsOf(relatives); len(kept) > 10 || kept[len(kept)-1].Text() != "tint(1)." {
		t.Errorf("kept %d statements", len(kept))
	}
	files["small.lp"] = "spot(1). tint(1)."
	if x, read := index(t, files, family.Typing); len(x.Unread) != 3 {
		t.Errorf("read %v", read)
	}
}

func TestEncodingIsFoundAmongManyInstances(t *testing.T) {
	files := map[string]string{"zebra.lp": paint, "a.lp": "spot(1)."}
	for i := range 300 {
		files[fmt.Sprintf("graph%d.lp", i)] = "spot(1)."
	}
	x, _ := index(t, files, family.Typing)
	if relatives := x.Relatives(x.Own); len(relatives) != 1 || relatives[0].Path() != "zebra.lp" {
		t.Errorf("got %v", relatives)
	}
}
