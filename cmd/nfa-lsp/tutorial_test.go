package main

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"nfa-lsp/encoding/compare"
)

// TestTutorial replays the page: it applies each diff, runs each command, and matches the output shown.
func TestTutorial(t *testing.T) {
	page := readText(t, "../../docs/tutorial.md")
	t.Chdir(t.TempDir())
	useOwnCache(t)
	for _, block := range regexp.MustCompile("(?s)```(console|diff)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		if block[1] == "diff" {
			applyDiff(t, "mine.lp", block[2])
			continue
		}
		for _, step := range strings.Split("\n"+block[2], "\n$ nfa-lsp ")[1:] {
			line, shown, _ := strings.Cut(step, "\n")
			replay(t, line, shown)
		}
	}
	var c compare.Comparison
	if err := json.Unmarshal([]byte(readText(t, "comparison.json")), &c); err != nil {
		t.Fatal(err)
	}
	if paper, mine := c.Rows[0], c.Rows[1]; mine.States != paper.States-1 || 4*mine.Rules >= paper.Rules {
		t.Errorf("the page's last claim does not hold: %+v", c.Rows)
	}
}

func replay(t *testing.T, line, shown string) {
	line, file, redirected := strings.Cut(strings.ReplaceAll(line, "'", ""), " > ")
	stdout, stderr, status := runLine(t, line, "")
	if redirected {
		writeText(t, file, stdout)
		stdout = ""
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), "…", ".*")
	if got := strings.TrimSpace(stdout + stderr); status > 1 || !regexp.MustCompile("(?s)^"+pattern+"$").MatchString(got) {
		t.Fatalf("nfa-lsp %s gave status %d and\n%s\nbut the page shows\n%s", line, status, got, shown)
	}
}

// applyDiff deletes the lines with a minus, and appends those with a plus.
func applyDiff(t *testing.T, path, diff string) {
	text := readText(t, path)
	for line := range strings.Lines(diff) {
		if line[0] == '+' {
			text += line[1:]
		} else if before, after, found := strings.Cut(text, line[1:]); found {
			text = before + after
		} else {
			t.Fatalf("%s has no line %q", path, line[1:])
		}
	}
	writeText(t, path, text)
}

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeText(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
