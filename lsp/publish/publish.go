// Package publish merges the problems that all parts of the server find into
// one list of diagnostics for each file.
package publish

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// Limit is the most diagnostics that one file gets.
const Limit = 200

// A Check finds the problems of an open file quickly, without the solver.
type Check func(*workspace.Snapshot, *source.File) []source.Problem

// A Publisher holds the problems that slow work has found, and publishes them
// along with those of the quick check.
type Publisher struct {
	editor *editor.Editor
	store  *workspace.Store
	check  Check

	mu     sync.Mutex
	posted map[string]map[string][]source.Problem // by path, then owner
	jobs   map[string]*editor.Job                 // by path, so a large file delays no other
}

// NewPublisher returns an empty publisher.
func NewPublisher(e *editor.Editor, store *workspace.Store, check Check) *Publisher {
	return &Publisher{editor: e, store: store, check: check, posted: map[string]map[string][]source.Problem{}, jobs: map[string]*editor.Job{}}
}

// Set replaces all problems of an owner, which is any name. They may lie in
// any files, open or not. Each shows only while its file has the text that it was found in.
func (p *Publisher) Set(owner string, problems []source.Problem) {
	p.mu.Lock()
	defer p.mu.Unlock()
	touched := map[string]bool{}
	for path, owners := range p.posted {
		if _, ok := owners[owner]; ok {
			touched[path] = true
			delete(owners, owner)
			if len(owners) == 0 {
				delete(p.posted, path)
			}
		}
	}
	for _, problem := range problems {
		if problem.File == nil || mapper.URI(problem.File.Path).Scheme() == "" {
			continue // It lies in a built-in encoding, which the editor cannot open.
		}
		path := problem.File.Path
		if p.posted[path] == nil {
			p.posted[path] = map[string][]source.Problem{}
		}
		p.posted[path][owner] = append(p.posted[path][owner], problem)
		touched[path] = true
	}
	for path := range touched {
		p.job(path).Trigger()
	}
}

// Changed publishes what a new snapshot has changed, beginning with the given
// files, which may just have been closed.
func (p *Publisher) Changed(paths ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, path := range slices.Concat(paths, p.store.Snapshot().Open(), slices.Collect(maps.Keys(p.posted))) {
		p.job(path).Trigger()
	}
}

// job returns the job that publishes a file's diagnostics. Each version of an
// open file gets an answer; besides that, only changes are sent.
func (p *Publisher) job(path string) *editor.Job {
	if p.jobs[path] == nil {
		sent := &protocol.PublishDiagnosticsParams{URI: mapper.URI(path), Diagnostics: []protocol.Diagnostic{}}
		p.jobs[path] = p.editor.NewJob(func() {
			snapshot := p.store.Snapshot()
			params := &protocol.PublishDiagnosticsParams{URI: sent.URI, Diagnostics: []protocol.Diagnostic{}}
			version, open := snapshot.Version(path)
			if open {
				params.Version.Set(version)
			}
			for _, problem := range source.Cap(p.Problems(snapshot, path), Limit) {
				params.Diagnostics = append(params.Diagnostics, p.editor.Map.Diagnostic(problem))
			}
			if !reflect.DeepEqual(params, sent) {
				p.editor.Publish(*params)
				sent = params
			}
			if !open && len(params.Diagnostics) == 0 {
				p.dropJob(path)
			}
		})
	}
	return p.jobs[path]
}

// dropJob forgets the job of a closed file that has no diagnostics. Nothing is
// lost, since a new job starts by assuming that the editor shows none.
func (p *Publisher) dropJob(path string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.jobs[path].Queued() {
		delete(p.jobs, path)
	}
}

// Problems returns all problems of a file, each once.
func (p *Publisher) Problems(snapshot *workspace.Snapshot, path string) []source.Problem {
	p.mu.Lock()
	var slow []source.Problem
	for _, owner := range slices.Sorted(maps.Keys(p.posted[path])) {
		slow = append(slow, p.posted[path][owner]...)
	}
	p.mu.Unlock()

	_, open := snapshot.Version(path)
	if !open && len(slow) == 0 {
		return nil
	}
	file, err := snapshot.Read(path)
	if err != nil {
		return nil
	}
	var quick []source.Problem
	if open {
		type key string
		quick = workspace.Cached(snapshot, key(path), func() []source.Problem { return p.check(snapshot, file) })
	}
	return merge(file, quick, slow)
}

// merge drops the slow problems that are about another text, or that repeat a
// quick one. Our checks and clingo word a fault differently and mark different
// parts of it, so the same code on the same line counts as the same fault.
func merge(file *source.File, quick, slow []source.Problem) []source.Problem {
	if len(slow) == 0 {
		return quick
	}
	type fault struct {
		code string
		line int
	}
	type finding struct {
		source.Span
		message string
	}
	known, seen := map[fault]bool{}, map[finding]bool{}
	for _, problem := range quick {
		known[fault{problem.Code, problem.Line()}] = true
	}
	current := map[*source.File]bool{} // whether a version has the present text
	merged := slices.Clone(quick)
	for _, problem := range slow {
		if _, ok := current[problem.File]; !ok {
			current[problem.File] = problem.File.Text == file.Text
		}
		repeated := seen[finding{problem.Span, problem.Message}]
		for line := problem.Line(); line <= problem.File.LineAt(problem.End)+1; line++ {
			repeated = repeated || known[fault{problem.Code, line}]
		}
		if current[problem.File] && !repeated {
			merged = append(merged, problem)
			seen[finding{problem.Span, problem.Message}] = true
		}
	}
	return merged
}
