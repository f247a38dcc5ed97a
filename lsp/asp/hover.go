package asp

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/export"
	"nfa-lsp/source"
)

// How much a hover shows.
const (
	maxRules     = 3
	maxInstances = 5
	maxRuleBytes = 400
)

func (l *language) hover(r *feature.Request) (string, source.Span) {
	a := l.mainProgram(r)
	if include, ok := includeAt(r, a); ok && include.Provided {
		return "Stands for the facts that are generated from the sample.", include.Span
	}
	symbol, ok := symbolAt(r, a)
	if !ok {
		return keywordHover(r)
	}
	var parts []string
	switch symbol.Kind {
	case syntax.Atom:
		parts = l.predicateHover(r, a, symbol)
	case syntax.Constant:
		parts = constantHover(r, a, symbol)
	default:
		parts = variableHover(a, symbol)
	}
	text := ""
	for _, part := range parts {
		text = strings.TrimSpace(text + "\n\n" + part)
	}
	return text, symbol.Span
}

// markup matches a code span, or one character that Markdown would interpret.
var markup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`[^`\n]+`|[\\\\`*<\\[#&~]|\\b_|_\\b") })

// commentToMarkdown returns a comment as Markdown in which only `code` is markup, and lines stay lines.
func commentToMarkdown(comment string) string {
	escaped := markup().ReplaceAllStringFunc(comment, func(match string) string {
		if len(match) > 1 {
			return match
		}
		return `\` + match
	})
	return strings.NewReplacer("\n\n", "\n\n", "\n", "  \n").Replace(escaped)
}

// definitions returns the first few statements that define a symbol, and how many do.
func definitions(a *analysis.Analysis, symbol analysis.Symbol) (first []syntax.Node, count int) {
	var last syntax.Node
	for reference := range a.References(symbol) {
		if reference.Defines && reference.Statement != last {
			last = reference.Statement
			count++
			if count <= maxRules {
				first = append(first, last)
			}
		}
	}
	return first, count
}

func excerpt(statement syntax.Node) string {
	if text := statement.Text(); len(text) > maxRuleBytes {
		return strings.ToValidUTF8(text[:maxRuleBytes], "") + " …"
	}
	return statement.Text()
}

// listing shows the first few of some lines of a program.
func listing(first []string, count int) string {
	if count > len(first) {
		first = append(slices.Clip(first), fmt.Sprintf("%% and %d more", count-len(first)))
	}
	return export.CodeBlock(strings.Join(first, "\n"))
}

func (l *language) predicateHover(r *feature.Request, a *analysis.Analysis, symbol analysis.Symbol) []string {
	p := a.Predicate(symbol.Signature)
	parts := []string{export.Code(a.Pattern(p)) + " · " + export.Code(p.String()), commentToMarkdown(a.Doc(p))}
	statements, count := definitions(a, symbol)
	elsewhere := inRelatives(r, a, symbol)
	switch {
	case p.Input != nil:
		return append(parts, l.instances(r, p.Signature))
	case len(statements) == 0 && elsewhere == "":
		return append(parts, "Nothing derives it here.")
	case len(statements) == 0:
		return append(parts, elsewhere)
	}
	var rules []string
	for _, statement := range statements {
		rules = append(rules, excerpt(statement))
	}
	return append(parts, listing(rules, count), elsewhere)
}

// inRelatives shows how the files that a program may be run with define a symbol.
func inRelatives(r *feature.Request, a *analysis.Analysis, symbol analysis.Symbol) string {
	var paths, rules []string
	for _, reference := range a.DefinedInRelatives(symbol) {
		paths = slices.Compact(append(paths, reference.File.Path))
		if len(paths) == 1 && len(rules) < maxRules {
			rules = slices.Compact(append(rules, excerpt(reference.Statement)))
		}
	}
	if paths == nil {
		return ""
	}
	return "From " + export.Code(listFiles(r, paths)) + ":\n\n" + listing(rules, len(rules))
}

// instances shows some of the current sample's facts of a predicate.
func (l *language) instances(r *feature.Request, predicate program.Signature) string {
	path := r.Current(r.File.Path)
	if users := r.Users(r.File.Path); path == "" && len(users) > 0 {
		path = users[0]
	}
	file, err := r.Read(path)
	if path == "" || err != nil {
		return "Generated from the sample."
	}
	type key program.Signature
	return workspace.PerFile(r.Snapshot, file, key(predicate), func() string {
		document, name := r.Sample(file), export.Code(filepath.Base(path))
		first, count := facts.Instances(document, predicate, maxInstances)
		if count == 0 {
			return "Generated from the sample. For " + name + " there are none."
		}
		return "Generated from " + name + ":\n\n" + listing(first, count)
	})
}

func constantHover(r *feature.Request, a *analysis.Analysis, symbol analysis.Symbol) []string {
	if fixed := a.Fixed(symbol); fixed != nil {
		return []string{export.Code(symbol.Name), commentToMarkdown(fixed.Meaning)}
	}
	if statements, _ := definitions(a, symbol); len(statements) > 0 {
		return []string{export.CodeBlock(excerpt(statements[0])), commentToMarkdown(analysis.CommentOn(statements[0]))}
	}
	return []string{inRelatives(r, a, symbol)}
}

func variableHover(a *analysis.Analysis, symbol analysis.Symbol) []string {
	text := export.Code(symbol.Name) + " is global: it has one value in the whole statement."
	if symbol.IsLocal() {
		text = export.Code(symbol.Name) + " is local: it takes all its values within this element."
	}
	var atoms []string
	for reference := range a.References(symbol) {
		if reference.Defines && len(atoms) < maxRules {
			path := reference.Statement.File().PathTo(reference.Start)
			atom := path[slices.IndexFunc(path, func(n syntax.Node) bool { return n.Kind() == syntax.Atom })]
			atoms = slices.Compact(append(atoms, export.Code(strings.Join(strings.Fields(excerpt(atom)), " "))))
		}
	}
	if atoms != nil {
		text += " It ranges over " + strings.Join(atoms, ", ") + "."
	}
	return []string{text}
}

func keywordHover(r *feature.Request) (string, source.Span) {
	file := r.Syntax(r.File)
	path := file.PathTo(r.Span.Start)
	if len(path) == 0 {
		return "", source.Span{}
	}
	for _, token := range file.Tokens(path[0].Span()) {
		if token.Start <= r.Span.Start && r.Span.Start < token.End {
			word := strings.Replace(file.At(token.Span).Text(), "mise", "mize", 1)
			if i := slices.IndexFunc(keywords, func(k keyword) bool { return k.name == word }); i >= 0 {
				return keywords[i].doc, token.Span
			}
		}
	}
	return "", source.Span{}
}
