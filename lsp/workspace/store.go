package workspace

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"nfa-lsp/lsp/settings"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// closedSamples is how many samples keep their header.
const closedSamples = 50_000

// A Watcher is the store's view of the disk.
type Watcher interface {
	// Files lists the samples and programs in the workspace folders.
	Files() []string
	// Track asks that changes of a file be passed to [Store.DiskChanged].
	Track(path string)
}

// A Store follows the editor and the disk, and has a snapshot of the present.
type Store struct {
	watcher       Watcher
	cacheDir      string
	disk          *diskCache
	headers       *lru.Cache[string, closedHeader] // by the path of a closed sample
	largeFileLock chan struct{}                    // see [Snapshot.LockIfLarge]

	mu              sync.Mutex // held to make the next snapshot
	onMissingClingo func(error)
	usualGrowth     int // the collector's setting, while it is changed
	current         atomic.Pointer[Snapshot]
}

// NewStore returns a store with no open document. What is to outlast the session goes below cacheDir, unless that is "".
func NewStore(watcher Watcher, cacheDir string) *Store {
	headers, _ := lru.New[string, closedHeader](closedSamples) // It fails only for a size below 1.
	s := &Store{watcher: watcher, cacheDir: cacheDir, disk: newDiskCache(), headers: headers, largeFileLock: make(chan struct{}, 1)}
	s.current.Store(&Snapshot{
		store: s, open: map[string]document{}, pins: map[string]string{}, readings: map[string]sample.Reading{}, unsound: map[string]bool{},
		configuration: configuration{solver: settings.Settings{}.Solver()},
	})
	return s
}

// Snapshot returns the present state.
func (s *Store) Snapshot() *Snapshot { return s.current.Load() }

// Refresh makes a snapshot that has read nothing from disk and cached nothing yet.
func (s *Store) Refresh() { s.update(func(*Snapshot) {}) }

// update makes the next snapshot from a copy of the present one.
func (s *Store) update(change func(next *Snapshot)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	last := s.Snapshot()
	next := &Snapshot{
		store: s, open: maps.Clone(last.open), configuration: last.configuration, pins: maps.Clone(last.pins),
		recent: last.recent, folders: last.folders, readings: maps.Clone(last.readings), unsound: maps.Clone(last.unsound),
	}
	change(next)
	next.configuration.solver.SetWorkspace(next.folders...)
	next.configuration.solver.OnMissing(s.onMissingClingo)
	s.tuneCollector(last, next)
	s.current.Store(next)
}

// Open adds a document. The editor's language decides its kind only if its name does not.
func (s *Store) Open(file *source.File, language string, version int32) {
	s.watcher.Track(file.Path)
	kind := Samples
	if slices.Contains([]string{"clingo", "asp", "lp"}, language) {
		kind = ASP
	}
	reading, hasReading := s.keptReading(file.Path)
	s.update(func(next *Snapshot) {
		if hasReading {
			next.readings[file.Path] = reading
		}
		next.open[file.Path] = document{
			text: &text{File: file}, kind: cmp.Or(KindOf(file.Path), kind),
			version: version, target: Resolve(file.Path), onDisk: file.Text, lastParse: new(atomic.Pointer[sample.Document]),
		}
		next.touch(file.Path)
	})
}

// Change replaces the text of an open document. It reports whether the editor
// has thereby reloaded what another program wrote, which is as good as a save.
func (s *Store) Change(file *source.File, version int32) (reloaded bool) {
	s.update(func(next *Snapshot) {
		if doc, ok := next.open[file.Path]; ok {
			reloaded = doc.diskIsNewer && file.Text == doc.onDisk
			doc.text, doc.version, doc.edited = &text{File: file}, version, true
			next.open[file.Path] = doc
		}
	})
	return reloaded
}

// Save notes that a document's text is now on disk.
func (s *Store) Save(path string) {
	s.update(func(next *Snapshot) {
		if doc, ok := next.open[path]; ok {
			doc.onDisk, doc.edited, doc.diskIsNewer = doc.Text, false, false
			next.open[path] = doc
		}
		next.touch(path)
	})
}

// Close removes a document, so that its file is read from disk again.
func (s *Store) Close(path string) {
	s.disk.dropLarge()
	s.update(func(next *Snapshot) {
		delete(next.open, path)
		maps.DeleteFunc(next.pins, func(_, sample string) bool { return sample == path })
	})
}

// DiskChanged takes in files that the watcher has seen change, and returns
// those for which [Snapshot.Newest] has a newly saved text or none any more.
// A save that the editor has already announced is not among them.
func (s *Store) DiskChanged(paths []string) (changed []string) {
	s.update(func(next *Snapshot) {
		for _, path := range paths {
			s.headers.Remove(path)
			s.disk.invalidate(path)
			doc, ok := s.Snapshot().document(path)
			if !ok {
				changed = append(changed, path)
				continue
			}
			file, err := source.Read(path)
			if err != nil || file.Text == doc.onDisk {
				continue
			}
			doc.onDisk, doc.diskIsNewer = file.Text, file.Text != doc.Text
			doc.edited = doc.edited && doc.diskIsNewer
			next.open[doc.Path] = doc
			if !doc.edited {
				changed = append(changed, doc.Path)
			}
		}
	})
	return changed
}
