package compare

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/search"
	"nfa-lsp/source"
)

// A Status says how a run ended. The tables, CSV and JSON show it as "verdict".
type Status string

// The statuses. The first four are those of a search that came to its end.
const (
	Minimal            = Status(search.Minimal)
	Consistent         = Status(search.Consistent)
	None               = Status(search.None)
	Wrong              = Status(search.Wrong)
	TimedOut    Status = "timeout"
	OutOfMemory Status = "memory"
	Failed      Status = "error"
)

// isAnswer reports whether the run came to its end with an answer that, taken alone, is not known to be wrong.
func (s Status) isAnswer() bool { return s == Minimal || s == Consistent || s == None }

// isFault reports whether the run gave a wrong automaton or an error.
func (s Status) isFault() bool { return s == Wrong || s == Failed }

// Figures are what a run found and took. Times are in seconds.
type Figures struct {
	Status Status `json:"verdict"`
	// States and Transitions are 0 with no automaton. A run that was stopped may have one.
	States      int `json:"states"`
	Transitions int `json:"transitions"`
	LowerBound  int `json:"lowerBound"`
	// OnlyForEncoding says that LowerBound holds only among the encoding's answers.
	OnlyForEncoding bool `json:"onlyForEncoding,omitempty"`
	// Reached is the size that was being tried when the run ended.
	Reached int `json:"reached"`
	// Cost is nil unless the encoding optimises. Optimal says that none is lower.
	Cost    []int `json:"cost,omitempty"`
	Optimal bool  `json:"optimal,omitempty"`

	// These are clingo's own, summed over the calls.
	Calls     int     `json:"calls"`
	Rules     int     `json:"rules"`
	Conflicts int     `json:"conflicts"`
	Grounding float64 `json:"grounding"`
	Solving   float64 `json:"solving"`

	// Time is Grounding, Solving and our own work between the calls. A run
	// that is not solved is charged the time limit.
	Time    float64 `json:"time"`
	Message string  `json:"message,omitempty"`
}

func figuresOf(result search.Result, took, limit time.Duration) *Figures {
	stats := result.Stats
	f := &Figures{
		Status: Status(result.Status), LowerBound: result.LowerBound, OnlyForEncoding: result.OnlyForEncoding, Reached: result.Size,
		Cost: result.Cost, Optimal: result.Cost != nil && result.Optimal,
		Calls: stats.Calls, Rules: stats.Rules, Conflicts: stats.Conflicts,
		Grounding: max(stats.Time-stats.Solving, 0).Seconds(), Solving: stats.Solving.Seconds(),
		Time: took.Seconds(), Message: result.Message,
	}
	if a := result.Automaton; a != nil {
		f.States, f.Transitions = a.States, len(a.Transitions)
	}
	switch {
	case errors.Is(result.Err, clingo.ErrTimeLimit):
		f.Status = TimedOut
	case errors.Is(result.Err, clingo.ErrMemoryLimit):
		f.Status = OutOfMemory
	case result.Err != nil:
		f.Status = Failed
		if problem, found := source.FirstError(result.Problems); found {
			f.Message = problem.String()
		}
	}
	if !f.Status.isAnswer() {
		f.Time = limit.Seconds()
	}
	return f
}

// combine returns the medians of repeated runs, with the status and the
// automaton of the middle one. No median hides a wrong answer or an error.
func combine(runs []Figures) Figures {
	if i := slices.IndexFunc(runs, func(f Figures) bool { return f.Status.isFault() }); i >= 0 {
		return runs[i]
	}
	f := slices.SortedStableFunc(slices.Values(runs), func(a, b Figures) int { return cmp.Compare(a.Time, b.Time) })[len(runs)/2]
	if !f.Status.isAnswer() {
		return f
	}
	f.Time = median(runs, func(f Figures) float64 { return f.Time })
	// The figures of a run that was stopped are cut short.
	runs = slices.DeleteFunc(slices.Clone(runs), func(f Figures) bool { return !f.Status.isAnswer() })
	f.Calls = median(runs, func(f Figures) int { return f.Calls })
	f.Rules = median(runs, func(f Figures) int { return f.Rules })
	f.Conflicts = median(runs, func(f Figures) int { return f.Conflicts })
	f.Grounding = median(runs, func(f Figures) float64 { return f.Grounding })
	f.Solving = median(runs, func(f Figures) float64 { return f.Solving })
	return f
}

func median[N int | float64](runs []Figures, figure func(Figures) N) N {
	values := make([]N, len(runs))
	for i, run := range runs {
		values[i] = figure(run)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
