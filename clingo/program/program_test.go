package program_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/clingo/syntax/syntaxtest"
	"nfa-lsp/source"
)

func single(text string) *program.Program {
	return program.Load(source.NewFile("a.lp", text), nil, program.Options{})
}

// load writes files into a folder with blanks in its name, and loads main.lp there.
func load(t *testing.T, files map[string]string, options program.Options) *program.Program {
	t.Helper()
	folder := syntaxtest.Folder(t, files)
	main, err := source.Read(filepath.Join(folder, "main.lp"))
	if err != nil {
		t.Fatal(err)
	}
	return program.Load(main, source.Read, options)
}

func TestSplicedTextGroundsLikeTheFiles(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"beside":           {"main.lp": `a. #include "sub/part.lp".`, "sub/part.lp": `#include "more.lp". b.`, "sub/more.lp": "c. % no line break"},
		"cycle":            {"main.lp": `#include "part.lp". a.`, "part.lp": `#include "main.lp". #include "./part.lp". b.`},
		"ends in a part":   {"main.lp": `#include "part.lp". a.`, "part.lp": "c. #program extra. b."},
		"starts in a part": {"main.lp": `#program extra. #include "part.lp". a.`, "part.lp": "b."},
		"twice":            {"main.lp": `#include "part.lp". #program extra. #include "sub/../part.lp". a.`, "part.lp": "#const n=1. b(n).", "sub/x": ""},
		"empty":            {"main.lp": `#program extra. #include "part.lp". a.`, "part.lp": ""},
		"comments":         {"main.lp": "a(\"%\") :- %* b,\n*% not c. % d."},
	} {
		t.Run(name, func(t *testing.T) {
			p := load(t, files, program.Options{})
			ground := func(text string, file ...string) []string {
				return slices.Sorted(strings.Lines(syntaxtest.Clingo(t, text, append(file, "--text", "--warn=none")...)))
			}
			want := ground("", p.Files[0].Path)
			if diff := cmp.Diff(want, ground(p.Splice(nil).Text)); diff != "" || len(want) == 0 || len(p.Problems) > 0 {
				t.Error(diff, want, p.Problems)
			}
		})
	}
}

func TestIncludeProblems(t *testing.T) {
	p := load(t, map[string]string{
		"main.lp":  `#include "facts.lp". #include "gone.lp". #include "sub". #include <other>. #include "ground.lp". #include <incmode>.`,
		"facts.lp": "stale.", "sub/x": "", "ground.lp": "asp 1 0 0\n#script (lua) #end.",
	}, program.Options{Provided: []string{"facts.lp"}})
	want := []string{"warning: \"facts.lp\" stands for", "there is no file", "not a regular file", "no <other>", "aspif"}
	if !slices.EqualFunc(p.Problems, want, func(p source.Problem, s string) bool { return p.Code == "include" && strings.Contains(p.String(), s) }) {
		t.Errorf("got %v", p.Problems)
	}
	if text := p.Splice(nil).Text; strings.Contains(text, "stale") || strings.Contains(text, "#script") {
		t.Errorf("spliced %q", text)
	}
	if !slices.ContainsFunc(p.Paths(), func(path string) bool { return filepath.Base(path) == "gone.lp" }) {
		t.Errorf("a watcher must learn of the missing file: %v", p.Paths())
	}
}

func TestRoles(t *testing.T) {
	p := single(`a(1;2,3). -b :- c, not d(f(x)). { e : g } = 1. h; not i : j. #external k(1) : l. #show m/1. #defined n/1.
		#sum { 1,o : p : q }. :~ r. [s] #heuristic t. [1,sign] &u { v : w }. #show x : y.`)
	for _, c := range []struct {
		has  func(program.Signature) bool
		want string
	}{{p.Derives, "a/1 a/2 -b/0 e/0 h/0 k/1 p/0"}, {p.Uses, "c/0 d/1 g/0 i/0 j/0 l/0 q/0 r/0 t/0 w/0 y/0"}} {
		var got []string
		for name := range strings.FieldsSeq("a b -b c d e f g h i j k l m n o p q r s t u v w x y") {
			for arity := range 3 {
				if signature := (program.Signature{Name: name, Arity: arity}); c.has(signature) {
					got = append(got, signature.String())
				}
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("got %v, want %s", got, c.want)
		}
	}
}

func TestLocate(t *testing.T) {
	p := load(t, map[string]string{"main.lp": "#show.\n#include \"part.lp\".", "part.lp": "\r\nw(\"żółć\"). p(X) :- %*\n*%\r\n  not w(X)."}, program.Options{})
	spliced := p.Splice(func(s program.Statement) (string, bool) { return "x.\ny.", s.Kind == syntax.Show })
	for place, want := range map[[4]int]string{
		{2, 1, 2, 2}: "#show.", {3, 3, 3, 13}: `"żółć"`, {4, 3, 4, 4}: "X", {5, 3, 5, 11}: "not w(X)", {4, 6, 99, 1}: ":- %*\n*%\r\n  not w(X).",
		{6, 1, 6, 2}: "", {0, 0, 0, 0}: "", {99, 1, 99, 2}: "", {1, 99, 1, 100}: "",
	} {
		if at, ok := spliced.Locate(place[0], place[1], place[2], place[3]); ok != (want != "") || ok && at.Text() != want {
			t.Errorf("%v: got %v, %v; want %q", place, at, ok, want)
		}
	}
}

// Both keywords are misspelled before clingo sees them. Where it would have
// taken one as a keyword it then names it in an error, and nothing can run.
func TestClingoFindsNoHiddenScriptOrInclude(t *testing.T) {
	hidden := []string{"#script (lua) #end.", `#include "x".`, `"#script (lua) #end."`, `"\"#include \"x\"."`, `"#script(lua)#end.\\"`}
	covers := []string{"%s", "%% %s\n", "%% %s\r", "%%* %s *%%", "%%* %% *%%\n%s *%%", "#! %s\n", "%%*%%* *%% %s *%%", `"%s"`, "\"\x00%s\"", "\"\xff\", %s", "%%\r%s\n"}
	disarm := strings.NewReplacer("#script", "#scrapt", "#include", "#inclade")
	accepted := 0
	syntaxtest.Repeat(t, 1500, func(random *rand.Rand) error {
		words := syntaxtest.Language.Words(random)
		i := random.IntN(len(words))
		words[i] = words[i][:random.IntN(2)*len(words[i])] + fmt.Sprintf(covers[random.IntN(len(covers))], hidden[random.IntN(len(hidden))])
		if random.IntN(4) == 0 {
			syntaxtest.Mutate(random, words)
		}
		p := single(syntaxtest.Join(random, words))
		if len(p.Problems) == 0 {
			accepted++
		}
		text := p.Splice(nil).Text
		if disarm.Replace(text) == text || slices.ContainsFunc(p.Statements, func(s program.Statement) bool { return s.Kind == syntax.Script }) {
			return nil
		}
		output := syntaxtest.Clingo(t, "#program unused.\n"+disarm.Replace(text), "--mode=gringo")
		if strings.Contains(output, "unexpected #scrapt") || strings.Contains(output, "unexpected #inclade") {
			return fmt.Errorf("%q\n%s", text, output)
		}
		return nil
	})
	if accepted < 200 {
		t.Errorf("only %d programs had no error", accepted)
	}
	if output := syntaxtest.Clingo(t, disarm.Replace(hidden[0]), "--mode=gringo"); !strings.Contains(output, "unexpected #scrapt") {
		t.Errorf("the test would not notice a script: %s", output)
	}
}
