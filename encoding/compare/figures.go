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

// A Verdict says how a run ended.
type Verdict string

// The verdicts. The first four are the statuses of a search that came to its end.
const (
	Minimal             = Verdict(search.Minimal)
	Consistent          = Verdict(search.Consistent)
	None                = Verdict(search.None)
	Wrong               = Verdict(search.Wrong)
	TimedOut    Verdict = "timeout"
	OutOfMemory Verdict = "memory"
	Failed      Verdict = "error"
)

// isAnswer reports whether the run came to its end with an answer that, taken alone, is not known to be wrong.
func (v Verdict) isAnswer() bool { return v == Minimal || v == Consistent || v == None }

// Figures are what a run found and took. Times are in seconds.
type Figures struct {
	Verdict Verdict `json:"verdict"`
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
		Verdict: Verdict(result.Status), LowerBound: result.LowerBound, OnlyForEncoding: result.OnlyForEncoding, Reached: result.Size,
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
		f.Verdict = TimedOut
	case errors.Is(result.Err, clingo.ErrMemoryLimit):
		f.Verdict = OutOfMemory
	case result.Err != nil:
		f.Verdict = Failed
		if i := slices.IndexFunc(result.Problems, func(p source.Problem) bool { return p.Severity == source.Error }); i >= 0 {
			f.Message = result.Problems[i].String()
		}
	}
	if !f.Verdict.isAnswer() {
		f.Time = limit.Seconds()
	}
	return f
}

// combine returns the medians of repeated runs, with the verdict and the
// automaton of the middle one. No median hides a wrong answer or an error.
func combine(runs []Figures) Figures {
	if i := slices.IndexFunc(runs, func(f Figures) bool { return f.Verdict == Wrong || f.Verdict == Failed }); i >= 0 {
		return runs[i]
	}
	f := slices.SortedStableFunc(slices.Values(runs), func(a, b Figures) int { return cmp.Compare(a.Time, b.Time) })[len(runs)/2]
	if !f.Verdict.isAnswer() {
		return f
	}
	f.Time = median(runs, func(f Figures) float64 { return f.Time })
	// The figures of a run that was stopped are cut short.
	runs = slices.DeleteFunc(slices.Clone(runs), func(f Figures) bool { return !f.Verdict.isAnswer() })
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
