package export

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
)

// maxWidth is the most columns that a table may take.
const maxWidth = 78

// Table returns the transitions as aligned text: a row for each state and a
// column for each symbol, or a list of edges where that would be too wide.
func Table(a *nfa.Automaton) string {
	const legend = "(→ initial, * final)\n"
	const leastColumnWidth = 3
	if n := len(a.Alphabet); n > 0 && leastColumnWidth*n < maxWidth {
		rows := grid(a)
		if header := alignRow(rows[0], columnWidths(rows)); uniseg.StringWidth(header) <= maxWidth {
			return align(rows) + legend
		}
	}
	return align(list(a)) + legend
}

// spell shows a symbol so that blanks and control characters can be seen.
func spell(symbol string) string {
	if strings.ContainsFunc(symbol, isUndrawable) {
		return strconv.Quote(symbol)
	}
	return sample.Words.Spell(nfa.NewWord(symbol))
}

func stateLabel(a *nfa.Automaton, state int) string {
	initial, final := " ", " "
	if state == 0 {
		initial = "→"
	}
	if a.IsFinal(state) {
		final = "*"
	}
	return initial + final + " q" + strconv.Itoa(state)
}

func grid(a *nfa.Automaton) [][]string {
	rows := [][]string{{""}}
	for _, symbol := range a.Alphabet {
		rows[0] = append(rows[0], spell(symbol))
	}
	for state := range a.States {
		row := []string{stateLabel(a, state)}
		for _, symbol := range a.Alphabet {
			var targets []string
			for _, t := range a.Moves(state, symbol) {
				targets = append(targets, "q"+strconv.Itoa(t.To))
			}
			row = append(row, cmp.Or(strings.Join(targets, ","), "-"))
		}
		rows = append(rows, row)
	}
	return rows
}

func list(a *nfa.Automaton) [][]string {
	var rows [][]string
	all := edges(a)
	for state := range a.States {
		label := stateLabel(a, state)
		for len(all) > 0 && all[0].from == state {
			rows = append(rows, []string{label, fmt.Sprintf("to q%d", all[0].to), "on " + strings.Join(all[0].symbols, " ")})
			all = all[1:]
			label = "" // Only the first row of a state names it.
		}
		if label != "" {
			rows = append(rows, []string{label})
		}
	}
	return rows
}

// An edge is all transitions between two states.
type edge struct {
	from, to    int
	symbols     []string // spelled
	transitions []nfa.Transition
}

func edges(a *nfa.Automaton) []edge {
	var all []edge
	byStates := func(s, t nfa.Transition) int { return cmp.Or(s.From-t.From, s.To-t.To) }
	for _, t := range slices.SortedStableFunc(slices.Values(a.Transitions), byStates) {
		if n := len(all); n == 0 || all[n-1].from != t.From || all[n-1].to != t.To {
			all = append(all, edge{from: t.From, to: t.To})
		}
		last := &all[len(all)-1]
		last.symbols = append(last.symbols, spell(t.Symbol))
		last.transitions = append(last.transitions, t)
	}
	return all
}

func columnWidths(rows [][]string) []int {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	return widths
}

func alignRow(row []string, widths []int) string {
	const gap = 2
	var text strings.Builder
	last := len(row) - 1
	for i, cell := range row[:last] {
		text.WriteString(cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+gap))
	}
	return text.String() + row[last]
}

func align(rows [][]string) string {
	var text strings.Builder
	widths := columnWidths(rows)
	for _, row := range rows {
		text.WriteString(alignRow(row, widths) + "\n")
	}
	return text.String()
}
