// Package workbench has the tools for variants of an encoding: start one, run
// it on other samples, and verify, blame, profile and compare it. All solving
// here goes through the work pool, so none of it delays a learning result.
package workbench

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/encoding/search"
	"nfa-lsp/encoding/verify"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// The commands.
const (
	Variant     = "nfa.variant"
	RunOn       = "nfa.runOn"
	Pin         = "nfa.pin"
	Verify      = "nfa.verify"
	OpenFinding = "nfa.openFinding"
	Profile     = "nfa.profile"
	Compare     = "nfa.compare"
)

// The kinds of work.
const (
	blameWork       work.Kind = "blame"
	runOnBlameWork  work.Kind = "blame after run on"
	runOnWork       work.Kind = "run on"
	changeWork      work.Kind = "change"
	profileWork     work.Kind = "profile"
	atomsWork       work.Kind = "atoms"
	savedWork       work.Kind = "saved"
	quickVerifyWork work.Kind = "quick verify"
	verifyWork      work.Kind = "verify"
	compareWork     work.Kind = "compare"
)

// The sizes of the workbench's caches.
const (
	maxRunOnResults = 64
	maxHistories    = 32
	maxInspections  = 4
)

type workbench struct {
	*feature.Host
	verified *verify.Cache
	blamed   sync.Map // from the key of a blame to its sources

	mu            sync.Mutex
	verifications *lru.Cache[string, verification] // by encoding
	runOnResults  *lru.Cache[pair, runOnResult]
	histories     *lru.Cache[pair, *history]
	inspections   *lru.Cache[string, *inspection] // by sample
}

// A pair is the paths of an encoding and a sample.
type pair struct{ encoding, sample string }

// New returns the feature.
func New(host *feature.Host) feature.Feature {
	w := &workbench{
		Host: host, verified: verify.NewCache(),
		runOnResults: newCache[pair, runOnResult](maxRunOnResults),
		histories:    newCache[pair, *history](maxHistories),
		inspections:  newCache[string, *inspection](maxInspections),
	}
	// It fails only for a size that is not positive.
	w.verifications, _ = lru.NewWithEvict(maxReports, func(path string, _ verification) { w.Problems.Set(verifyOwner(path), nil) })
	return feature.Feature{
		Hover: w.hover, InlayHints: w.hints, CodeLenses: w.lenses, CodeActions: w.actions,
		Saved: w.saved, Learned: w.learned, Closed: w.closed,
		Commands: map[string]feature.Handler{
			Variant: w.variant, RunOn: w.runOn, Pin: w.pin, Verify: w.verify,
			OpenFinding: w.openFinding, Profile: w.profile, Compare: w.compare,
		},
	}
}

func newCache[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // It fails only for a size that is not positive.
	return cache
}

func (w *workbench) learned(snapshot *workspace.Snapshot, result *learn.Result) {
	w.blame(blameWork.On(result.Task.Path), result.Task, result.Document, result.Result)
	w.recordVersion(result)
	w.verifyIfOutdated(snapshot, result)
}

func (w *workbench) saved(snapshot *workspace.Snapshot, file *source.File) {
	w.clearOutdatedBlame(snapshot, file)
	if snapshot.Kind(file.Path) == workspace.ASP {
		w.verifyQuickly(file)
	}
}

func (w *workbench) closed(path string) {
	w.clearBlame(blameWork.On(path))
	for _, kind := range []work.Kind{changeWork, profileWork, atomsWork} {
		w.Work.Cancel(kind.On(path))
	}
	w.inspections.Remove(path)
}

// mainFiles returns the encodings that a file is part of, its current sample's first.
func (w *workbench) mainFiles(snapshot *workspace.Snapshot, file *source.File) []string {
	if snapshot.Kind(file.Path) != workspace.ASP {
		return nil
	}
	var paths []string
	add := func(path string) {
		// A sample may name the open file through a link.
		if workspace.Resolve(path) == workspace.Resolve(file.Path) {
			path = file.Path
		}
		if path != "" && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	if encoding.Is(snapshot.Program(file)) && len(snapshot.Users(file.Path)) == 0 {
		add(file.Path)
	}
	if current := snapshot.Current(file.Path); current != "" {
		add(snapshot.EncodingOf(current))
	}
	for _, user := range snapshot.Users(file.Path) {
		add(snapshot.EncodingOf(user))
	}
	return paths
}

// subject returns the encoding that a command is about: a sample's, or the one that a program is part of.
func (w *workbench) subject(r *feature.Request) (*encoding.Encoding, error) {
	if r.Kind(r.File.Path) != workspace.ASP {
		if path := r.EncodingOf(r.File.Path); path != "" {
			return load(r.Snapshot, path)
		}
		return encoding.BuiltIn(r.Sample(r.File).Encoding), nil
	}
	paths := w.mainFiles(r.Snapshot, r.File)
	if len(paths) == 0 {
		return nil, errors.New("this file is not an encoding. It does not derive delta/3 and final/1, and no sample uses it")
	}
	return load(r.Snapshot, paths[0])
}

// load reads an encoding under its file's name, as runs see it.
func load(snapshot *workspace.Snapshot, path string) (*encoding.Encoding, error) {
	file, err := snapshot.Newest(path)
	if err != nil {
		return nil, err
	}
	options := program.Options{Provided: []string{facts.File}, Parse: snapshot.Syntax}
	return encoding.New(filepath.Base(path), program.Load(file, snapshot.ReaderFor(path), options)), nil
}

// pathOf returns an encoding's main file, or a built-in's name.
func pathOf(e *encoding.Encoding) string {
	if e.BuiltIn {
		return e.Name
	}
	return workspace.Resolve(e.Paths()[0])
}

// taskFor reads a sample, open or not, as a task for an encoding.
func taskFor(snapshot *workspace.Snapshot, path string, e *encoding.Encoding) (search.Task, *sample.Document, error) {
	file, err := snapshot.Newest(path)
	if err != nil {
		return search.Task{}, nil, err
	}
	document := snapshot.Sample(file)
	task, problems := search.NewTask(document, e, snapshot.ReaderFor(path))
	task.Goal = sample.Smallest // That is what an encoding is for.
	return task, document, firstError(slices.Concat(document.Problems, problems))
}

// firstError returns the first error among problems with its place, or nil.
func firstError(problems []source.Problem) error {
	if problem, found := source.FirstError(problems); found {
		return fmt.Errorf("%s, line %d: %s", filepath.Base(problem.File.Path), problem.Line(), problem.Message)
	}
	return nil
}
