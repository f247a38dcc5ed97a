package compare

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// A Format is a way to write a comparison down.
type Format struct {
	Name string
	// Extension is that of a file in this format, if it has one of its own.
	Extension string
	Render    func(*Comparison) string
}

// Formats lists them all, the usual one first.
var Formats = []Format{
	{"text", "", (*Comparison).Text},
	{"markdown", ".md", (*Comparison).Markdown},
	{"latex", ".tex", (*Comparison).LaTeX},
	{"csv", ".csv", (*Comparison).CSV},
	{"json", ".json", (*Comparison).JSON},
	{"svg", ".svg", (*Comparison).SVG},
	{"paper", "", (*Comparison).PaperTables},
}

// Text returns the rows, the totals and the notes for a terminal.
func (c *Comparison) Text() string { return c.text([]Table{c.RunsTable(), c.TotalsTable()}) }

// PaperTables returns the paper's Tables 1 to 4 and the notes, for a terminal.
func (c *Comparison) PaperTables() string { return c.text(c.paperTables()) }

func (c *Comparison) text(tables []Table) string {
	var lines []string
	for _, t := range withRows(tables) {
		lines = append(lines, t.Title)
		for _, cells := range t.aligned(printable) {
			lines = append(lines, strings.TrimRight(strings.Join(cells, "  "), " "))
		}
		lines = append(lines, "")
	}
	for _, note := range c.Notes {
		lines = append(lines, printable(note))
	}
	return joinLines(lines)
}

// Markdown returns a report: the summary, the totals, the rows and the notes.
func (c *Comparison) Markdown() string {
	lines := []string{markdown(c.Summary()), ""}
	for _, t := range withRows([]Table{c.TotalsTable(), c.RunsTable()}) {
		lines = append(lines, "## "+t.Title, "")
		for i, cells := range t.aligned(markdown) {
			lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
			if i == 0 {
				lines = append(lines, strings.Repeat("| --- ", t.textColumns)+strings.Repeat("| ---: ", len(cells)-t.textColumns)+"|")
			}
		}
		lines = append(lines, "")
	}
	for _, note := range c.Notes {
		lines = append(lines, "- "+markdown(note))
	}
	return joinLines(lines)
}

func joinLines(lines []string) string {
	return strings.TrimSuffix(strings.Join(lines, "\n"), "\n") + "\n"
}

// aligned returns the header and the rows, escaped and padded to the width of their column.
func (t Table) aligned(escape func(string) string) [][]string {
	plain := append([][]string{t.Columns}, t.Rows...)
	rows := make([][]string, len(plain))
	for column := range t.Columns {
		width := 0
		for i, cells := range plain {
			rows[i] = append(rows[i], escape(cells[column]))
			width = max(width, uniseg.StringWidth(rows[i][column]))
		}
		for _, cells := range rows {
			if padding := strings.Repeat(" ", width-uniseg.StringWidth(cells[column])); column < t.textColumns {
				cells[column] += padding
			} else {
				cells[column] = padding + cells[column]
			}
		}
	}
	return rows
}

// printable keeps a name from breaking a line or steering a terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
}

func markdown(text string) string {
	var escaped strings.Builder
	for _, c := range printable(text) {
		if strings.ContainsRune("\\`*_[]<>|&~$#", c) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(c)
	}
	return escaped.String()
}

// CSV returns the rows, with the names that JSON has for their fields.
func (c *Comparison) CSV() string {
	records := [][]string{strings.Fields(
		"sample encoding verdict states transitions lowerBound reached calls rules conflicts grounding solving time runs disagrees message solved cost optimal")}
	for _, r := range c.Rows {
		record := []string{spreadsheetText(r.Sample), spreadsheetText(r.Encoding), string(r.Status)}
		for _, n := range []int{r.States, r.Transitions, r.LowerBound, r.Reached, r.Calls, r.Rules, r.Conflicts} {
			record = append(record, strconv.Itoa(n))
		}
		records = append(records, append(record,
			fmt.Sprintf("%.6f", r.Grounding), fmt.Sprintf("%.6f", r.Solving), fmt.Sprintf("%.6f", r.Time),
			strconv.Itoa(len(r.Times)), strconv.FormatBool(r.Disagrees), spreadsheetText(r.Message),
			strconv.FormatBool(r.Solved), r.costLevels(), strconv.FormatBool(r.Optimal)))
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(records) // A builder takes everything.
	return text.String()
}

// spreadsheetText puts an apostrophe before text that a spreadsheet could take
// for a formula, a number or a date: all that does not start with a letter.
func spreadsheetText(text string) string {
	text = printable(text)
	if text == "" || strings.IndexFunc(text, unicode.IsLetter) == 0 {
		return text
	}
	return "'" + text
}

// JSON returns the whole comparison.
func (c *Comparison) JSON() string {
	data, _ := json.MarshalIndent(c, "", "  ") // Its numbers are all finite.
	return string(data) + "\n"
}
