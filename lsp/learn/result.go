package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// maxCountedInRun is the largest number of words for which [Result.Uses] is set while a run is under
// way.
const maxCountedInRun = 5000

// A Result is what is known of a sample, and the texts that it holds for. It is immutable.
type Result struct {
	search.Result
	// Task has a nil Encoding if that could not be read.
	Task     search.Task
	Document *sample.Document
	Version  int32
	// Running says that a run is under way or queued. Until that run has an
	// automaton, all else may still be the previous result's.
	Running bool
	// Language describes the automaton's language in Markdown. It is nil without an automaton.
	Language func() string

	// Uses counts how often the positive words take each transition. It may be nil during a run.
	Uses func() []int

	progress        string
	encodingSources workspace.Sources
	// hasErrors says that errors in the sample prevent a run.
	hasErrors bool
	// blocked is the later result, if errors have kept that one from having an automaton of its own.
	blocked *Result
}

// Stale reports whether the result no longer holds for the texts. Edits of only comments, blank lines
// and queries do not make it stale.
func (r *Result) Stale(snapshot *workspace.Snapshot) bool {
	return workspace.Cached(snapshot, staleKey{r.Document, r.Task.Encoding}, func() bool {
		if !r.textsChanged(snapshot) {
			return false
		}
		file, err := snapshot.Read(r.Task.Path)
		return err != nil || r.hasErrors || r.EncodingStale(snapshot) || !snapshot.Sample(file).AsksTheSame(r.Document)
	})
}

type staleKey struct {
	document *sample.Document
	encoding *encoding.Encoding
}

// textsChanged reports whether the sample or its encoding has changed in any way.
func (r *Result) textsChanged(snapshot *workspace.Snapshot) bool {
	return snapshot.Stale(workspace.Sources{r.Task.Path: r.Document.File}) || r.EncodingStale(snapshot)
}

// isBlocked reports whether errors in the sample or its encoding have prevented a run.
func (r *Result) isBlocked() bool { return r.hasErrors || errors.Is(r.Err, encoding.ErrFaulty) }

// BlockedResult returns the result of the run that errors in the present texts have prevented, or nil.
// That is r itself, unless r is an earlier result that stays on screen for its automaton.
func (r *Result) BlockedResult(snapshot *workspace.Snapshot) *Result {
	blocked := cmp.Or(r.blocked, r)
	if r.Running || !blocked.isBlocked() || blocked.Stale(snapshot) {
		return nil
	}
	return blocked
}

// EncodingStale reports whether the encoding has changed since.
func (r *Result) EncodingStale(snapshot *workspace.Snapshot) bool {
	return snapshot.Stale(r.encodingSources)
}

// prepare reads a sample and its encoding, and returns the result with which a run starts. Its Err is
// set if they have errors that prevent a run.
func prepare(snapshot *workspace.Snapshot, file *source.File) *Result {
	r := &Result{Document: snapshot.Sample(file), encodingSources: workspace.Sources{}}
	r.Version, _ = snapshot.Version(file.Path)
	record := func(path string) (*source.File, error) {
		read, err := snapshot.Newest(path)
		r.encodingSources[path] = read
		return read, err
	}
	r.Task, r.Problems = search.NewTask(r.Document, nil, program.In(snapshot.WorkingDirectory(file.Path), record))
	r.Status, r.LowerBound, r.Alphabet, r.Symbols = search.Unknown, 1, r.Task.Sample.Alphabet, r.Task.Symbols
	r.Encoding = r.Document.Encoding
	if r.Task.Encoding != nil {
		r.Encoding = r.Task.Encoding.Name
	}
	if problem, found := source.FirstError(slices.Concat(r.Document.Problems, r.Problems)); found {
		r.Message = fmt.Sprintf("line %d: %s", problem.Line(), problem.Message)
		if len(snapshot.Choices(r.Document, problem)) > 0 {
			r.Message += ". In the editor, use the quick fix on that line instead of the flag"
		}
		r.Err, r.hasErrors = errors.New(r.Message), true
	}
	return r
}

// with returns the prepared result with what a search has found.
func (r *Result) with(found search.Result, running bool, usage *search.UsageCounter) *Result {
	next := *r
	next.Result, next.Running, next.progress = found, running, found.Progress()
	if found.Automaton != nil {
		next.Language = sync.OnceValue(func() string {
			// Its budget is small, and all later hovers share the text, so no one request may cancel it.
			text, _ := export.Describe(context.Background(), found.Automaton, r.Task.Sample, found.Symbols)
			return text
		})
	}
	if found.Automaton != nil && (!running || len(r.Task.Sample.Examples) <= maxCountedInRun) {
		next.Uses = sync.OnceValue(func() []int { return usage.Count(r.Task, found.Automaton) })
	}
	if problem, ok := source.FirstError(found.Problems); ok && errors.Is(found.Err, encoding.ErrFaulty) {
		next.Message = fmt.Sprintf("%s, line %d: %s", filepath.Base(problem.File.Path), problem.Line(), problem.Message)
	}
	return &next
}

// diagnostics returns what a finished run has to say about the encoding and the sample.
func (r *Result) diagnostics() []source.Problem {
	problems := slices.Clone(r.Problems)
	if r.Status == search.Wrong {
		for _, entry := range r.Document.Find(r.Misclassified) {
			verb := map[sample.Label]string{sample.Positive: "rejects", sample.Negative: "accepts"}[entry.Label]
			problems = append(problems, source.Problem{
				Location: r.Document.File.At(entry.Span()), Severity: source.Error, Code: "misclassified",
				Message: fmt.Sprintf("the automaton from the encoding %s %s this word", r.Encoding, verb),
			})
		}
	}
	if errors.Is(r.Err, encoding.ErrFaulty) {
		directive, _ := r.Document.Directive("encoding")
		problem := source.Problem{
			Location: r.Document.File.At(directive.Span()), Severity: source.Error, Code: "encoding",
			Message: "this encoding cannot run: " + r.Message,
		}
		if cause, ok := source.FirstError(r.Problems); ok && !r.Task.Encoding.BuiltIn {
			problem.Related = []source.Note{{Location: cause.Location, Message: cause.Message}}
		}
		problems = append(problems, problem)
	}
	return problems
}
