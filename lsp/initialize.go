package lsp

import (
	"errors"
	"maps"
	"os"
	"slices"
	"syscall"
	"time"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/cache"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/publish"
	"nfa-lsp/lsp/watch"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
)

// scanWait is how long the start waits for the list of the workspace's files.
// A larger workspace is scanned on in the background.
const scanWait = time.Second

// processPollInterval is how often the server checks that the editor's process is still alive.
const processPollInterval = 2 * time.Second

func (s *server) initialize(params []byte) (result any, err error) {
	err = decodeAndCall(params, func(p *protocol.InitializeParams) {
		s.assemble(p)
		folders, _ := p.WorkspaceFolders.Get()
		if root := p.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // Older clients send only this.
			folders = []protocol.WorkspaceFolder{{URI: *root}}
		}
		select {
		case <-s.changeFolders(protocol.WorkspaceFoldersChangeEvent{Added: folders}):
		case <-time.After(scanWait):
		}
		// The editor's process is out of sight if it runs on another machine, or outside our container.
		if pid := p.ProcessID; pid != nil && alive(int(*pid)) {
			s.Editor.Go(func() { s.endWithProcess(int(*pid)) })
		}
		s.phase = serving
		result = &protocol.InitializeResult{
			Capabilities: s.capabilities(),
			ServerInfo:   protocol.ServerInfo{Name: "nfa-lsp", Version: protocol.NewOptional(s.options.Version)},
		}
	})
	return result, err
}

// assemble builds the parts of the server, now that the client is known.
func (s *server) assemble(p *protocol.InitializeParams) {
	s.Editor = editor.New(s.session, s.conn, p.Capabilities)
	s.started.Store(s.Editor)
	s.watcher = watch.New(func(path string) bool { return workspace.KindOf(path) != 0 }, func(err error) {
		s.Editor.WarnOnce("watch", "Not all folders can be watched, so new files may not be noticed ("+
			err.Error()+"). The files that are in use are still checked. On Linux, raise the limits fs.inotify.max_user_watches and max_user_instances.")
	})
	s.roots = s.Editor.NewSerial()
	s.Store = workspace.NewStore(s.watcher, s.options.CacheDir)
	s.Work = work.NewPool(s.Editor)
	s.Problems = publish.NewPublisher(s.Editor, s.Store, s.check)
	s.Runs = learn.NewScheduler(s.Editor, s.Store, s.Work, s.Problems, cache.New(s.options.CacheDir), learn.Listener{Learned: s.learned, Closed: s.closed})
	s.config = newConfiguration(&s.Host, s.options.Settings, p.InitializationOptions)
	for _, newFeature := range features {
		s.features = append(s.features, newFeature(&s.Host))
	}
	s.Editor.Go(func() {
		s.watcher.Run(s.session, func(paths []string) { _ = s.Editor.Guard(func() { s.diskChanged(paths) }) })
	})
}

// endWithProcess ends the session when the editor's process ends. Waiting for the end of our input is
// not enough, since another process may have inherited the pipe.
func (s *server) endWithProcess(pid int) {
	for alive(pid) {
		select {
		case <-s.session.Done():
			return
		case <-time.After(processPollInterval):
		}
	}
	s.end(nil)
}

func alive(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer process.Release() //nolint:errcheck // It only frees a handle.
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

func (s *server) capabilities() protocol.ServerCapabilities {
	var commands, triggers []string
	for _, f := range s.features {
		commands = slices.AppendSeq(commands, maps.Keys(f.Commands))
		triggers = append(triggers, f.CompletionTriggers...)
	}
	slices.Sort(commands)
	slices.Sort(triggers)
	encoding := protocol.PositionEncodingKindUTF16
	if s.Editor.Map.UTF8 {
		encoding = protocol.PositionEncodingKindUTF8
	}
	yes := protocol.Boolean(true)
	var rename protocol.RenameProvider = yes
	if s.Editor.Can.PrepareRename {
		rename = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	return protocol.ServerCapabilities{
		PositionEncoding: encoding,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: &protocol.SaveOptions{},
		},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
			FileOperations:   &protocol.FileOperationOptions{WillRename: anyFile},
		},
		CodeActionProvider:         yes,
		CodeLensProvider:           &protocol.CodeLensOptions{},
		CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: slices.Compact(triggers)},
		DefinitionProvider:         yes,
		DocumentFormattingProvider: yes,
		DocumentHighlightProvider:  yes,
		DocumentLinkProvider:       &protocol.DocumentLinkOptions{},
		DocumentSymbolProvider:     yes,
		ExecuteCommandProvider:     protocol.ExecuteCommandOptions{Commands: slices.Compact(commands)},
		FoldingRangeProvider:       yes,
		HoverProvider:              yes,
		InlayHintProvider:          yes,
		ReferencesProvider:         yes,
		RenameProvider:             rename,
		SemanticTokensProvider:     &protocol.SemanticTokensOptions{Legend: mapper.Legend(), Full: yes, Range: yes},
		SignatureHelpProvider:      &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
		WorkspaceSymbolProvider:    yes,
	}
}
