package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// A Table is figures as people read them. The first columns are text, and the rest figures.
type Table struct {
	Title   string     `json:"title"`
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`

	textColumns int
}

func newTable(title string, textColumns int, columns ...string) Table {
	return Table{Title: title, Columns: columns, Rows: [][]string{}, textColumns: textColumns}
}

func (t *Table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

// withRows leaves out the tables that would be a bare header.
func withRows(tables []Table) []Table {
	return slices.DeleteFunc(tables, func(t Table) bool { return len(t.Rows) == 0 })
}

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
	case r.Status == TimedOut || r.Status == OutOfMemory:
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

// costLevels spells the cost at each priority, the highest first.
func (r Row) costLevels() string { return strings.Trim(fmt.Sprint(r.Cost), "[]") }

// cost spells the cost, as a bound if a lower one is not ruled out.
func (r Row) cost() string {
	switch {
	case len(r.Cost) == 0:
		return noFigure
	case r.Optimal:
		return r.costLevels()
	}
	return "<=" + r.costLevels()
}

// time spells the time, or why there is none.
func (r Row) time() string {
	if r.Solved {
		return seconds(r.Time)
	}
	return string(r.Status)
}

func (c *Comparison) hasCosts() bool {
	return slices.ContainsFunc(c.Rows, func(r Row) bool { return len(r.Cost) > 0 })
}

func (c *Comparison) conditions() string {
	text := fmt.Sprintf("in seconds, with a limit of %g", c.TimeLimit)
	if c.Runs > 1 {
		text += fmt.Sprintf("; medians of %d runs", c.Runs)
	}
	if c.Aided {
		return text + "; aided"
	}
	return text + "; unaided"
}

// verdict spells a row's verdict. It says "minimal" only if some run has ruled out all smaller NFAs.
func (c *Comparison) verdict(r Row) string {
	provesIt := func(other Row) bool {
		return other.Sample == r.Sample && !other.OnlyForEncoding && other.LowerBound >= r.States
	}
	if r.Status == Minimal && r.OnlyForEncoding && !slices.ContainsFunc(c.Rows, provesIt) {
		return "its fewest"
	}
	return string(r.Status)
}

// RunsTable returns every row. It has a column of costs if some encoding optimises.
func (c *Comparison) RunsTable() Table {
	t := newTable("Runs (times "+c.conditions()+")", 3,
		"sample", "encoding", "verdict", "states", "time", "cost", "transitions", "ground rules", "conflicts", "grounding", "solving")
	for _, r := range c.Rows {
		verdict, time, work := c.verdict(r), noFigure, slices.Repeat([]string{noFigure}, 4)
		if r.Solved {
			time = seconds(r.Time)
		}
		if r.Status.isAnswer() {
			work = []string{count(r.Rules), humanize.Comma(int64(r.Conflicts)), seconds(r.Grounding), seconds(r.Solving)}
		} else if r.Status != Wrong && r.Reached > 0 {
			verdict += " at size " + strconv.Itoa(r.Reached)
		}
		t.add(append([]string{r.Sample, r.Encoding, verdict, r.states(), time, r.cost(), r.transitions()}, work...)...)
	}
	if !c.hasCosts() {
		t.removeColumn("cost")
	}
	return t
}

func (t *Table) removeColumn(name string) {
	column := slices.Index(t.Columns, name)
	t.Columns = slices.Delete(t.Columns, column, column+1)
	for i, cells := range t.Rows {
		t.Rows[i] = slices.Delete(cells, column, column+1)
	}
}

// TotalsTable returns a row for each encoding.
func (c *Comparison) TotalsTable() Table {
	t := newTable("Totals (what is not solved counts as the limit)", 1, "encoding", "cores", "solved", "mean time", "paired t test against", "p")
	for _, total := range c.Encodings {
		t.add(total.Name, strconv.Itoa(total.Cores), fmt.Sprintf("%d of %d", total.Solved, total.Samples), total.mean(), total.Against, total.p())
	}
	return t
}

// paperTables returns the comparison in the shape of the paper's Tables 1 to 4.
func (c *Comparison) paperTables() []Table {
	tests := newTable("Table 3. The two-sided paired t test on the times", 1, "pair", "p")
	for _, t := range c.Encodings {
		if t.Against != "" {
			tests.add(t.Against+" vs. "+t.Name, t.p())
		}
	}
	return []Table{
		c.sizeGrid("Table 1. States / transitions of the automata found"),
		c.timeGrid("Table 2. Times " + c.conditions()),
		tests,
		c.reachedGrid("Table 4. Sizes reached; a star marks a time-out at the smallest size found"),
	}
}

func (c *Comparison) sizeGrid(title string) Table {
	return c.grid(title, c.bySample(), func(r Row, _ []Row) string {
		if r.States == 0 || !r.Solved {
			return string(r.Status)
		}
		return r.states() + " / " + r.transitions()
	})
}

func (c *Comparison) timeGrid(title string) Table {
	t := c.grid(title, c.bySample(), func(r Row, _ []Row) string { return r.time() })
	if len(t.Rows) == 0 {
		return t
	}
	means := []string{"mean"}
	for _, total := range c.Encodings {
		means = append(means, total.mean())
	}
	t.add(means...)
	return t
}

// reachedGrid has the samples on which some run timed out.
func (c *Comparison) reachedGrid(title string) Table {
	samples := slices.DeleteFunc(c.bySample(), func(rows []Row) bool {
		return !slices.ContainsFunc(rows, func(r Row) bool { return r.Status == TimedOut })
	})
	return c.grid(title, samples, func(r Row, all []Row) string {
		switch best := smallest(all); {
		case r.Status == None:
			return string(None)
		case r.Solved:
			return count(r.States)
		case r.Status == TimedOut && best != nil && best.States == r.Reached:
			return count(r.Reached) + " *"
		}
		return count(r.Reached)
	})
}

// grid returns a table with a line for each sample and a column for each encoding.
func (c *Comparison) grid(title string, samples [][]Row, cell func(r Row, all []Row) string) Table {
	header := []string{"sample"}
	for _, total := range c.Encodings {
		header = append(header, total.Name)
	}
	t := newTable(title, 1, header...)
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
