package lsp_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"nfa-lsp/lsp"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
)

// cancelledCommands has the further arguments with which each command is costly.
// A request needs no row, as all get the same params.
var cancelledCommands = map[string][][]any{
	"nfa.answer":              {{}},
	"nfa.cancel":              {{}},
	"nfa.compare":             {{[]string{"plain"}}},
	"nfa.enough":              {{}},
	"nfa.export":              {{"regex", map[string]bool{"determinize": true}}},
	"nfa.label":               {{[]string{"a"}, true}},
	"nfa.installClingo":       {{}},
	"nfa.readAs":              {{map[string]string{"label": "+"}}},
	"nfa.learn":               {{}},
	"nfa.openFinding":         {{"unsound"}},
	"nfa.pin":                 {{}},
	"nfa.profile":             {{}},
	"nfa.removeByteOrderMark": {{}},
	"nfa.render":              {{"svg"}, {"regex"}, {"dot", map[string]bool{"determinize": true}}},
	"nfa.runOn":               {{}},
	"nfa.settle":              {{}},
	"nfa.showAnswers":         {{}},
	"nfa.solve":               {{}},
	"nfa.solveMore":           {{}},
	"nfa.solveWith":           {{}},
	"nfa.stopSolving":         {{}},
	"nfa.variant":             {{"no such encoding"}},
	"nfa.verify":              {{}},
	"nfa.why":                 {{}},
}

// startsARun has the commands that answer at once, and leave a run for nfa.cancel to end.
var startsARun = map[string]bool{"nfa.installClingo": true, "nfa.learn": true, "nfa.solve": true, "nfa.solveMore": true, "nfa.solveWith": true}

// TestEveryRequestCanBeCancelled has its other half in cmd/nfa-lsp. The time limit
// is an hour, so work that a cancel does not reach outlasts the test's patience.
func TestEveryRequestCanBeCancelled(t *testing.T) {
	const headStart = 100 * time.Millisecond
	t.Setenv("XDG_CACHE_HOME", t.TempDir()) // Comparisons keep their runs there.
	for name, marker := range map[string]string{
		"hard.samples": "+ s‸", "wide.samples": "+ s‸", "slow.samples": "+ ‸a", "slow.lp": "‸in(", "pigeons.lp": "‸in(", "long.lp": "‸e(",
	} {
		t.Run(name, func(t *testing.T) {
			methods := lsp.RecordMethods(t)
			e := lsptest.Config{Files: lsptest.Oversized(), Settings: map[string]any{"timeLimit": "1h"}, Choice: "."}.Start(t)
			cancelRuns := func() {
				lsptest.Call[protocol.LSPAny](e, protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: "nfa.cancel"})
			}
			e.Open(name)
			e.Diagnostics(name)
			if strings.HasSuffix(name, ".samples") {
				e.AwaitResult(name, func(r learn.Notice) bool { return r.States > 0 || r.LowerBound > 1 || name == "slow.samples" })
			}
			cancelRuns()
			lsptest.AwaitIdle(t)

			try := func(what, method string, params any) {
				err := e.CallAndCancel(method, params, headStart)
				if errors.Is(err, context.DeadlineExceeded) {
					t.Fatalf("%s was not answered", what)
				}
				if startsARun[what] {
					cancelRuns()
				}
				t.Logf("%s: %.80v", what, err)
				lsptest.AwaitIdle(t)
			}
			at := e.At(name, marker)
			whole := protocol.Range{End: protocol.Position{Line: 1 << 30}}
			for _, method := range methods() {
				if !strings.HasPrefix(method, "nfa.") {
					params := map[string]any{"textDocument": at.TextDocument, "uri": at.TextDocument.URI, "newName": "other", "query": "e", "position": at.Position}
					if strings.HasSuffix(method, "/range") || method == protocol.MethodTextDocumentInlayHint {
						params["position"], params["range"] = nil, whole
					}
					try(method, method, params)
					continue
				}
				if cancelledCommands[method] == nil {
					t.Errorf("%s has no row in cancelledCommands", method)
				}
				for _, arguments := range cancelledCommands[method] {
					command := feature.Command("", method, e.Path(name), arguments...)
					try(method, protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: method, Arguments: command.Arguments})
				}
			}
		})
	}
}
