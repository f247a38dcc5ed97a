package solve

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/answers"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/publish"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// The values of [Query.Against] that are no answer's number.
const (
	AgainstLastRun = 0
	AgainstNothing = -1
)

// A Query is the params of nfa/answers.
type Query struct {
	// Answer is the number of the one to show. With 0 it is the first or, if they have costs, the best.
	Answer  int `json:"answer"`
	Against int `json:"against"`
	answers.Selection
}

// A Report is all that a client shows of a program's run.
type Report struct {
	URI     string         `json:"uri"`
	Title   string         `json:"title"`
	Status  answers.Status `json:"status"`
	Summary string         `json:"summary"`
	Message string         `json:"message"`
	Running bool           `json:"running"`
	// Stale says that the answers are not those of the present text.
	Stale       bool `json:"stale"`
	OnSave      bool `json:"onSave"`
	CanFindMore bool `json:"canFindMore"`
	// Answers lists those that can be shown, and Answer is the number of the one in View, or 0.
	Answers []Listed `json:"answers"`
	Answer  int      `json:"answer"`
	// Against names the answer from which the changes count. It is empty if there is none.
	Against string `json:"against"`
	answers.View
	Problems []Explained `json:"problems"`
}

// Listed is an answer in a list.
type Listed struct {
	Number int   `json:"number"`
	Cost   []int `json:"cost"`
}

// Explained is an error, or a part of a conflict with its ground instances.
type Explained struct {
	Location protocol.Location `json:"location"`
	// Place is the file's name and the line.
	Place   string   `json:"place"`
	Message string   `json:"message"`
	Notes   []string `json:"notes"`
}

// displayed returns the run whose answers show. Those of the last run stay until a new one has any.
func (s *session) displayed() *run {
	if s.current.running && s.current.result.Status == answers.Unknown && s.previous != nil {
		return s.previous
	}
	return s.current
}

// numbered returns the answer set with a number, or nil.
func (r *run) numbered(number int) *answers.Set {
	if len(r.sets) == 0 || number < r.sets[0].Number || number > r.result.Count {
		return nil
	}
	return r.sets[number-r.sets[0].Number]
}

// pick returns the answer set with a number, or else the first or the best one. It is nil if there is none.
func (r *run) pick(number int) *answers.Set {
	switch {
	case r.numbered(number) != nil || len(r.sets) == 0:
		return r.numbered(number)
	case len(r.sets[0].Model.Cost) > 0:
		return r.sets[len(r.sets)-1]
	}
	return r.sets[0]
}

// baseline returns the answer set from which changes count, with its name.
func (s *session) baseline(query Query, shown *answers.Set) (*answers.Set, string) {
	r := s.displayed()
	if other := r.numbered(query.Against); other != nil && other != shown {
		return other, fmt.Sprint("answer ", other.Number)
	}
	if query.Against != AgainstLastRun || s.previous == nil || s.previous == r {
		return nil, ""
	}
	if len(shown.Model.Cost) > 0 {
		return s.previous.pick(0), "the last run"
	}
	return s.previous.pick(shown.Number), "the last run"
}

// answers serves nfa/answers. It is null for a file that has not been run.
func (s *solver) answers(r *feature.Request) (any, error) {
	var query Query
	if err := json.Unmarshal(r.Params, &query); err != nil {
		return nil, fmt.Errorf("%w: %w", jsonrpc2.ErrInvalidParams, err)
	}
	var report *Report
	var shown, baseline *answers.Set
	var sources workspace.Sources
	var problems []source.Problem
	_ = s.withSession(r.File.Path, func(session *session) {
		if session.limit == 0 {
			return
		}
		session.chosen = query.Answer
		report, sources, problems = session.report(), session.current.sources, session.current.problems
		shown = session.displayed().pick(query.Answer)
		if shown != nil {
			report.Answer = shown.Number
			baseline, report.Against = session.baseline(query, shown)
		}
	})
	if report == nil {
		return nil, nil
	}
	// The slow parts need no lock, as sets and problems never change.
	report.Stale = report.Stale || r.Stale(sources)
	if shown != nil {
		report.View = shown.View(baseline, query.Selection)
	}
	for _, problem := range problems[:min(len(problems), publish.Limit)] {
		report.Problems = append(report.Problems, explained(r.Map, problem))
	}
	return report, nil
}

func (s *session) report() *Report {
	current, displayed := s.current, s.displayed()
	stoppedAtLimit := !current.running && !current.result.Complete && current.result.Count == s.limit
	optimizes := len(current.result.Cost) > 0
	report := &Report{
		URI: string(mapper.URI(s.main())), Title: title(s.setup),
		Status: current.result.Status, Summary: current.summary(), Message: current.message(),
		Running: current.running, Stale: displayed != current, OnSave: s.onSave,
		CanFindMore: stoppedAtLimit && !optimizes && s.limit < maxAnswers,
		Answers:     []Listed{}, View: answers.View{Groups: []answers.Group{}}, Problems: []Explained{},
	}
	for _, set := range displayed.sets {
		report.Answers = append(report.Answers, Listed{set.Number, append([]int{}, set.Model.Cost...)})
	}
	return report
}

func explained(m mapper.Mapper, problem source.Problem) Explained {
	e := Explained{Location: m.Location(problem.Location), Message: problem.Message, Notes: []string{}}
	e.Place = fmt.Sprintf("%s:%d", filepath.Base(problem.File.Path), problem.Line())
	for _, note := range problem.Related {
		e.Notes = append(e.Notes, note.Message)
	}
	return e
}

// maxMessageAtoms is how many atoms fit in a message.
const maxMessageAtoms = 30

// plainMessage is one message for a client that has no view of the answers.
func (s *session) plainMessage() string {
	text := title(s.setup) + ": " + s.current.summary()
	if message := s.current.message(); message != "" {
		text += " (" + message + ")"
	}
	set := s.current.pick(0)
	if set == nil {
		return text
	}
	text += fmt.Sprintf(". Answer %d:", set.Number)
	atoms := slices.Concat(set.Atoms(), set.Model.Assignment)
	for _, atom := range atoms[:min(len(atoms), maxMessageAtoms)] {
		text += " " + string(atom)
	}
	if len(atoms) > maxMessageAtoms {
		text += fmt.Sprintf(" and %d more", len(atoms)-maxMessageAtoms)
	}
	return text
}

func (s *solver) show(r *feature.Request) (any, error) {
	return nil, s.withSession(r.File.Path, func(session *session) {
		s.notify(session, true)
		if !s.Editor.Can.Answers {
			s.Editor.Show(protocol.MessageTypeInfo, session.plainMessage())
		}
	})
}

// derivations serves nfa/derivations. It reads the present text, so that the places are right after an edit.
func (s *solver) derivations(r *feature.Request) (any, error) {
	var params struct {
		Atom clingo.Term `json:"atom"`
	}
	var paths []string
	notRun := s.withSession(r.File.Path, func(session *session) { paths = session.setup.Paths })
	if err := cmp.Or(json.Unmarshal(r.Params, &params), notRun); err != nil {
		return nil, err
	}
	p, err := loadProgram(r.Snapshot, paths)
	if err != nil {
		return nil, err
	}
	locations := []protocol.Location{}
	for _, place := range answers.Derivations(p, params.Atom) {
		locations = append(locations, r.Map.Location(place))
	}
	return locations, nil
}
