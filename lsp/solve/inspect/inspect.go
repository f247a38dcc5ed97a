package inspect

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/profile"
	"nfa-lsp/clingo/program"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/export"
	"nfa-lsp/source"
)

// maxAtoms is how many atoms a hover lists.
const maxAtoms = 60

// Hints put the number of its ground instances after each rule of the request's
// file. The setting says what was grounded, as in "on a.samples with 3 states".
func Hints(r *feature.Request, p *profile.Profile, setting string) (hints []protocol.InlayHint) {
	tooltip := protocol.String(fmt.Sprintf("Ground instances, of %s in all, %s", humanize.Comma(int64(p.Total)), setting))
	isHere := map[*source.File]bool{}
	for _, rule := range p.Rules {
		if _, known := isHere[rule.File]; !known {
			isHere[rule.File] = rule.File.Text == r.File.Text && workspace.Resolve(rule.File.Path) == workspace.Resolve(r.File.Path)
		}
		if !isHere[rule.File] || !r.Span.Contains(rule.End) {
			continue
		}
		label := "×" + humanize.Comma(int64(rule.Instances))
		if rule.Dominant {
			label += fmt.Sprintf(" ▲ %.0f %%", 100*rule.Share)
		}
		hints = append(hints, protocol.InlayHint{Position: r.Map.Position(r.File, rule.End), Label: protocol.String(label), Tooltip: tooltip, PaddingLeft: new(true)})
	}
	return hints
}

// Summary names the size of a ground program, and the rules that dominate it.
func Summary(p *profile.Profile, setting string) string {
	parts := []string{fmt.Sprintf("%s ground rules %s", humanize.Comma(int64(p.Total)), setting)}
	for _, rule := range p.Rules {
		if rule.Dominant {
			parts = append(parts, fmt.Sprintf("%.0f %% from line %d of %s", 100*rule.Share, rule.Line(), filepath.Base(rule.File.Path)))
		}
	}
	return strings.Join(parts, "; ")
}

// PredicateAt returns the predicate whose name the request's cursor touches, with an empty span for none.
func PredicateAt(r *feature.Request) (predicate program.Signature, at source.Span) {
	path := r.Syntax(r.File).PathTo(r.Span.Start)
	if len(path) == 0 {
		return predicate, at
	}
	program.Occurrences(path[0], func(o program.Occurrence) {
		if o.Node.NameSpan().Contains(r.Span.Start) {
			predicate, at = o.Signature, o.Node.NameSpan()
		}
	})
	return predicate, at
}

// Atoms returns the Markdown that lists a predicate's atoms. The place, which is Markdown, names their answer set.
func Atoms[Atom ~string](atoms []Atom, place string) string {
	markdown := fmt.Sprintf("**%s %s** in %s", humanize.Comma(int64(len(atoms))), english.PluralWord(len(atoms), "atom", ""), place)
	if len(atoms) == 0 {
		return markdown
	}
	var lines strings.Builder
	for _, atom := range atoms[:min(len(atoms), maxAtoms)] {
		fmt.Fprintln(&lines, atom)
	}
	if len(atoms) > maxAtoms {
		fmt.Fprintf(&lines, "… and %s more\n", humanize.Comma(int64(len(atoms)-maxAtoms)))
	}
	return markdown + "\n\n" + export.CodeBlock(lines.String())
}

// NoAtoms returns the Markdown for an error of [Demand.Get].
func NoAtoms(err error) string {
	if errors.Is(err, errPending) {
		return "*Its atoms are being worked out. Hover again in a moment.*"
	}
	return "Its atoms are not known: " + export.Code(err.Error())
}
