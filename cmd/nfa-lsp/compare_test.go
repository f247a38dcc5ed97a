package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/compare"
)

// useOwnCache keeps the runs of comparisons out of the user's cache.
func useOwnCache(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
}

func inCompareFolder(t *testing.T) {
	t.Helper()
	useOwnCache(t)
	inFolder(t, map[string]string{
		"words/one.samples": "@encoding gone.lp\n+ a\n- b\n",
		"words/two.txt":     "2 1\r\n0 0\r\n1 1 a\r\n",
		"table.csv":         "word,label\na,1\nb,0\n",
		"bad.samples":       "+ a\n- a\n",
		"v@2.lp":            encoding.BuiltIn("plain").Program.Files[0].Text,
		"wrong.lp":          "final(0). delta(0,C,0) :- symbol(C).",
		"broken.lp":         "a :- b",
	})
}

func TestCompareWritesFilesAndResumes(t *testing.T) {
	inCompareFolder(t)
	const line = "compare words --encoding paper,v@2.lp --encoding sat@2,ra-ps1 --jobs 2 --runs 2 --format json"
	stdout, stderr, status := runLine(t, line+" --output out.csv --output out.svg --output out.md", "")
	var c compare.Comparison
	if err := json.Unmarshal([]byte(stdout), &c); err != nil || status != 0 || stderr != "" {
		t.Fatalf("status %d, %v: %s", status, err, stderr)
	}
	var rows []string
	for _, r := range c.Rows {
		rows = append(rows, fmt.Sprint(r.Sample, " ", r.Encoding, " ", r.States))
	}
	if want := []string{
		"one.samples paper 2", "one.samples v@2.lp 1", "one.samples sat@2 1", "one.samples ra-ps1 1",
		"two.txt paper 2", "two.txt v@2.lp 2", "two.txt sat@2 2", "two.txt ra-ps1 2",
	}; !slices.Equal(rows, want) || len(c.Notes) != 1 {
		t.Errorf("got %q and the notes %q", rows, c.Notes)
	}
	for file, want := range map[string]string{"out.csv": c.CSV(), "out.svg": c.SVG(), "out.md": c.Markdown()} {
		if got, err := os.ReadFile(file); err != nil || string(got) != want {
			t.Errorf("%s: %v\n%s", file, err, got)
		}
	}
	stdout, stderr, _ = runLine(t, line+" --resume --format paper", "")
	if stdout != c.PaperTables() || !strings.Contains(stderr, "reused 16 finished runs") {
		t.Errorf("resumed:\n%s%s", stdout, stderr)
	}
}

func TestCompareSaysWhatIsWrong(t *testing.T) {
	inCompareFolder(t)
	for _, c := range []struct {
		line   string
		status int
		want   string
	}{
		{"words --encoding wrong.lp --format csv", 1, "one.samples, wrong.lp: the encoding returned"},
		{"words --encoding paper --errors 1 --format csv", 1, "cannot allow wrong words"},
		{"words --encoding ra-ps1 --const seed=x --format csv", 1, "seed must be a whole number"},
		{"words --encoding broken.lp", 2, "broken.lp:1:"},
		{"words --encoding papper", 2, "neither a built-in"},
		{"words --encoding paper@3 --jobs 2", 2, "more cores than the 2 jobs"},
		{"words bad.samples", 2, "bad.samples:1:"},
		{"gone.samples", 2, "gone.samples"},
		{"words --format xml", 2, "no format"},
		{"words --output words/two.txt", 2, "must end in"},
		{"words --output gone/out.csv", 2, "cannot be written"},
		{"table.csv --output ./table.csv", 2, "is one of the samples"},
		{"words --clingo ./gone", 2, "clingo was not found"},
	} {
		if _, stderr, status := runLine(t, "compare "+c.line, ""); status != c.status || !strings.Contains(stderr, c.want) {
			t.Errorf("%s: status %d: %s", c.line, status, stderr)
		}
	}
}
