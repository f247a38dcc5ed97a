package compare

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"nfa-lsp/encoding/search"
)

// A Comparison is the outcome of [Run]. Its slices are never nil.
type Comparison struct {
	// Complete is false after an interruption; then some rows are missing.
	Complete  bool    `json:"complete"`
	TimeLimit float64 `json:"timeLimit"` // in seconds
	Runs      int     `json:"runs"`
	Aided     bool    `json:"aided"`
	// Resumed counts the runs that came from the store.
	Resumed int      `json:"resumed"`
	Clingo  string   `json:"clingo,omitempty"` // its version
	Samples []string `json:"samples"`
	// Rows are by sample, then by encoding.
	Rows      []Row   `json:"rows"`
	Encodings []Total `json:"encodings"`
	// Notes call out disagreements in size, wrong answers and errors, a sentence each.
	Notes []string `json:"notes"`
}

// A Row is one encoding on one sample.
type Row struct {
	Sample   string `json:"sample"`
	Encoding string `json:"encoding"`
	Figures
	// Times has the time of each run.
	Times []float64 `json:"times"`
	// Solved says that the run came to its end, and that nothing speaks against
	// its answer. "No automaton" is not solved where another encoding has one.
	Solved bool `json:"solved"`
	// Disagrees says that this encoding ruled out a size at which another has a fitting automaton.
	Disagrees bool `json:"disagrees"`
}

// A Total sums up one encoding, over the samples on which all have a row.
type Total struct {
	Name    string `json:"name"`
	Cores   int    `json:"cores"`
	Samples int    `json:"samples"`
	Solved  int    `json:"solved"`
	// Mean is that of the times, in which a row that is not solved counts as the time limit.
	Mean float64 `json:"mean"`
	// P is from the two-sided paired t test of the times against those of the
	// encoding Against. It is nil where the test says nothing.
	Against string   `json:"against,omitempty"`
	P       *float64 `json:"p,omitempty"`
}

// HasFaults reports whether some run failed or gave a wrong automaton.
func (c *Comparison) HasFaults() bool {
	return slices.ContainsFunc(c.Rows, func(row Row) bool { return row.Status.isFault() })
}

func (r *runner) comparison() *Comparison {
	c := &Comparison{
		Complete: r.done == len(r.runs), TimeLimit: r.TimeLimit.Seconds(), Runs: r.Runs, Aided: r.Aided, Resumed: r.resumed,
		Clingo: r.version, Samples: sampleNames(r.samples), Rows: []Row{}, Notes: []string{},
	}
	if !c.Complete {
		c.Notes = append(c.Notes, fmt.Sprintf("Interrupted after %d of %d runs.", r.done, len(r.runs)))
	}
	if r.unsaved != nil {
		c.Notes = append(c.Notes, fmt.Sprintf("The runs could not be kept for resuming: %v.", r.unsaved))
	}
	restricted := map[string]bool{}
	for _, e := range r.configurations {
		restricted[e.Name()] = e.Encoding.Restricted
		c.Encodings = append(c.Encodings, Total{Name: e.Name(), Cores: e.cores(r.jobs)})
	}
	for runs := range slices.Chunk(r.runs, r.Runs*len(r.configurations)) {
		rows := c.rowsOf(runs)
		c.markSolved(rows)
		c.Notes = append(c.Notes, markDisagreements(rows, restricted)...)
		c.Rows = append(c.Rows, rows...)
	}
	c.sumUp()
	return c
}

// sampleNames returns the samples' paths without the folders that they all share.
func sampleNames(samples []search.Task) []string {
	shared, _ := filepath.Split(samples[0].Path)
	for _, task := range samples {
		for !strings.HasPrefix(task.Path, shared) {
			shared, _ = filepath.Split(shared[:len(shared)-1])
		}
	}
	names := make([]string, len(samples))
	for i, task := range samples {
		names[i] = task.Path[len(shared):]
	}
	return names
}

// rowsOf returns the rows for the runs of one sample.
func (c *Comparison) rowsOf(runs []*run) (rows []Row) {
	for configuration, total := range c.Encodings {
		row := Row{Sample: c.Samples[runs[0].sample], Encoding: total.Name}
		var finished []Figures
		for _, t := range runs {
			if t.configuration == configuration && t.figures != nil {
				finished = append(finished, *t.figures)
				row.Times = append(row.Times, t.figures.Time)
			}
		}
		if len(finished) > 0 {
			row.Figures = combine(finished)
			rows = append(rows, row)
		}
	}
	return rows
}

// smallest returns the row with the smallest automaton that fits, or nil.
func smallest(rows []Row) (best *Row) {
	for i, row := range rows {
		fits := row.States > 0 && row.Status != Wrong
		if fits && (best == nil || row.States < best.States) {
			best = &rows[i]
		}
	}
	return best
}

// markSolved marks the rows of one sample that are solved, and charges the others the time limit.
func (c *Comparison) markSolved(rows []Row) {
	hasAutomaton := smallest(rows) != nil
	for i := range rows {
		row := &rows[i]
		missesAutomaton := row.Status == None && hasAutomaton
		row.Solved = row.Status.isAnswer() && !missesAutomaton
		if !row.Solved {
			row.Time = c.TimeLimit
		}
	}
}

// markDisagreements marks the rows of one sample that disagree, and returns the notes on
// them. A restricted encoding needs more states on purpose.
func markDisagreements(rows []Row, restricted map[string]bool) (notes []string) {
	best := smallest(rows)
	for i, row := range rows {
		var finding string
		switch {
		case row.Status.isFault():
			notes = append(notes, fmt.Sprintf("%s, %s: %s.", row.Sample, row.Encoding, row.Message))
		case best == nil || restricted[row.Encoding]:
		case row.Status == None:
			finding = "has no automaton"
		case row.Solved && row.States > best.States:
			finding = "needs " + search.States(row.States)
		case row.LowerBound > best.States:
			finding = "needs at least " + search.States(row.LowerBound)
		}
		if finding != "" {
			rows[i].Disagrees = true
			notes = append(notes, fmt.Sprintf("%s: the sizes disagree: %s %s, but %s fits it with %s.",
				row.Sample, row.Encoding, finding, best.Encoding, search.States(best.States)))
		}
	}
	return notes
}

// bySample returns the rows of each sample that has some.
func (c *Comparison) bySample() (groups [][]Row) {
	for i, row := range c.Rows {
		if i == 0 || row.Sample != c.Rows[i-1].Sample {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], row)
	}
	return groups
}

// wholeSamples returns the rows of each sample on which all encodings have one.
func (c *Comparison) wholeSamples() [][]Row {
	return slices.DeleteFunc(c.bySample(), func(rows []Row) bool { return len(rows) < len(c.Encodings) })
}

// timesOf returns the times of one encoding on whole samples.
func timesOf(whole [][]Row, encoding int) []float64 {
	times := make([]float64, len(whole))
	for i, rows := range whole {
		times[i] = rows[encoding].Time
	}
	return times
}

// sumUp fills in the totals. Each encoding is tested against the first that
// has as many cores, or else against the first of all.
func (c *Comparison) sumUp() {
	whole := c.wholeSamples()
	if len(whole) == 0 {
		return
	}
	for i := range c.Encodings {
		total, times := &c.Encodings[i], timesOf(whole, i)
		for _, rows := range whole {
			if rows[i].Solved {
				total.Solved++
			}
		}
		total.Samples, total.Mean = len(whole), stat.Mean(times, nil)
		if i > 0 {
			peer := max(slices.IndexFunc(c.Encodings[:i], func(t Total) bool { return t.Cores == total.Cores }), 0)
			total.Against, total.P = c.Encodings[peer].Name, pairedTTest(timesOf(whole, peer), times)
		}
	}
}

// pairedTTest returns the two-sided p value, or nil if the differences do not vary.
func pairedTTest(a, b []float64) *float64 {
	differences := make([]float64, len(a))
	for i := range a {
		differences[i] = a[i] - b[i]
	}
	if slices.Min(differences) == slices.Max(differences) {
		return nil
	}
	mean, deviation := stat.MeanStdDev(differences, nil)
	n := float64(len(differences))
	t := mean / stat.StdErr(deviation, n)
	return new(2 * distuv.StudentsT{Sigma: 1, Nu: n - 1}.Survival(math.Abs(t)))
}
