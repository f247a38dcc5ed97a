package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"nfa-lsp/encoding/search"
)

// How much the folder holds.
const (
	keptFiles   = 128
	maxFileSize = 2 << 20
	extension   = ".result"
)

// A record is the file that keeps the knowledge of one sample. Its first line
// is a checksum of the rest and of its origin, so a file that is damaged, half
// written or copied from elsewhere counts as missing.
type record struct {
	// path is empty if nothing is kept.
	path string
	// origin names the sample, this build, and the solver, which made the proofs.
	origin string
}

func newRecord(dir string, task search.Task, options search.Options) record {
	if dir == "" || !filepath.IsAbs(task.Path) {
		return record{}
	}
	return record{
		path:   filepath.Join(dir, fmt.Sprintf("%x%s", sha256.Sum256([]byte(task.Path)), extension)),
		origin: fmt.Sprintf("%q %q %q", task.Path, Build(), options.Solver.Config().Command),
	}
}

func (r record) checksum(content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(append([]byte(r.origin), content...)))
}

func (r record) read() (saved search.Saved, found bool) {
	info, err := os.Lstat(r.path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return saved, false
	}
	data, _ := os.ReadFile(r.path) // What could not be read fails the checksum.
	checksum, content, _ := bytes.Cut(data, []byte("\n"))
	if string(checksum) != r.checksum(content) {
		return saved, false
	}
	err = json.Unmarshal(content, &saved)
	return saved, err == nil
}

func (r record) remove() { _ = os.Remove(r.path) }

// write reports no error, since without the file a later search only takes longer.
func (r record) write(saved search.Saved) {
	if r.path == "" {
		return
	}
	r.remove()
	content, err := json.Marshal(saved)
	if err != nil || len(content) > maxFileSize {
		return
	}
	dir := filepath.Dir(r.path)
	_ = os.MkdirAll(dir, 0o700)
	KeepNewest(dir, "*"+extension, keptFiles-1)
	_ = os.WriteFile(r.path, fmt.Appendf(nil, "%s\n%s", r.checksum(content), content), 0o600)
}
