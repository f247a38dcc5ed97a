package certificate

import (
	_ "embed"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

//go:embed readme.tmpl
var readmeTemplate string

func (b *builder) readme(result search.Result, proofs []proof) (string, error) {
	parsed, err := template.New("README").Funcs(template.FuncMap{
		"states":   search.States,
		"words":    func(n int) string { return english.Plural(n, "word", "") },
		"next":     func(n int) int { return n + 1 },
		"code":     func(text string) string { return export.Code(source.Escape(strings.ReplaceAll(text, "\n", " "))) },
		"commands": func(lines ...string) string { return export.CodeBlock(strings.Join(lines, "\n")) },
		"example":  b.spelling.example,
	}).Parse(readmeTemplate)
	if err != nil {
		return "", err
	}
	var constraints []string
	for _, c := range b.task.Constraints.All() {
		constraints = append(constraints, sample.WriteConstraint(c, b.spelling.mode))
	}
	var text strings.Builder
	err = parsed.Option("missingkey=error").Execute(&text, map[string]any{
		"Task": b.task, "Result": result, "Proofs": proofs, "Constraints": constraints,
		"Encoding":    filepath.Base(result.Encoding),
		"IsMinimal":   result.Status == search.Minimal,
		"IsLikeliest": result.Goal == sample.Likeliest,
	})
	return text.String(), err
}
