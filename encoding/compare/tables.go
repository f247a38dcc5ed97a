package compare

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"
)

// A table has its header as its first row. The first columns are text, and the rest figures.
type table struct {
	title       string
	textColumns int
	rows        [][]string
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

const noFigure = "-"

func seconds(s float64) string { return strconv.FormatFloat(s, 'f', 3, 64) }

// count spells a figure for which 0 means that there is none.
func count(n int) string {
	if n == 0 {
		return noFigure
	}
	return humanize.Comma(int64(n))
}

func (t Total) mean() string {
	if t.Samples == 0 {
		return noFigure
	}
	return seconds(t.Mean)
}

func (t Total) p() string {
	if t.P == nil {
		return noFigure
	}
	return strconv.FormatFloat(*t.P, 'g', 3, 64)
}

// states spells the size, or for a run that was stopped what is known of it.
func (r Row) states() string {
	switch {
	case r.Verdict == TimedOut || r.Verdict == OutOfMemory:
		if r.States > 0 {
			return fmt.Sprintf("%d..%d", r.LowerBound, r.States)
		}
		return ">=" + strconv.Itoa(r.LowerBound)
	case r.Disagrees:
		return "(!) " + count(r.States)
	}
	return count(r.States)
}

func (r Row) transitions() string {
	if r.States == 0 {
		return noFigure
	}
	return humanize.Comma(int64(r.Transitions))
}

// time spells the time, or why there is none.
func (r Row) time() string {
	if r.Verdict.Solved() {
		return seconds(r.Time)
	}
	return string(r.Verdict)
}

func (c *Comparison) conditions() string {
	text := fmt.Sprintf("in seconds, with a limit of %g", c.TimeLimit)
	if c.Runs > 1 {
		text += fmt.Sprintf("; medians of %d runs", c.Runs)
	}
	return text
}

// tables returns every row, and then the totals.
func (c *Comparison) tables() []table {
	rows := table{title: "Runs (times " + c.conditions() + ")", textColumns: 3}
	rows.add("sample", "encoding", "verdict", "states", "transitions", "ground rules", "conflicts", "grounding", "solving", "time")
	for _, r := range c.Rows {
		verdict, work := string(r.Verdict), slices.Repeat([]string{noFigure}, 5)
		if r.Verdict.Solved() {
			work = []string{count(r.Rules), humanize.Comma(int64(r.Conflicts)), seconds(r.Grounding), seconds(r.Solving), seconds(r.Time)}
		} else if r.Verdict != Wrong && r.Reached > 0 {
			verdict += " at size " + strconv.Itoa(r.Reached)
		}
		rows.add(append([]string{r.Sample, r.Encoding, verdict, r.states(), r.transitions()}, work...)...)
	}
	totals := table{title: "Totals (what is not solved counts as the limit)", textColumns: 1}
	totals.add("encoding", "cores", "solved", "mean time", "paired t test against", "p")
	for _, t := range c.Encodings {
		totals.add(t.Name, strconv.Itoa(t.Cores), fmt.Sprintf("%d of %d", t.Solved, t.Samples), t.mean(), t.Against, t.p())
	}
	return []table{rows, totals}
}

// Table returns the rows as people read them, the header first.
func (c *Comparison) Table() (title string, rows [][]string) {
	t := c.tables()[0]
	return t.title, t.rows
}

// paperTables returns the comparison in the shape of the paper's Tables 1 to 4.
func (c *Comparison) paperTables() []table {
	samples := c.bySample()
	sizes := c.grid("Table 1. States / transitions of the automata found", samples, func(r Row, _ []Row) string {
		if r.States == 0 || !r.Verdict.Solved() {
			return noFigure
		}
		return r.states() + " / " + r.transitions()
	})

	times := c.grid("Table 2. Times "+c.conditions(), samples, func(r Row, _ []Row) string { return r.time() })
	means := []string{"mean"}
	for _, t := range c.Encodings {
		means = append(means, t.mean())
	}
	times.add(means...)

	tests := table{title: "Table 3. The two-sided paired t test on the times", textColumns: 1}
	tests.add("pair", "p")
	for _, t := range c.Encodings {
		if t.Against != "" {
			tests.add(t.Against+" vs. "+t.Name, t.p())
		}
	}

	samples = slices.DeleteFunc(samples, func(rows []Row) bool {
		return !slices.ContainsFunc(rows, func(r Row) bool { return r.Verdict == TimedOut })
	})
	reached := c.grid("Table 4. Sizes reached; a star marks a time-out at the smallest size found", samples, func(r Row, all []Row) string {
		if r.Verdict.Solved() {
			return count(r.States)
		}
		if best := smallest(all); r.Verdict == TimedOut && best != nil && best.States == r.Reached {
			return count(r.Reached) + " *"
		}
		return count(r.Reached)
	})
	return []table{sizes, times, tests, reached}
}

// grid returns a table with a line for each sample and a column for each encoding.
func (c *Comparison) grid(title string, samples [][]Row, cell func(r Row, all []Row) string) table {
	header := []string{"sample"}
	for _, total := range c.Encodings {
		header = append(header, total.Name)
	}
	t := table{title: title, textColumns: 1, rows: [][]string{header}}
	for _, rows := range samples {
		cells := make([]string, len(header))
		cells[0] = rows[0].Sample
		for _, r := range rows {
			cells[1+slices.Index(header[1:], r.Encoding)] = cell(r, rows)
		}
		t.add(cells...)
	}
	return t
}
