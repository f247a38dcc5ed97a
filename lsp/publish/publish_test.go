package publish

import (
	"fmt"
	"io"
	"net"
	"path/filepath"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/watch"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

func TestClosedFilesLeaveNoJob(t *testing.T) {
	client, server := net.Pipe()
	defer client.Close()
	go io.Copy(io.Discard, client) //nolint:errcheck // It ends with the pipe.
	e := editor.New(t.Context(), editor.NewConn(jsonrpc2.NewHeaderStream(server)), protocol.ClientCapabilities{})
	store := workspace.NewStore(watch.New(func(string) bool { return false }, func(error) {}), "")
	publisher := NewPublisher(e, store, func(_ *workspace.Snapshot, file *source.File) []source.Problem {
		return []source.Problem{{Location: file.At(source.Span{}), Severity: source.Error}}
	})
	dir := t.TempDir()
	for i := range 100 {
		path := filepath.Join(dir, fmt.Sprint(i, ".lp"))
		store.Open(source.NewFile(path, ""), "", 1)
		publisher.Changed(path)
		store.Close(path)
		publisher.Changed(path)
	}
	e.Wait()
	if len(publisher.jobs) > 0 {
		t.Errorf("%d jobs are left", len(publisher.jobs))
	}
}
