package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestImportsRunOneWay holds the code map of docs/architecture.md.
func TestImportsRunOneWay(t *testing.T) {
	below := map[string][]string{
		"nfa":      {"source", "process"},
		"clingo":   {"source", "process"},
		"encoding": {"source", "process", "nfa", "clingo"},
		"lsp":      {"source", "process", "nfa", "clingo", "encoding", "go.lsp.dev"},
		"cmd":      {"source", "process", "nfa", "clingo", "encoding", "lsp"},
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "nfa-lsp/...").Output()
	if err != nil || len(listing) == 0 {
		t.Fatal(err)
	}
	layer := func(path string) string { return strings.Split(strings.TrimPrefix(path, "nfa-lsp/"), "/")[0] }
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			from, to := layer(paths[0]), layer(imported)
			watched := strings.HasPrefix(imported, "nfa-lsp/") || to == "go.lsp.dev"
			if watched && from != to && !slices.Contains(below[from], to) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

func TestOnlyPackageProcessStartsChildren(t *testing.T) {
	const ourFiles = `{{if and .Module .Module.Main (ne .Name "process")}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	listing, err := exec.Command("go", "list", "-deps", "-f", ourFiles, ".").Output()
	if err != nil || len(listing) == 0 {
		t.Fatal(err)
	}
	starts := regexp.MustCompile(`exec\.(Command|Cmd)|StartProcess|ForkExec`)
	for line := range strings.Lines(string(listing)) {
		if text, err := os.ReadFile(strings.TrimSpace(line)); err != nil || starts.Match(text) {
			t.Errorf("%s does not use process.Run: %v", strings.TrimSpace(line), err)
		}
	}
}
