package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"go.lsp.dev/uri"

	"nfa-lsp/encoding/variant"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// Opened is the result of a command that has made a file.
type Opened struct {
	URI uri.URI `json:"uri"`
}

// variant copies a built-in encoding beside a sample, and points the sample at the copy.
func (w *workbench) variant(r *feature.Request) (any, error) {
	if r.Kind(r.File.Path) == workspace.ASP {
		return nil, errors.New("start a variant from the sample that is to use it")
	}
	document := r.Sample(r.File)
	var from string
	var target uri.URI
	if err := r.Scan(&from, &target); err != nil {
		return nil, err
	}
	from = cmp.Or(from, variant.SourceFor(document))
	var edit source.Edit
	create := func(path string) (err error) {
		if edit, err = variant.Point(document, path); err != nil {
			return err
		}
		return variant.Create(path, from)
	}
	var path string
	var err error
	if target != "" {
		path = mapper.Path(target)
		err = create(path)
	} else {
		path, err = createNumbered(filepath.Join(filepath.Dir(r.File.Path), "my-"+from), ".lp", create)
	}
	if err != nil {
		return nil, err
	}
	if err := w.Editor.Apply(r.Context, "Use the variant", mapper.Changes{r.File: {edit}}); err != nil {
		os.Remove(path)
		return nil, err
	}
	opened := w.show(r, path)
	w.learnOnceItUses(r.Context, r.File.Path, path)
	return opened, nil
}

// learnOnceItUses learns a sample, which is not saved yet, as soon as the
// editor has reported our edit. Some editors answer first and report later.
func (w *workbench) learnOnceItUses(ctx context.Context, sample, encoding string) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	for !w.Store.Snapshot().Uses(sample, encoding) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(10 * time.Millisecond):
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
