package samples

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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

// jsonFormat is the result as `learn --format json` writes it. It is more than an automaton, so package export lacks it.
var jsonFormat = export.Format{Name: "json", Extension: ".json", Title: "JSON, for nfa-lsp classify"}

var formats = append([]export.Format{jsonFormat}, export.Formats...)

// format returns the format that has a name or, without a name, the one that the user chooses, if any.
func (f samples) format(ctx context.Context, name string) (*export.Format, error) {
	var names, titles []string
	for _, format := range formats {
		names, titles = append(names, format.Name), append(titles, fmt.Sprintf("%s (%s)", format.Title, format.Extension))
	}
	if i := slices.Index(names, name); i >= 0 {
		return &formats[i], nil
	}
	if name != "" {
		return nil, fmt.Errorf("there is no format %q. Choose one of %s", name, strings.Join(names, ", "))
	}
	choice, err := f.Editor.Ask(ctx, "Export the automaton in which format?", titles...)
	if i := slices.Index(titles, choice); i >= 0 {
		return &formats[i], nil
	}
	return nil, err
}

// rendering returns nil if the user chooses no format.
func (f samples) rendering(r *feature.Request) (*Rendering, error) {
	var name string
	var options exportOptions
	if err := r.Scan(&name, &options); err != nil {
		return nil, err
	}
	format, err := f.format(r.Context, name)
	if format == nil {
		return nil, err
	}
	result, err := f.exportable(r)
	if err != nil {
		return nil, err
	}
	found, extension := result.Result, format.Extension
	if options.Determinize {
		dfa, err := export.DFA(r.Context, found.Automaton, false)
		if err != nil {
			return nil, err
		}
		found, extension = found.Rebuilt(dfa), ".dfa"+extension
	}
	data, err := write(r.Context, format.WithUsage(result.Task.Usage), found)
	rendering := &Rendering{Extension: extension, data: string(data), sample: result.Task.Path}
	if format.Name == "png" {
		rendering.Base64 = data
	} else {
		rendering.Text = &rendering.data
	}
	return rendering, err
}

func write(ctx context.Context, format export.Format, found search.Result) ([]byte, error) {
	if format.Name != jsonFormat.Name {
		return format.Write(ctx, found.Automaton)
	}
	data, err := json.MarshalIndent(found, "", "  ")
	return append(data, '\n'), err
}

// exportable returns the result that the user sees, even if it is out of date. It waits only for a sample's first automaton.
func (f samples) exportable(r *feature.Request) (*learn.Result, error) {
	result, err := f.resultFor(r)
	if err == nil && result.Automaton == nil && result.Running {
		result, _, err = withResult(f, r, "Exporting", func(_ context.Context, s subject) (*learn.Result, error) { return s.result, nil })
	}
	switch {
	case err != nil:
		return nil, err
	case result.Automaton == nil:
		return nil, fmt.Errorf("there is no automaton to export: %s", cmp.Or(result.Message, result.Summary()))
	case result.Status == search.Wrong:
		f.Editor.Show(protocol.MessageTypeWarning, "This automaton does not fit the sample: "+result.Summary())
	case result.Stale(r.Snapshot):
		f.Editor.Show(protocol.MessageTypeWarning, "The exported automaton is from before your last edit.")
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
		return nil, errors.New("the export is written beside the sample, which has no file yet. Save the sample first")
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
