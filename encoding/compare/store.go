package compare

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"nfa-lsp/encoding/cache"
)

// A store keeps only the newest of its runs and of its reports.
const (
	runPattern       = "*.json"
	maxStoredRuns    = 20_000
	reportPattern    = "report-*"
	maxStoredReports = 10
)

// A Store is a folder of finished runs. Each is a file named by a hash of all
// that the run depended on, so a changed run is simply not found.
type Store struct{ Dir string }

// UserStore returns the store in the user's cache folder, or nil if there is no such folder.
func UserStore() *Store {
	dir := cache.UserFolder("compare")
	if dir == "" {
		return nil
	}
	return &Store{dir}
}

func (s *Store) path(key string) string { return filepath.Join(s.Dir, key+".json") }

// load returns nil for a run that is missing, or that a crash left half written.
func (s *Store) load(key string) *Figures {
	var figures Figures
	data, _ := os.ReadFile(s.path(key)) // What could not be read is no JSON.
	err := json.Unmarshal(data, &figures)
	if err != nil || figures.Status == "" {
		return nil
	}
	return &figures
}

func (s *Store) save(key string, figures *Figures) error {
	data, err := json.Marshal(figures)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(s.path(key), data, 0o600)
}

// NewReport makes a folder for the files of one report, and removes the oldest such folders.
func (s *Store) NewReport() (dir string, err error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return "", err
	}
	cache.KeepNewest(s.Dir, reportPattern, maxStoredReports-1)
	return os.MkdirTemp(s.Dir, reportPattern)
}

// keys returns the function that names a run in a store.
func (r *runner) keys() func(sample, configuration, repetition int) string {
	host, _ := os.Hostname()
	conditions := digest(host, cache.Build(), r.Solver.Config(), r.TimeLimit, r.Aided)
	samples := make([]string, len(r.samples))
	for i, task := range r.samples {
		samples[i] = task.Key().String()
	}
	configurations := make([]string, len(r.configurations))
	for i, e := range r.configurations {
		configurations[i] = digest(e.Name(), e.Encoding.Fingerprint(), e.cores(r.jobs))
		if e.usesClingo() {
			configurations[i] += r.version
		}
	}
	return func(sample, configuration, repetition int) string {
		return digest(conditions, samples[sample], configurations[configuration], repetition)
	}
}

func digest(values ...any) string {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(values); err != nil {
		panic(err) // Only plain data is hashed.
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}
