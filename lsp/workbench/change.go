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

// A history is the last two versions of an encoding that ran on one sample.
// The workbench's lock guards it.
type history struct {
	previous, latest version
	// question is the key of the results' task, without its encoding.
	question search.Key
}

// A version is an encoding with its result, or nil while it has none that
// was unaided and started from nothing. Only such runs can be compared.
type version struct {
	*encoding.Encoding
	cold *search.Result
}

// noteVersion records a run, and has the runs made that its comparison lacks.
func (w *workbench) noteVersion(result *learn.Result) {
	task := result.Task
	if task.Encoding == nil || task.Encoding.BuiltIn || result.Err != nil && !errors.Is(result.Err, clingo.ErrTimeLimit) {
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
	question := task.Key()
	clear(question.Encoding[:])
	if question != h.question {
		// A change is shown after a save of the encoding, so new words cost no run of the old version.
		h.question, h.previous, h.latest.cold = question, version{}, nil
	}
	if h.latest.Encoding == nil || h.latest.Fingerprint() != task.Encoding.Fingerprint() {
		h.previous, h.latest = h.latest, version{Encoding: task.Encoding}
	}
	w.Work.Cancel(changeWork.On(task.Path))
	if h.previous.Encoding != nil {
		w.Work.Go(changeWork.On(task.Path), "", func(ctx context.Context, _ *editor.Progress) error { return w.measure(ctx, h, task) })
	}
}

// measure gives both versions an unaided result.
func (w *workbench) measure(ctx context.Context, h *history, task search.Task) error {
	for _, v := range []*version{&h.previous, &h.latest} {
		w.mu.Lock()
		known := *v
		w.mu.Unlock()
		if known.cold != nil || known.Encoding == nil {
			continue
		}
		task.Encoding, task.Unaided = known.Encoding, true
		result := search.Learn(ctx, task, w.Store.Snapshot().Options())
		w.mu.Lock()
		if ctx.Err() == nil {
			v.cold = &result
		}
		w.mu.Unlock()
	}
	w.Editor.Refresh()
	return ctx.Err()
}

// changeOn returns how an encoding's present text differs from its previous one on a sample, or "".
func (w *workbench) changeOn(snapshot *workspace.Snapshot, key pair) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	h, found := w.histories.Get(key)
	if !found || h.previous.cold == nil || h.latest.cold == nil || snapshot.Stale(workspace.SourcesOf(h.latest.Encoding)) {
		return ""
	}
	return describeChange(*h.previous.cold, *h.latest.cold)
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
