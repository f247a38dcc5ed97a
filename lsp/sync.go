package lsp

import (
	"fmt"
	"path/filepath"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// notified handles a notification, before the next message is read.
func (s *server) notified(method string, params []byte) error {
	switch method {
	case protocol.MethodInitialized:
		s.config.changed(nil)
	case protocol.MethodTextDocumentDidOpen:
		return decodeAndCall(params, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return decodeAndCall(params, s.didChange)
	case protocol.MethodTextDocumentDidSave:
		return decodeAndCall(params, func(p *protocol.DidSaveTextDocumentParams) { s.didSave(mapper.Path(p.TextDocument.URI)) })
	case protocol.MethodTextDocumentDidClose:
		return decodeAndCall(params, func(p *protocol.DidCloseTextDocumentParams) { s.didClose(mapper.Path(p.TextDocument.URI)) })
	case protocol.MethodWorkspaceDidChangeConfiguration:
		return decodeAndCall(params, func(p *protocol.DidChangeConfigurationParams) { s.config.changed(p.Settings) })
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return decodeAndCall(params, func(p *protocol.DidChangeWorkspaceFoldersParams) { s.changeFolders(p.Event) })
	case protocol.MethodWindowWorkDoneProgressCancel:
		return decodeAndCall(params, func(p *protocol.WorkDoneProgressCancelParams) { s.Editor.Cancel(p.Token) })
	}
	return nil
}

func (s *server) didOpen(p *protocol.DidOpenTextDocumentParams) {
	path := mapper.Path(p.TextDocument.URI)
	file := source.NewFile(path, p.TextDocument.Text)
	if s.refuseIfTooLarge(file) {
		return
	}
	s.Store.Open(file, string(p.TextDocument.LanguageID), p.TextDocument.Version)
	s.Runs.Opened(path)
	for _, f := range s.features {
		if f.Opened != nil {
			f.Opened(path)
		}
	}
	s.Problems.Changed(path)
}

func (s *server) didChange(p *protocol.DidChangeTextDocumentParams) {
	path, snapshot := mapper.Path(p.TextDocument.URI), s.Store.Snapshot()
	if !snapshot.IsOpen(path) {
		return
	}
	file, _ := snapshot.Read(path) // An open file is always there.
	file = s.Editor.Map.Change(file, p.ContentChanges)
	if s.refuseIfTooLarge(file) {
		s.didClose(path)
		return
	}
	reloaded := s.Store.Change(file, p.TextDocument.Version)
	if reloaded {
		s.didSave(path)
		return
	}
	s.Runs.Edited(path)
	s.Problems.Changed(path)
}

// refuseIfTooLarge tells the user if a buffer exceeds the size limit of files on disk, and reports
// whether it does.
func (s *server) refuseIfTooLarge(file *source.File) bool {
	tooLarge := len(file.Text) > source.MaxSize
	if tooLarge {
		s.Editor.Show(protocol.MessageTypeError, fmt.Sprintf("%s is larger than the limit of %d MiB. Make it smaller and open it again.", filepath.Base(file.Path), source.MaxSize>>20))
	}
	return tooLarge
}

func (s *server) didSave(path string) {
	s.Store.Save(path)
	s.Runs.Saved(path)
	s.saved(path)
}

func (s *server) didClose(path string) {
	s.Store.Close(path)
	s.Runs.Closed(path)
	s.Problems.Changed(path)
}

func (s *server) diskChanged(paths []string) {
	paths = s.Store.DiskChanged(paths)
	if len(paths) > 0 {
		s.Runs.DiskChanged(paths)
		s.saved(paths...)
	}
}

// changeFolders returns a channel that closes when the new folders are scanned.
func (s *server) changeFolders(event protocol.WorkspaceFoldersChangeEvent) <-chan struct{} {
	scanned := make(chan struct{})
	s.roots.Add(func() {
		defer close(scanned)
		for _, folder := range event.Removed {
			s.Store.RemoveFolder(mapper.Path(folder.URI))
			s.watcher.RemoveRoot(s.session, mapper.Path(folder.URI))
		}
		for _, folder := range event.Added {
			if folder.URI.IsFile() {
				s.Store.AddFolder(mapper.Path(folder.URI))
				s.watcher.AddRoot(s.session, mapper.Path(folder.URI))
			}
		}
		s.Store.Refresh() // The last snapshot may hold the old list of files.
		s.Runs.Rescanned()
		s.Problems.Changed()
	})
	return scanned
}

// saved tells the features of files that have a new text on disk.
func (s *server) saved(paths ...string) {
	s.Problems.Changed()
	s.Runs.After(func(snapshot *workspace.Snapshot) {
		for _, path := range paths {
			for _, f := range s.featuresFor(snapshot.Kind(path)) {
				if f.Saved == nil {
					continue
				}
				if file, err := snapshot.Newest(path); err == nil {
					f.Saved(snapshot, file)
				}
			}
		}
	})
}

func (s *server) learned(snapshot *workspace.Snapshot, result *learn.Result) {
	for _, f := range s.features {
		if f.Learned != nil {
			_ = s.Editor.Guard(func() { f.Learned(snapshot, result) })
		}
	}
}

func (s *server) closed(path string) {
	for _, f := range s.features {
		if f.Closed != nil {
			f.Closed(path)
		}
	}
}

func (s *server) check(snapshot *workspace.Snapshot, file *source.File) (problems []source.Problem) {
	for _, f := range s.featuresFor(snapshot.Kind(file.Path)) {
		if f.Diagnostics != nil {
			_ = s.Editor.Guard(func() { problems = append(problems, f.Diagnostics(snapshot, file)...) })
		}
	}
	return problems
}
