package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestGuideToLogs runs each command of the page on the example, and matches the output shown.
func TestGuideToLogs(t *testing.T) {
	page, folder := readText(t, "../../docs/logs.md"), t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../examples/orders")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	for _, step := range regexp.MustCompile("(?s)```console\n\\$ nfa-lsp (.*?)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		replay(t, step[1], step[2])
	}
	if picture := readText(t, "model.svg"); !strings.Contains(picture, "card declined") {
		t.Errorf("the picture lacks an event:\n%s", picture)
	}
	check := regexp.MustCompile("run: nfa-lsp (.*)").FindStringSubmatch(page)[1]
	checkSessions(t, []session{
		{check, "", 1, says("case 2002")},
		{strings.Replace(check, "today.csv", "good.csv", 1), "", 0, says("(60 of 60)")},
	})
}
