package workspace

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"nfa-lsp/encoding/cache"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// keptReadings is how many files keep their reading for later sessions.
const keptReadings = 1000

// Reading returns what the user has said on how to read a file of words.
func (s *Snapshot) Reading(path string) sample.Reading { return s.readings[path] }

// Choices returns the readings that may resolve a problem of a file of words. A .samples file has directives instead.
func (s *Snapshot) Choices(document *sample.Document, problem source.Problem) []sample.Choice {
	if KindOf(document.File.Path) != 0 {
		return nil
	}
	return document.Choices(problem, s.Reading(document.File.Path))
}

// SetReading says how to read a file of words, in place of the flags of the
// command line. An error means that this holds only for the session.
func (s *Store) SetReading(path string, reading sample.Reading) error {
	s.update(func(next *Snapshot) { next.readings[path] = reading })
	kept := s.readingFile(path)
	if kept == "" {
		return nil
	}
	text, err := json.Marshal(reading)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(kept), 0o700); err != nil {
		return err
	}
	defer cache.KeepNewest(filepath.Dir(kept), "*.json", keptReadings)
	return source.Write(kept, string(text))
}

// keptReading returns the reading that an earlier session gave a file, if any did.
func (s *Store) keptReading(path string) (reading sample.Reading, found bool) {
	text, err := os.ReadFile(s.readingFile(path))
	found = err == nil && json.Unmarshal(text, &reading) == nil && reading.Check() == nil
	return reading, found
}

// readingFile returns where a file's reading is kept, or "" if it is not.
func (s *Store) readingFile(path string) string {
	if s.cacheDir == "" || !filepath.IsAbs(path) || KindOf(path) != 0 {
		return ""
	}
	return filepath.Join(s.cacheDir, "readings", fmt.Sprintf("%x.json", sha256.Sum256([]byte(path))))
}
