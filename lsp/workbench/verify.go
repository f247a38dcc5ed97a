package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/verify"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// quickLimit is the time limit for each tiny sample of the quick pass, which runs after a save.
const quickLimit = 10 * time.Second

// maxReports is how many encodings keep their findings. Those of the one that was used longest ago go first.
const maxReports = 64

// A verification is the latest report on an encoding.
type verification struct {
	*verify.Report
	thorough bool
}

// verifyOwner returns the name under which the findings on an encoding are published.
func verifyOwner(path string) string { return "verify " + path }

func (w *workbench) lastVerification(path string) verification {
	w.mu.Lock()
	defer w.mu.Unlock()
	last, _ := w.verifications.Get(workspace.Resolve(path))
	return last
}

// verifyQuickly starts the quick pass on the encodings that a file is part of. An encoding that
// changed while closed, as in a checkout, is not verified and only loses its old findings.
func (w *workbench) verifyQuickly(file *source.File) {
	w.Work.Go(savedWork.On(file.Path), "", func(context.Context, *editor.Progress) error {
		snapshot := w.Store.Snapshot()
		for _, path := range w.mainFiles(snapshot, file) {
			e, err := load(snapshot, path)
			inEditor := snapshot.IsOpen(path) || snapshot.IsOpen(file.Path)
			if err != nil || !inEditor {
				w.Problems.Set(verifyOwner(workspace.Resolve(path)), nil)
				w.setUnsound(path, false)
				continue
			}
			w.startQuickPass(e)
		}
		return nil
	})
}

// verifyIfOutdated verifies an encoding that has just run, unless its present text is verified
// already. An encoding that was never verified is skipped if its rules show it to be sound.
func (w *workbench) verifyIfOutdated(snapshot *workspace.Snapshot, result *learn.Result) {
	e := result.Task.Encoding
	if result.Err != nil || e.BuiltIn {
		return
	}
	last := w.lastVerification(pathOf(e))
	holds := last.Report != nil && len(last.Obstacles) == 0 && !snapshot.Stale(workspace.SourcesOf(last.Encoding))
	if holds || last.Report == nil && e.Properties.Sound {
		return
	}
	if loaded, err := load(snapshot, e.Paths()[0]); err == nil {
		w.startQuickPass(loaded)
	}
}

func (w *workbench) startQuickPass(e *encoding.Encoding) {
	options := w.verifyOptions(e)
	options.TimeLimit = min(cmp.Or(options.TimeLimit, quickLimit), quickLimit)
	w.Work.Go(quickVerifyWork.On(pathOf(e)), "", func(ctx context.Context, _ *editor.Progress) error {
		return w.showVerification(ctx, verification{Report: verify.Run(ctx, e, options)})
	})
}

// setUnsound records whether an encoding is unsound, and publishes its results again if that has
// changed.
func (w *workbench) setUnsound(path string, unsound bool) {
	if w.Store.SetUnsound(path, unsound) {
		w.Runs.Republish()
	}
}

// verifyOptions adds the samples of the last findings, so that a fault which
// only the thorough pass can find stays until it is mended.
func (w *workbench) verifyOptions(e *encoding.Encoding) verify.Options {
	searchOptions := w.Store.Snapshot().Options()
	options := verify.Options{Solver: searchOptions.Solver, TimeLimit: searchOptions.TimeLimit, Cache: w.verified}
	if last := w.lastVerification(pathOf(e)); last.Report != nil {
		for _, finding := range last.Findings {
			if finding.Errors == 0 || e.AllowsErrors() {
				options.Files = append(options.Files, finding.Case)
			}
		}
	}
	return options
}

// showVerification shows a verification, unless it was interrupted or a better one is shown.
func (w *workbench) showVerification(ctx context.Context, v verification) error {
	path, snapshot := pathOf(v.Encoding), w.Store.Snapshot()
	problems := v.Obstacles
	if !w.isMisspelt(snapshot, v.Encoding) {
		problems = slices.Concat(v.Problems(), problems)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	last, _ := w.verifications.Get(path)
	lastHolds := last.Report != nil && !snapshot.Stale(workspace.SourcesOf(last.Encoding))
	lastIsMoreThorough := lastHolds && last.thorough && last.Err == nil && !v.thorough
	lastIsNewer := lastHolds && snapshot.Stale(workspace.SourcesOf(v.Encoding))
	if ctx.Err() != nil || lastIsMoreThorough || lastIsNewer {
		return ctx.Err()
	}
	// If the text cannot run, the faults that were found before are kept.
	if len(v.Obstacles) == 0 || last.Report == nil {
		w.verifications.Add(path, v)
	}
	// A pass that stopped early can show that the encoding is unsound, but not that it is sound.
	if v.Err == nil || v.Has(verify.Unsound) {
		w.setUnsound(path, v.Has(verify.Unsound))
	}
	w.Problems.Set(verifyOwner(path), problems)
	w.Editor.Refresh()
	return nil
}

// verify is the thorough pass, which also tries the open samples that use the encoding.
func (w *workbench) verify(r *feature.Request) (any, error) {
	e, err := w.subject(r)
	if err != nil {
		return nil, err
	}
	options := w.verifyOptions(e)
	options.Thorough = true
	for _, path := range r.Open() {
		if r.Kind(path) == workspace.Samples && (path == r.File.Path || r.Uses(path, pathOf(e))) {
			if task, _, err := taskFor(r.Snapshot, path, e); err == nil {
				options.Files = append(options.Files, verify.CaseOf(task))
			}
		}
	}
	var report *verify.Report
	err = w.Work.Do(r.Context, verifyWork.On(pathOf(e)), "Verifying "+e.Name, func(ctx context.Context, progress *editor.Progress) error {
		options.Progress = func(done, total int) { progress.Count(fmt.Sprintf("%d of %d samples", done, total), done, total) }
		report = verify.Run(ctx, e, options)
		return w.showVerification(ctx, verification{report, true})
	})
	if err != nil {
		return nil, err
	}
	if err := firstError(report.Obstacles); err != nil {
		return nil, err
	}
	kind, message := protocol.MessageTypeInfo, e.Name+": "+report.Summary()
	if !report.Clean() {
		kind = protocol.MessageTypeWarning
	}
	if len(report.Findings) > 0 {
		first := report.Problems()[0]
		message += fmt.Sprintf(" (line %d: %s)", first.Line(), report.Findings[0].Message())
	}
	w.Editor.Show(kind, message)
	return report, nil
}

// findingActions offers the samples of the findings on the lines asked about.
func (w *workbench) findingActions(r *feature.Request, path string) (actions []protocol.CodeAction) {
	v := w.lastVerification(path)
	if v.Report == nil || r.Stale(workspace.SourcesOf(v.Encoding)) {
		return nil
	}
	first, last := r.File.LineAt(r.Span.Start), r.File.LineAt(r.Span.End)
	for _, finding := range v.Findings {
		for _, problem := range finding.Problems(v.Encoding) {
			if problem.File.Path == r.File.Path && problem.File.LineAt(problem.Start) <= last && first <= problem.File.LineAt(problem.End) {
				title := fmt.Sprintf("Open the sample that shows this (%s)", finding.Kind)
				action := feature.Action(feature.Command(title, OpenFinding, path, finding.Kind))
				action.Kind, action.Diagnostics = new(protocol.CodeActionKindQuickFix), []protocol.Diagnostic{r.Map.Diagnostic(problem)}
				actions = append(actions, action)
				break
			}
		}
	}
	return actions
}

// openFinding writes a finding's shrunk sample beside the encoding, and opens it.
func (w *workbench) openFinding(r *feature.Request) (any, error) {
	var kind verify.Kind
	e, err := w.subject(r)
	err = cmp.Or(err, r.Scan(&kind))
	if err != nil {
		return nil, err
	}
	var findings []verify.Finding
	if v := w.lastVerification(pathOf(e)); v.Report != nil && !r.Stale(workspace.SourcesOf(v.Encoding)) {
		findings = v.Findings
	}
	i := slices.IndexFunc(findings, func(f verify.Finding) bool { return kind == "" || f.Kind == kind })
	if i < 0 {
		return nil, errors.New("no such fault has been found in the present text of the encoding. Run Verify first")
	}
	stem := filepath.Join(filepath.Dir(r.File.Path), e.Name)
	if !e.BuiltIn {
		stem = strings.TrimSuffix(e.Paths()[0], ".lp")
	}
	text := findings[i].Text(e.Name)
	path, err := createNumbered(stem+"-"+string(findings[i].Kind), ".samples", func(path string) error {
		if earlier, err := source.Read(path); err == nil && earlier.Text == text {
			return nil
		}
		return source.WriteNew(path, text)
	})
	if err != nil {
		return nil, err
	}
	return w.show(r, path), nil
}
