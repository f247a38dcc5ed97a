package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/encoding/compare"
)

var fencedBlock = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")

// followGuide does what a page says, in a copy of an example's folder or in an empty one, and returns the page.
// It runs each command and matches the output shown, makes each edit to one file, and looks for each program shown among the files.
func followGuide(t *testing.T, name, example, edited string) string {
	page, folder := readText(t, "../../docs/"+name), t.TempDir()
	if example != "" {
		if err := os.CopyFS(folder, os.DirFS("../../examples/"+example)); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(folder)
	useOwnCache(t)
	words, commands := "", 0
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		switch text := block[2]; block[1] {
		case "diff":
			applyDiff(t, edited, text)
		case "samples":
			words += text
			writeText(t, edited, words)
		case "lp":
			programs, _ := filepath.Glob("*.lp") // The pattern is well formed.
			if !slices.ContainsFunc(programs, func(path string) bool { return readText(t, path) == text }) {
				t.Errorf("no file has the text\n%s", text)
			}
		case "console":
			for _, step := range strings.Split("\n"+text, "\n$ nfa-lsp ")[1:] {
				line, shown, _ := strings.Cut(step, "\n")
				replay(t, line, shown)
				commands++
			}
		}
	}
	if commands == 0 {
		t.Fatal("the page has no command")
	}
	return page
}

func TestGuideToEditing(t *testing.T) { followGuide(t, "editing.md", "", "words.samples") }

func TestGuideToDebugging(t *testing.T) { followGuide(t, "debugging.md", "seating", "seats.lp") }

func TestGuideToLogs(t *testing.T) {
	page := followGuide(t, "logs.md", "orders", "")
	if picture := readText(t, "model.svg"); !strings.Contains(picture, "card declined") {
		t.Errorf("the picture lacks an event:\n%s", picture)
	}
	check := regexp.MustCompile("run: nfa-lsp (.*)").FindStringSubmatch(page)[1]
	checkSessions(t, []session{
		{check, "", 1, says("case 2002")},
		{strings.Replace(check, "today.csv", "good.csv", 1), "", 0, says("(60 of 60)")},
	})
}

func TestGuideToVariants(t *testing.T) {
	followGuide(t, "tutorial.md", "", "mine.lp")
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
