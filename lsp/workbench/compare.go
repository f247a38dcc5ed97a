package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/uri"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/compare"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// ComparisonMethod is the notification that carries a [ComparisonView].
const ComparisonMethod = "nfa/comparison"

// defaultBaselines are what an encoding is compared with, unless the command names others.
var defaultBaselines = []string{encoding.Default, "plain", "paper"}

// A ComparisonView is a comparison for a client that shows it itself.
type ComparisonView struct {
	compare.Table // of the runs

	Verdict string        `json:"verdict"`
	Totals  compare.Table `json:"totals"`
	Notes   []string      `json:"notes"`
	Plot    string        `json:"plot"`
	Running bool          `json:"running"`
}

// compare runs encodings on samples. Finished runs are stored, so a comparison
// that learning or the user interrupts goes on where it stopped.
func (w *workbench) compare(r *feature.Request) (any, error) {
	var names []string
	var samples []uri.URI
	e, err := w.subject(r)
	err = cmp.Or(err, r.Scan(&names, &samples))
	if err != nil {
		return nil, err
	}
	configurations, err := w.configurations(r, e, names)
	if err != nil {
		return nil, err
	}
	tasks, err := comparedSamples(r, samples)
	if err != nil {
		return nil, err
	}
	searchOptions := r.Options()
	options := compare.Options{Solver: searchOptions.Solver, TimeLimit: searchOptions.TimeLimit, Store: compare.UserStore(), Resume: true}
	waiting := compare.Table{Title: "Comparing " + e.Name, Columns: []string{}, Rows: [][]string{}}
	w.view(ComparisonView{Table: waiting, Totals: waiting, Notes: []string{}, Running: true})
	comparison := &compare.Comparison{}
	err = w.Work.Do(r.Context, work.Key{Kind: compareWork}, "Comparing "+e.Name, func(ctx context.Context, progress *editor.Progress) error {
		options.Progress = func(done, total int) { progress.Count(fmt.Sprintf("%d of %d runs", done, total), done, total) }
		c, err := compare.Run(ctx, tasks, configurations, options)
		if err == nil {
			comparison = c
		}
		return cmp.Or(err, ctx.Err())
	})
	notes := append([]string{}, comparison.Notes...)
	if err != nil {
		notes = append(notes, fmt.Sprintf("The comparison did not end (%v). Compare again to go on from the finished runs.", err))
	}
	summary := comparison.Summary()
	for _, configuration := range configurations {
		if w.Store.Snapshot().IsUnsound(configuration.Encoding) {
			summary = fmt.Sprintf("%s can return a wrong automaton, so its times prove nothing. %s", configuration.Encoding.Name, summary)
		}
	}
	w.view(ComparisonView{
		Table: comparison.RunsTable(), Verdict: summary, Totals: comparison.TotalsTable(),
		Notes: notes, Plot: comparison.Chart(compare.OnPage),
	})
	if err != nil && (!errors.Is(err, context.Canceled) || len(comparison.Rows) == 0) {
		return nil, err
	}
	if !w.Editor.Can.Comparisons {
		return comparison, w.openReport(comparison)
	}
	return comparison, nil
}

func (w *workbench) view(view ComparisonView) {
	if w.Editor.Can.Comparisons {
		w.Editor.Notify(ComparisonMethod, editor.JSON(view))
	}
}

// configurations returns an encoding and those that it is compared with.
func (w *workbench) configurations(r *feature.Request, e *encoding.Encoding, names []string) ([]compare.Configuration, error) {
	if len(names) == 0 {
		names = defaultBaselines
	}
	load := func(name string) (*encoding.Encoding, error) {
		return encoding.Load(name, filepath.Dir(r.File.Path), r.Newest)
	}
	configurations := []compare.Configuration{{Encoding: e}}
	for _, name := range names {
		others, err := compare.LoadConfigurations(name, load)
		if err != nil {
			return nil, err
		}
		for _, other := range others {
			isSame := func(known compare.Configuration) bool {
				return pathOf(known.Encoding) == pathOf(other.Encoding) && known.Cores == other.Cores && maps.Equal(known.Constants, other.Constants)
			}
			if !slices.ContainsFunc(configurations, isSame) {
				configurations = append(configurations, other)
			}
		}
	}
	for _, configuration := range configurations {
		if err := firstError(configuration.Encoding.Obstacles(r.Options().Solver.Config().AllowScripts)); err != nil {
			return nil, err
		}
	}
	return configurations, nil
}

// comparedSamples returns the samples named, or else the request's own, or those that use its encoding.
func comparedSamples(r *feature.Request, named []uri.URI) ([]search.Task, error) {
	var paths []string
	switch {
	case len(named) > 0:
		for _, sample := range named {
			paths = append(paths, mapper.Path(sample))
		}
	case r.ShowsFault(r.File.Path):
		paths = r.Ordinary(r.Users(r.EncodingOf(r.File.Path)))
	case r.Kind(r.File.Path) != workspace.ASP:
		paths = []string{r.File.Path}
	default:
		paths = r.Ordinary(r.Users(r.File.Path))
	}
	if len(paths) == 0 {
		return nil, errors.New("no sample uses this encoding. Name it in a sample with @encoding")
	}
	tasks := make([]search.Task, len(paths))
	for i, path := range paths {
		task, _, err := taskFor(r.Snapshot, path, encoding.BuiltIn(encoding.Default))
		if err != nil {
			return nil, err
		}
		tasks[i] = task
	}
	return tasks, nil
}

// openReport writes the comparison in each file format to a new folder beside the stored runs, and opens the Markdown.
func (w *workbench) openReport(c *compare.Comparison) error {
	dir, err := newReportFolder()
	if err != nil {
		return err
	}
	for _, format := range compare.Formats {
		if format.Extension == "" {
			continue
		}
		text := format.Render(c)
		switch format.Extension {
		case ".md":
			text += "\n![The times](comparison.svg)\n\nAlso as [CSV](comparison.csv), [JSON](comparison.json) and [LaTeX](comparison.tex).\n"
		case ".svg":
			text = c.Chart(compare.OnWhite)
		}
		if err := source.Write(filepath.Join(dir, "comparison"+format.Extension), text); err != nil {
			return err
		}
	}
	w.Editor.ShowDocument(w.Editor.Session(), filepath.Join(dir, "comparison.md"))
	return nil
}

// newReportFolder falls back on the system's temporary folder where the user has no cache.
func newReportFolder() (string, error) {
	if store := compare.UserStore(); store != nil {
		if dir, err := store.NewReport(); err == nil {
			return dir, nil
		}
	}
	return os.MkdirTemp("", "nfa-lsp-report-")
}
