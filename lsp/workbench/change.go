package workbench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/workspace"
)

// A history holds the last two versions of an encoding that ran on one sample.
// The workbench's lock guards it.
type history struct {
	previous, latest version
	// task is that of the latest run, and sampleKey is its key without the encoding.
	task      search.Task
	sampleKey search.Key
	// requested says that the unaided searches have been started since the latest run.
	requested bool
}

// A version is one text of an encoding.
type version struct {
	*encoding.Encoding
	// unaided is the result of a search with no help and no cache, or nil before that search.
	// Only the figures of such searches can be compared.
	unaided *search.Result
}

// recordVersion adds a run to the history of its encoding and sample. It starts no search.
func (w *workbench) recordVersion(result *learn.Result) {
	task := result.Task
	failed := result.Err != nil && !errors.Is(result.Err, clingo.ErrTimeLimit)
	if task.Encoding == nil || task.Encoding.BuiltIn || failed {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	key := pair{pathOf(task.Encoding), task.Path}
	h, found := w.histories.Get(key)
	if !found {
		h = &history{}
		w.histories.Add(key, h)
	}
	sampleKey := task.Key()
	clear(sampleKey.Encoding[:])
	if sampleKey != h.sampleKey {
		// The lens compares versions of the encoding on the same words, so new words start a new history.
		*h = history{sampleKey: sampleKey}
	}
	if h.latest.Encoding == nil || h.latest.Fingerprint() != task.Encoding.Fingerprint() {
		h.previous, h.latest = h.latest, version{Encoding: task.Encoding}
	}
	w.Work.Cancel(changeWork.On(task.Path))
	h.task, h.requested = task, false
	if h.previous.Encoding != nil {
		w.Editor.Refresh() // The client may have asked for the lenses before this run was recorded.
	}
}

// changeOn returns the title of the lens that compares an encoding's present text with its previous
// one on a sample, or "" if there is none yet. The figures take two more searches, so the first
// request for the lens starts those, and the client is told when they have ended.
func (w *workbench) changeOn(snapshot *workspace.Snapshot, key pair) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	h, found := w.histories.Get(key)
	if !found || h.previous.Encoding == nil || snapshot.Stale(workspace.SourcesOf(h.latest.Encoding)) {
		return ""
	}
	if h.previous.unaided != nil && h.latest.unaided != nil {
		return describeChange(*h.previous.unaided, *h.latest.unaided)
	}
	if !h.requested {
		h.requested = true
		w.Work.Go(changeWork.On(key.sample), "", func(ctx context.Context, _ *editor.Progress) error { return w.searchUnaided(ctx, h) })
	}
	return ""
}

// searchUnaided gives an unaided result to each version that lacks one.
func (w *workbench) searchUnaided(ctx context.Context, h *history) error {
	for _, v := range []*version{&h.previous, &h.latest} {
		w.mu.Lock()
		known, task := *v, h.task
		w.mu.Unlock()
		if known.unaided != nil || known.Encoding == nil {
			continue
		}
		task.Encoding, task.Unaided = known.Encoding, true
		result := search.Learn(ctx, task, w.Store.Snapshot().Options())
		w.mu.Lock()
		if ctx.Err() == nil {
			v.unaided = &result
		}
		w.mu.Unlock()
	}
	w.Editor.Refresh()
	return ctx.Err()
}

// describeChange returns a line such as "5 states, ground rules -38 %, 0.21 s (was 0.48 s)".
func describeChange(before, after search.Result) string {
	text := outcome(after)
	if text != outcome(before) {
		text += " (was " + outcome(before) + ")"
	}
	// The figures of a run that was stopped lack its last call.
	if before.Err != nil || after.Err != nil {
		return text
	}
	percent := math.Round(100 * float64(after.Stats.Rules-before.Stats.Rules) / float64(max(before.Stats.Rules, 1)))
	rules := fmt.Sprintf("%+.0f %%", percent)
	if after.Stats.Rules == before.Stats.Rules {
		rules = "unchanged"
	}
	return fmt.Sprintf("%s, ground rules %s, %s (was %s)", text, rules, seconds(after.Stats.Time), seconds(before.Stats.Time))
}

func outcome(result search.Result) string {
	switch {
	case errors.Is(result.Err, clingo.ErrTimeLimit):
		return "timed out"
	case result.Err != nil:
		return "failed"
	case result.Fits():
		return search.States(result.Automaton.States)
	}
	return result.Summary()
}

func seconds(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.3f s", d.Seconds())
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}
