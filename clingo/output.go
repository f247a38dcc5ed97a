package clingo

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Verdict says whether a program has an answer set.
type Verdict int

// The verdicts. Unknown with no error means that --solve-limit was reached.
const (
	Unknown Verdict = iota
	Satisfiable
	Unsatisfiable
)

// An Outcome is what one call of clingo said.
type Outcome struct {
	Verdict Verdict
	Models  []Model
	// Optimal says that no model costs less than the last.
	Optimal bool
	// Complete says that the search came to its end, so no model was left out.
	Complete bool
	// Steps is how often clingo solved. It is above 1 only for a program that is grounded in steps.
	Steps    int
	Messages []Message
	Stats    Stats
}

// A Model is the shown part of an answer set.
type Model struct {
	Atoms []Term
	// Assignment has the values of clingcon's variables, each as NAME=VALUE.
	Assignment []Term
	// Cost is by falling priority, and empty if nothing is optimised.
	Cost []int
}

// Stats are clingo's own figures, so they hold no start-up and no queueing.
type Stats struct {
	Calls     int
	Rules     int // ground rules
	Conflicts int
	Choices   int
	// Time is all of it; what is not Solving is mostly grounding.
	Time, Solving time.Duration
}

// Add adds the figures of another call.
func (s *Stats) Add(other Stats) {
	s.Calls += other.Calls
	s.Rules += other.Rules
	s.Conflicts += other.Conflicts
	s.Choices += other.Choices
	s.Time += other.Time
	s.Solving += other.Solving
}

// clingo's exit statuses.
const (
	exitUsage         = 1
	exitSatisfiable   = 10
	exitUnsatisfiable = 20
	exitExhausted     = 30
	exitMemory        = 33
	exitError         = 65
)

// An outputReader takes in clingo's text output, line by line. The JSON output
// would be no simpler: 5.4 loses string escapes there, and a script's prints break it.
type outputReader struct {
	keepAll bool
	onModel func(int, Model)

	outcome     Outcome
	banner      banner
	status      string
	interrupted bool
	models      int
	// heading is "Answer" or "Assignment" while the next line holds its terms.
	heading    string
	theoryCost bool
	// figures are the names of those that were read. With --stats=2 each thread repeats them.
	figures []string
}

func (r *outputReader) line(line string) {
	if r.heading != "" {
		r.terms(parseTerms(line))
		return
	}
	o := &r.outcome
	inModel := r.models > 0 && r.status == ""
	name, value, _ := strings.Cut(line, ":")
	name = strings.TrimRight(name, " ")
	switch name {
	case "Answer":
		// A script may print a line that starts with the same word.
		if len(numbers(value)) > 0 {
			r.heading = name
		}
	case "Assignment":
		if inModel {
			r.heading = name
		}
	case "Optimization", "Cost":
		if inModel {
			r.theoryCost = r.theoryCost || name == "Cost"
			r.updateModel(func(model *Model) { model.Cost = append(model.Cost, numbers(value)...) })
		}
	case "SATISFIABLE", "OPTIMUM FOUND":
		r.status, o.Verdict, o.Optimal = name, Satisfiable, name == "OPTIMUM FOUND"
	case "UNSATISFIABLE":
		r.status, o.Verdict = name, Unsatisfiable
	case "UNKNOWN":
		r.status, o.Verdict = name, Unknown
	case "INTERRUPTED":
		r.interrupted = true
	case "Models", "Calls", "Rules", "Conflicts", "Choices", "Time":
		r.figure(name, value)
	default:
		if r.banner.name == "" {
			r.banner = parseBanner(line)
		}
	}
}

func (r *outputReader) terms(terms []Term) {
	heading := r.heading
	r.heading = ""
	if heading == "Assignment" {
		r.updateModel(func(model *Model) { model.Assignment = terms })
		return
	}
	if !r.keepAll {
		r.outcome.Models = nil
	}
	r.models++
	r.outcome.Models = append(r.outcome.Models, Model{})
	r.updateModel(func(model *Model) { model.Atoms = terms })
}

func (r *outputReader) updateModel(change func(*Model)) {
	last := &r.outcome.Models[len(r.outcome.Models)-1]
	change(last)
	if r.onModel != nil {
		r.onModel(r.models, *last)
	}
}

// figure reads a line of the summary that follows the status.
func (r *outputReader) figure(name, value string) {
	if r.status == "" || slices.Contains(r.figures, name) {
		return
	}
	r.figures = append(r.figures, name)
	stats := &r.outcome.Stats
	switch name {
	case "Models":
		r.outcome.Complete = !strings.Contains(value, "+")
	case "Calls":
		r.outcome.Steps = originalCount(value)
	case "Rules":
		stats.Rules = originalCount(value)
	case "Conflicts":
		stats.Conflicts = originalCount(value)
	case "Choices":
		stats.Choices = originalCount(value)
	case "Time":
		if fields := strings.Fields(value); len(fields) >= 3 {
			stats.Calls = 1
			stats.Time, _ = time.ParseDuration(fields[0])
			stats.Solving, _ = time.ParseDuration(fields[2])
		}
	}
}

// agreesWith reports whether the output is a whole answer that fits the exit
// status. clingo run as a Python module exits with 0 whatever it finds.
func (r *outputReader) agreesWith(code int) bool {
	if r.banner.name == "" || r.status == "" || r.interrupted {
		return false
	}
	switch r.outcome.Verdict {
	case Satisfiable:
		codeAgrees := code == 0 || code == exitSatisfiable || code == exitExhausted
		return codeAgrees && len(r.outcome.Models) > 0
	case Unsatisfiable:
		return code == 0 || code == exitUnsatisfiable
	default:
		return code == 0
	}
}

// originalCount reads "12", or the count before clasp's own rewriting in "15 (Original: 12)".
func originalCount(value string) int {
	if _, original, found := strings.Cut(value, "(Original:"); found {
		value = strings.TrimSuffix(original, ")")
	}
	counts := numbers(value)
	if len(counts) == 0 {
		return 0
	}
	return counts[0]
}

func numbers(text string) []int {
	var list []int
	for field := range strings.FieldsSeq(text) {
		if n, err := strconv.Atoi(field); err == nil {
			list = append(list, n)
		}
	}
	return list
}
