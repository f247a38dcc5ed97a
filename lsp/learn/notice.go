package learn

import (
	"errors"
	"path/filepath"

	"go.lsp.dev/uri"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa/export"
)

// Method is the notification that carries a [Notice].
const Method = "nfa/result"

// StatusLine returns the result in a few words, as a lens or a status bar shows it.
func (r *Result) StatusLine(snapshot *workspace.Snapshot) string {
	blocked := r.BlockedResult(snapshot)
	switch {
	case r.Running:
		return "learning: " + r.progress
	case blocked != nil && errors.Is(blocked.Err, encoding.ErrFaulty):
		return "the encoding has an error"
	case blocked != nil:
		return "the sample has an error"
	case r.isBlocked():
		return "not learned yet"
	case r.Stale(snapshot):
		return r.Summary() + " (out of date)"
	case r.Fits() && snapshot.IsUnsound(r.Task.Encoding):
		return search.States(r.Automaton.States) + ", but " + filepath.Base(r.Encoding) + " is unsound"
	case r.Note != "":
		return r.Summary() + " (mostly memorised)"
	}
	return r.Summary()
}

// Explanation says why there is no automaton for the present text, or why it is not proved minimal. It may be empty.
func (r *Result) Explanation(snapshot *workspace.Snapshot) string {
	if blocked := r.BlockedResult(snapshot); blocked != nil {
		return blocked.Message
	}
	if r.Stale(snapshot) {
		return ""
	}
	if errors.Is(r.Err, clingo.ErrNotInstalled) {
		return clingo.ErrNotInstalled.Error() // The editor's own offer takes the place of the advice for a terminal.
	}
	if r.Message == "" && r.Fits() && snapshot.IsUnsound(r.Task.Encoding) {
		return "this automaton fits the words, but verify has found that the encoding can return a wrong one"
	}
	return r.Message
}

// A Notice is a result as a client gets it.
type Notice struct {
	search.Report
	URI           uri.URI `json:"uri"`
	Version       int32   `json:"version"`
	Running       bool    `json:"running"`
	Stale         bool    `json:"stale"`
	Blocked       bool    `json:"blocked"`
	DOT           string  `json:"dot"`
	Summary       string  `json:"summary"`
	ClingoMissing bool    `json:"clingoMissing"`
	CanInstall    bool    `json:"canInstall"`
	Unsound       bool    `json:"unsound"`
}

// Notice returns the result as a client gets it.
func (r *Result) Notice(snapshot *workspace.Snapshot) Notice {
	notice := Notice{
		Report: r.Report(), URI: mapper.URI(r.Task.Path), Version: r.Version, Running: r.Running,
		Stale: r.Stale(snapshot), Summary: r.StatusLine(snapshot), ClingoMissing: errors.Is(r.Err, clingo.ErrMissing),
		CanInstall: errors.Is(r.Err, clingo.ErrNotInstalled), Unsound: snapshot.IsUnsound(r.Task.Encoding),
	}
	notice.Message = editor.Prose(r.Explanation(snapshot))
	if blocked := r.BlockedResult(snapshot); blocked != nil {
		notice.Blocked, notice.Status, notice.Version = true, search.Unknown, blocked.Version
	}
	if r.Automaton != nil {
		notice.DOT = export.Drawing(r.Automaton)
	}
	return notice
}
