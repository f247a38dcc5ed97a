package compare

import (
	"fmt"
	"strings"
)

// latexEscaper also guards [ and *, which \\ would take for its own at the start of a row, and the ligature of two hyphens.
var latexEscaper = strings.NewReplacer(
	`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
	`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `|`, `\textbar{}`, `<`, `\textless{}`, `>`, `\textgreater{}`,
	`[`, `{[}`, `*`, `{*}`, "`", `\textasciigrave{}`, `--`, `-{}-{}`,
)

func latex(text string) string { return latexEscaper.Replace(printable(text)) }

// LaTeX returns tables for a paper: the sizes, the costs if there are any, the times and the totals.
func (c *Comparison) LaTeX() string {
	tables := []Table{c.sizeGrid("States / transitions of the automata found")}
	if c.hasCosts() {
		tables = append(tables, c.grid("Costs of the automata found", c.bySample(), func(r Row, _ []Row) string { return r.cost() }))
	}
	tables = append(tables, c.timeGrid("Times "+c.conditions()), c.TotalsTable())
	lines := []string{`% These tables need \usepackage{booktabs}.`, ""}
	for _, t := range withRows(tables) {
		lines = append(lines, t.latexLines()...)
	}
	for _, note := range c.Notes {
		lines = append(lines, "% "+printable(note))
	}
	return joinLines(lines)
}

func (t Table) latexLines() []string {
	columns := strings.Repeat("l", t.textColumns) + strings.Repeat("r", len(t.Columns)-t.textColumns)
	lines := []string{`\begin{table}`, `\centering`, fmt.Sprintf(`\caption{%s}`, latex(t.Title)), fmt.Sprintf(`\begin{tabular}{%s}`, columns), `\toprule`}
	for i, cells := range t.aligned(latex) {
		if i == 1 {
			lines = append(lines, `\midrule`)
		}
		lines = append(lines, strings.Join(cells, " & ")+` \\`)
	}
	return append(lines, `\bottomrule`, `\end{tabular}`, `\end{table}`, "")
}
