package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// A Reason is a set of words that no automaton of a size fits.
type Reason struct {
	Message string `json:"message"`
	// States is the size that is too small. It is 0, and there are no words, if no words are to blame.
	States int          `json:"states"`
	Words  []NeededWord `json:"words"`
	// Constraints are those that the words need beside them.
	Constraints []NeededConstraint `json:"constraints,omitempty"`
	// Minimal says that without any one of the words and constraints, the others fit.
	Minimal bool `json:"minimal"`

	scope string
}

// A NeededWord is a word that is part of a reason.
type NeededWord struct {
	Word     nfa.Word        `json:"word"`
	Positive bool            `json:"positive"`
	Line     int             `json:"line"` // from 1
	At       source.Location `json:"-"`
}

// A NeededConstraint is a constraint that is part of a reason.
type NeededConstraint struct {
	Text string          `json:"text"`
	Line int             `json:"line"` // from 1, or 0 for a flag
	At   source.Location `json:"-"`
}

// Why finds words that rule out the largest size known to be too small: the
// last one allowed if there is no automaton, else the one below the lower
// bound. At the time limit it returns the smallest set so far.
func (s Subject) Why(ctx context.Context, document *sample.Document) (Reason, error) {
	ctx, cancel := clingo.WithTimeLimit(ctx, s.Options.TimeLimit)
	defer cancel()
	q := s.inquire(s.Result.LowerBound - 1)
	if s.Result.Status == search.None {
		q.states = cmp.Or(s.Task.Sizes.Max, q.states)
	}
	switch {
	case q.states == 0 && s.Result.Status == search.Minimal:
		return Reason{Message: "No automaton has fewer states than one.", Words: []NeededWord{}}, nil
	case q.states == 0:
		return Reason{}, fmt.Errorf("no size has been ruled out: %s", cmp.Or(s.Result.Message, s.Result.Summary()))
	}
	words, err := q.refutingExamples(ctx)
	if err != nil {
		return Reason{}, fmt.Errorf("found no words to blame: %w", err)
	}
	if words == nil {
		return noneToBlame("An automaton with %s fits them all, but the encoding %s rules it out.", q), nil
	}
	words, err = q.dropConstraints(ctx, words)
	if err == nil {
		words, err = q.shrink(ctx, words)
	}
	if len(words) == 0 && q.Task.Constraints == nil {
		return noneToBlame("Even without words, no automaton with %s is allowed by the encoding %s.", q), nil
	}
	r := Reason{States: q.states, Words: []NeededWord{}, Minimal: err == nil, scope: q.scope()}
	for _, c := range q.Task.Constraints.All() {
		needed := NeededConstraint{Text: c.String(), At: document.LocateConstraint(c)}
		if c.Directive > 0 {
			needed.Line = needed.At.Line()
		}
		r.Constraints = append(r.Constraints, needed)
	}
	for _, entry := range document.Find(words) {
		at := document.Locate(entry.Span())
		r.Words = append(r.Words, NeededWord{entry.Word, entry.Label == sample.Positive, at.Line(), at})
	}
	r.Message = fmt.Sprintf("No automaton %s fits %s.", r.scope, r.subject())
	if err != nil {
		r.Message += " Fewer may be enough, but " + cause(err) + "."
	} else if len(words)+len(r.Constraints) > 1 {
		r.Message += " Without any one of them, the others fit."
	}
	return r, nil
}

// maxUnaskedWords is the most words that are shown unasked, unless each of them is needed.
const maxUnaskedWords = 30

// Unasked returns the reason for a user who has not asked for one. It leaves out a long
// list of words that could not be shrunk, as at the time limit, since few of those may matter.
func (r Reason) Unasked() Reason {
	if r.Minimal || len(r.Words) <= maxUnaskedWords {
		return r
	}
	message := fmt.Sprintf("No automaton %s fits. No small set of words was found that shows it.", r.scope)
	return Reason{Message: message, States: r.States, Words: []NeededWord{}, scope: r.scope}
}

func noneToBlame(format string, q *inquiry) Reason {
	return Reason{Message: "No words are to blame. " + fmt.Sprintf(format, search.States(q.states), q.Task.Encoding.Name), Words: []NeededWord{}}
}

// subject names what does not fit, as in "these 3 words and @never aa".
func (r Reason) subject() string {
	var parts []string
	if len(r.Words) > 0 {
		parts = append(parts, english.PluralWord(len(r.Words), "this word", fmt.Sprintf("these %d words", len(r.Words))))
	}
	for _, c := range r.Constraints {
		parts = append(parts, "`"+c.Text+"`")
	}
	return english.WordSeries(parts, "and")
}

// refutingExamples returns examples that rule out the size, or nil if the sample does not.
func (q *inquiry) refutingExamples(ctx context.Context) ([]nfa.Example, error) {
	bound, own := q.Result.LowerBound, q.encoding.Properties
	proofApplies := bound == q.states+1 || bound > q.states && own.MonotoneInSize
	switch {
	case bound > q.states && !q.Result.OnlyForEncoding:
		q.askAboutAllNFAs()
		proofApplies = true
	case !own.MonotoneInWords:
		// With fewer words such an encoding may have fewer answers, so only the words themselves can be asked about.
		q.askAboutAllNFAs()
		q.given = nil
	}
	if proofApplies && len(q.given) > 0 {
		return q.given, nil
	}
	fit, err := q.fit(ctx, q.Task.Sample, "")
	if err != nil || fit.Automaton != nil {
		return nil, err
	}
	return fit.Given, nil
}

// dropConstraints leaves only the constraints without which the sample fits, and returns examples that then rule out the size.
func (q *inquiry) dropConstraints(ctx context.Context, examples []nfa.Example) ([]nfa.Example, error) {
	for _, c := range q.Task.Constraints.All() {
		without := *q
		without.Task.Constraints, without.violations = q.Task.Constraints.Without(c), nil
		fit, err := without.fit(ctx, q.Task.Sample, "")
		if err != nil {
			return examples, err
		}
		if fit.Automaton == nil {
			*q, examples = without, fit.Given
		}
	}
	return examples, nil
}

// shrink drops examples, the longest first, while the others still rule out
// the size. It drops many at a time for as long as that works.
func (q *inquiry) shrink(ctx context.Context, examples []nfa.Example) ([]nfa.Example, error) {
	var needed []nfa.Example
	// Short words make the better reason, so some are offered even if the proof did without them.
	const shortWords = 16
	all := q.Task.Sample.Examples
	open := q.Task.Sample.With(slices.Concat(examples, all[:min(len(all), shortWords)])).Examples
	for step := (len(open) + 1) / 2; len(open) > 0; {
		step = max(1, min(step, len(open)))
		rest := q.Task.Sample.With(slices.Concat(needed, open[:len(open)-step]))
		q.given = rest.Examples
		fit, err := q.fit(ctx, rest, "")
		if err != nil {
			return slices.Concat(needed, open), err
		}
		if fit.Automaton == nil {
			open, step = open[:len(open)-step], 2*step
			continue
		}
		if step == 1 {
			needed, open = append(needed, open[len(open)-1]), open[:len(open)-1]
		}
		step /= 2
		// An automaton that is just one word short of fitting shows that word to be needed.
		for _, example := range q.neededExamples(ctx, fit.Automaton, q.Task.Sample.With(slices.Concat(needed, open))) {
			if i := slices.Index(open, example); i >= 0 {
				needed, open = append(needed, example), slices.Delete(open, i, i+1)
			}
		}
	}
	return needed, nil
}

// neededExamples returns examples such that, without any one of them, some automaton fits
// the sample. It needs no solver: it walks from one such automaton to its neighbours.
func (q *inquiry) neededExamples(ctx context.Context, start *nfa.Automaton, s nfa.Sample) []nfa.Example {
	var missed []nfa.Example
	for queue := []*nfa.Automaton{start}; len(queue) > 0; queue = queue[1:] {
		for a := range q.neighbours(ctx, queue[0]) {
			wrong := a.FirstMisclassified(s, q.Task.Errors+2)
			isNew := slices.ContainsFunc(wrong, func(e nfa.Example) bool { return !slices.Contains(missed, e) })
			if len(wrong) == q.Task.Errors+1 && isNew && q.obeysConstraints(ctx, a) {
				missed, queue = append(missed, wrong...), append(queue, a)
			}
		}
	}
	return missed
}

// Problems returns a mark for each word and each directive, linked to the others.
func (r Reason) Problems(severity source.Severity, code string) []source.Problem {
	const maxLinks = 100
	var places []source.Location
	for _, word := range r.Words {
		places = append(places, word.At)
	}
	for _, c := range r.Constraints {
		places = append(places, c.At)
	}
	problems := make([]source.Problem, len(places))
	for i, at := range places {
		subject := "word"
		if i >= len(r.Words) {
			subject = "constraint"
		}
		problems[i] = source.Problem{Location: at, Severity: severity, Code: code, Message: "no automaton " + r.scope + " fits this " + subject}
		if len(places) > 1 {
			problems[i].Message += " together with " + english.Plural(len(places)-1, "other", "")
		}
		if !r.Minimal {
			problems[i].Message += " (fewer may be enough)"
		}
		for j, other := range places[:min(len(places), maxLinks)] {
			if j != i {
				problems[i].Related = append(problems[i].Related, source.Note{Location: other, Message: other.Text()})
			}
		}
	}
	return problems
}
