package clingo

import (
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
	Optimal  bool
	Messages []Message
	Stats    Stats
}

// A Model is the shown part of an answer set.
type Model struct {
	Atoms []Term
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
	keepAll     bool
	outcome     Outcome
	version     string
	status      string
	interrupted bool
	inAnswer    bool
}

func (r *outputReader) line(line string) {
	o := &r.outcome
	if r.inAnswer {
		r.inAnswer = false
		if !r.keepAll {
			o.Models = nil
		}
		o.Models = append(o.Models, Model{Atoms: parseTerms(line)})
		return
	}
	name, value, _ := strings.Cut(line, ":")
	switch name = strings.TrimRight(name, " "); name {
	case "Answer":
		r.inAnswer = true
	case "SATISFIABLE", "OPTIMUM FOUND":
		r.status, o.Verdict, o.Optimal = name, Satisfiable, name == "OPTIMUM FOUND"
	case "UNSATISFIABLE":
		r.status, o.Verdict = name, Unsatisfiable
	case "UNKNOWN":
		r.status, o.Verdict = name, Unknown
	case "INTERRUPTED":
		r.interrupted = true
	case "Optimization":
		if len(o.Models) > 0 && r.status == "" {
			o.Models[len(o.Models)-1].Cost = numbers(value)
		}
	case "Rules":
		o.Stats.Rules = originalCount(value)
	case "Conflicts":
		o.Stats.Conflicts = originalCount(value)
	case "Choices":
		o.Stats.Choices = originalCount(value)
	case "Time":
		if fields := strings.Fields(value); len(fields) >= 3 {
			o.Stats.Calls = 1
			o.Stats.Time, _ = time.ParseDuration(fields[0])
			o.Stats.Solving, _ = time.ParseDuration(fields[2])
		}
	default:
		if r.version == "" {
			r.version = versionIn(line)
		}
	}
}

// agreesWith reports whether the output is a whole answer that fits the exit
// status. clingo run as a Python module exits with 0 whatever it finds.
func (r *outputReader) agreesWith(code int) bool {
	if r.version == "" || r.status == "" || r.interrupted {
		return false
	}
	switch r.outcome.Verdict {
	case Satisfiable:
		return len(r.outcome.Models) > 0 && (code == 0 || code == exitSatisfiable || code == exitExhausted)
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
	return append(numbers(value), 0)[0]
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
