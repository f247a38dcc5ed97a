package samples

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/nfa/export"
	"nfa-lsp/source"
)

type exportOptions struct {
	Determinize bool `json:"determinize"`
}

// A Rendering answers nfa.render. It has Text, or Base64 for a format that is not text.
type Rendering struct {
	Extension string  `json:"extension"`
	Text      *string `json:"text,omitempty"`
	Base64    []byte  `json:"base64,omitempty"`

	data   string
	sample string // its path
}

// Exported answers nfa.export.
type Exported struct {
	URI uri.URI `json:"uri"`
}

func (f samples) render(r *feature.Request) (any, error) { return f.rendering(r) }

// rendering returns nil if the user chooses no format.
func (f samples) rendering(r *feature.Request) (*Rendering, error) {
	var name string
	var options exportOptions
	if err := r.Scan(&name, &options); err != nil {
		return nil, err
	}
	result, err := f.exportable(r)
	if err != nil {
		return nil, err
	}
	if name == "" {
		if name, err = f.Editor.Ask(r.Context, "Export the automaton in which format?", export.Names()...); name == "" {
			return nil, err
		}
	}
	format, known := export.Lookup(name)
	if !known {
		return nil, fmt.Errorf("there is no format %q; choose one of %s", name, strings.Join(export.Names(), ", "))
	}
	a := result.Automaton
	if options.Determinize {
		a, err = export.DFA(r.Context, a, false)
		if err != nil {
			return nil, err
		}
		format.Extension = ".dfa" + format.Extension
	}
	data, err := format.Write(r.Context, a)
	rendering := &Rendering{Extension: format.Extension, data: string(data), sample: result.Task.Path}
	if name == "png" {
		rendering.Base64 = data
	} else {
		rendering.Text = &rendering.data
	}
	return rendering, err
}

// exportable returns a result with an automaton for the present text. It does not wait for a search that has one.
func (f samples) exportable(r *feature.Request) (*learn.Result, error) {
	result, err := f.resultFor(r)
	if err == nil && (result.Automaton == nil || !holds(r.Snapshot, result)) {
		result, _, err = withResult(f, r, "Exporting", func(_ context.Context, m moment) (*learn.Result, error) { return m.result, nil })
	}
	switch {
	case err != nil:
		return nil, err
	case result.Automaton == nil:
		return nil, fmt.Errorf("there is no automaton to export: %s", result.Message)
	case result.Status == search.Wrong:
		f.Editor.Show(protocol.MessageTypeWarning, "This automaton does not fit the sample: "+result.Summary())
	}
	return result, nil
}

// export writes a file beside the sample.
func (f samples) export(r *feature.Request) (any, error) {
	rendering, err := f.rendering(r)
	if err != nil || rendering == nil {
		return nil, err
	}
	if !filepath.IsAbs(rendering.sample) {
		return nil, errors.New("save the sample first: the export is written beside it")
	}
	path, err := f.destination(r.Context, rendering)
	if err != nil || path == "" {
		return nil, err
	}
	if err := source.Write(path, rendering.data); err != nil {
		return nil, err
	}
	f.Editor.Show(protocol.MessageTypeInfo, "Wrote "+path)
	if rendering.Text != nil {
		f.Editor.ShowDocument(r.Context, path)
	}
	return Exported{mapper.URI(path)}, nil
}

// destination returns where to write, or "" for nowhere. It asks before a file with other content is replaced.
func (f samples) destination(ctx context.Context, rendering *Rendering) (string, error) {
	const replace, keep = "Replace it", "Keep both"
	stem := strings.TrimSuffix(rendering.sample, filepath.Ext(rendering.sample))
	path := stem + rendering.Extension
	if old, err := source.Read(path); !exists(path) || err == nil && old.Text == rendering.data {
		return path, nil
	}
	switch choice, err := f.Editor.Ask(ctx, filepath.Base(path)+" already exists.", keep, replace); choice {
	case replace:
		return path, nil
	case keep:
		for n := 2; exists(path); n++ {
			path = fmt.Sprintf("%s-%d%s", stem, n, rendering.Extension)
		}
		return path, nil
	default:
		return "", err
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
