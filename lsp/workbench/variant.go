package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"go.lsp.dev/uri"

	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/variant"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// Opened is the result of a command that has made a file.
type Opened struct {
	URI uri.URI `json:"uri"`
}

// variant copies an encoding beside a sample, and points the sample at the copy.
// In an encoding it does that for the current sample.
func (w *workbench) variant(r *feature.Request) (any, error) {
	var name string
	var target uri.URI
	if err := r.Scan(&name, &target); err != nil {
		return nil, err
	}
	file, err := sampleOf(r)
	if err != nil {
		return nil, err
	}
	document, folder := r.Sample(file), filepath.Dir(file.Path)
	from, err := encoding.Load(cmp.Or(name, variant.SourceFor(document)), folder, r.ReaderFor(file.Path))
	if err != nil {
		return nil, err
	}
	path := mapper.Path(target)
	if target == "" {
		path, err = w.askForPath(r.Context, document, from)
	}
	if path == "" {
		return nil, err
	}
	// The sample may have been edited while the user thought of a name.
	snapshot := w.Store.Snapshot()
	file, err = snapshot.Read(file.Path)
	if err != nil {
		return nil, err
	}
	edit, err := variant.SetEncoding(snapshot.Sample(file), path)
	if err != nil {
		return nil, err
	}
	if err := variant.Create(path, from); err != nil {
		return nil, err
	}
	if err := w.Editor.Apply(r.Context, "Use the variant", mapper.Changes{file: {edit}}); err != nil {
		os.Remove(path)
		return nil, err
	}
	opened := w.show(r, path)
	w.learnOnceItUses(r.Context, file.Path, path)
	return opened, nil
}

// sampleOf returns the request's file or, for an encoding, its current sample.
func sampleOf(r *feature.Request) (*source.File, error) {
	if r.Kind(r.File.Path) != workspace.ASP {
		return r.File, nil
	}
	current := r.Current(r.File.Path)
	if current == "" {
		return nil, errors.New("no sample uses this file. Start a variant from the sample that is to use it")
	}
	return r.Read(current)
}

// askForPath asks for a name that is free beside a sample. It returns "" if the user gives none.
func (w *workbench) askForPath(ctx context.Context, document *sample.Document, from *encoding.Encoding) (string, error) {
	stem := numberAtEnd.ReplaceAllString(strings.TrimSuffix(filepath.Base(from.Name), filepath.Ext(from.Name)), "")
	if from.BuiltIn {
		stem = "my-" + stem
	}
	folder := filepath.Dir(document.File.Path)
	free, err := createNumbered(filepath.Join(folder, stem), ".lp", checkFree)
	if err != nil {
		return "", err
	}
	if _, err := variant.SetEncoding(document, free); err != nil {
		return "", err
	}
	question := "Name the copy of " + from.Name
	for prompt := question; ; {
		name, err := w.Editor.AskForText(ctx, prompt, filepath.Base(free))
		name = strings.TrimSpace(name)
		if name == "" {
			return "", err
		}
		path := program.Join(folder, strings.TrimSuffix(name, ".lp")+".lp")
		if checkFree(path) == nil {
			return path, nil
		}
		prompt = filepath.Base(path) + " exists already. " + question
	}
}

// numberAtEnd matches what [createNumbered] adds to a stem.
var numberAtEnd = regexp.MustCompile(`-\d+$`)

func checkFree(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	return nil
}

// learnOnceItUses learns a sample, which is not saved yet, as soon as the
// editor has reported our edit. Some editors answer first and report later.
func (w *workbench) learnOnceItUses(ctx context.Context, sample, encoding string) {
	const maxWait, pollInterval = 2 * time.Second, 10 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	for !w.Store.Snapshot().Uses(sample, encoding) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
		}
	}
	w.Runs.Learn(sample)
}

// createNumbered makes a file under the first of STEM, STEM-2, STEM-3 and so on that is free.
func createNumbered(stem, extension string, create func(path string) error) (string, error) {
	if !filepath.IsAbs(stem) {
		return "", errors.New("save this file first, so that the new one has a folder to go to")
	}
	for n, path := 2, stem+extension; ; n, path = n+1, fmt.Sprintf("%s-%d%s", stem, n, extension) {
		if err := create(path); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}

func (w *workbench) show(r *feature.Request, path string) Opened {
	w.Editor.ShowDocument(r.Context, path)
	return Opened{mapper.URI(path)}
}
