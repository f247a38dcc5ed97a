package program_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax/syntaxtest"
	"nfa-lsp/source"
)

func TestFindsTheFilesThatClingoFinds(t *testing.T) {
	root := syntaxtest.Folder(t, map[string]string{
		"app/root.lp": `#include "shelf/tools.lp".`, "app/path.lp": `#include "tools.lp".`, "shelf/tools.lp": "shelf.",
		"app/first.lp": `#include "both.lp".`, "app/both.lp": "beside.", "both.lp": "working.",
		"deep/er/up.lp": `#include "../shared.lp".`, "deep/shared.lp": "deep.", "shared.lp": "unrelated.",
		"a.lp": `a. #program other. #include "b.lp". never.`, "b.lp": "#const n=1. b(n).",
	})
	if err := os.Symlink(filepath.Join("deep", "er"), filepath.Join(root, "link")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CLINGOPATH", "shelf")
	for _, command := range []string{"app/root.lp", "app/path.lp", "app/first.lp", "link/up.lp", "a.lp b.lp", "b.lp a.lp ./b.lp"} {
		t.Chdir(root)
		ground := func(text string, files ...string) []string {
			return slices.Sorted(strings.Lines(syntaxtest.Clingo(t, text, append(files, "--text", "--warn=none")...)))
		}
		want := ground("", strings.Fields(command)...)
		compare := func(read source.Reader) {
			var mains []*source.File
			for path := range strings.FieldsSeq(command) {
				main, err := read(path)
				if err != nil {
					t.Fatal(err)
				}
				mains = append(mains, main)
			}
			p := program.LoadAll(mains, read, program.Options{})
			if diff := cmp.Diff(want, ground(p.Splice(nil).Text)); diff != "" || len(want) == 0 || len(p.Problems) > 0 {
				t.Error(command, diff, p.Problems)
			}
		}
		compare(source.Read)
		t.Chdir(t.TempDir())
		compare(program.In(root, source.Read))
	}
}
