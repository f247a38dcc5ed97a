package lsp_test

import (
	"context"
	"errors"
	"sync"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

func TestPanicsEndNothing(t *testing.T) {
	lsp.AddFeature(t, func(*feature.Host) feature.Feature {
		return feature.Feature{
			Folding:     func(*feature.Request) []protocol.FoldingRange { panic("in a request") },
			Diagnostics: func(*workspace.Snapshot, *source.File) []source.Problem { panic("in a check") },
			Saved:       func(*workspace.Snapshot, *source.File) { panic("after a save") },
			Learned:     func(*workspace.Snapshot, *learn.Result) { panic("after a run") },
		}
	})
	e := lsptest.Start(t, lsptest.Files{"a.samples": even, "b.samples": "+ a\n- a\n"})
	e.Open("a.samples", "b.samples")
	_, err := lsptest.Try[any](e, protocol.MethodTextDocumentFoldingRange, &protocol.FoldingRangeParams{TextDocument: e.Document("a.samples")})
	if coded, ok := errors.AsType[*jsonrpc2.Error](err); !ok || coded.Code != jsonrpc2.InternalError {
		t.Errorf("got %v", err)
	}
	e.AwaitCode("b.samples", "conflict")
	e.Append("a.samples", "- aaaa\n")
	e.Save("a.samples")
	awaitStates(e, "a.samples", 3)
	for _, cause := range []string{"in a request", "in a check", "after a save", "after a run"} {
		e.AwaitEvent(protocol.MethodWindowLogMessage, cause)
	}
	e.AwaitMessage("internal error")
	e.ExpectPanics()
}

func TestQuestionsWithoutDialogs(t *testing.T) {
	e := lsptest.Config{NoDialogs: true, Files: lsptest.Files{"a.samples": even}}.Start(t)
	e.Open("a.samples")
	e.Result("a.samples")
	for _, choice := range []string{"Dismiss", "Mermaid"} {
		var asking sync.WaitGroup
		e.Forget()
		asking.Go(func() {
			if _, err := e.Execute("nfa.export", "a.samples"); err != nil {
				t.Error(err)
			}
		})
		e.AwaitMessage("code actions")
		e.Act("a.samples", "# even", choice)
		asking.Wait()
	}
	lsptest.Contains(t, e.Text("a.mmd"), "q1")
	if first := e.Actions("a.samples", "# even")[0]; first.Command.Command != "nfa.learn" {
		t.Errorf("after the answer, the first action is %q", first.Title)
	}
}

func TestSlowRequestHoldsUpNothing(t *testing.T) {
	began := make(chan struct{})
	lsp.AddFeature(t, func(host *feature.Host) feature.Feature {
		return feature.Feature{Commands: map[string]feature.Handler{"slow": func(r *feature.Request) (any, error) {
			return nil, host.Work.Do(r.Context, work.Key{Kind: "slow"}, "Slow", func(ctx context.Context, _ *editor.Progress) error {
				began <- struct{}{}
				<-ctx.Done()
				return ctx.Err()
			})
		}}}
	})
	e := lsptest.Start(t, lsptest.Files{"a.samples": even})
	var asking sync.WaitGroup
	asking.Go(func() {
		_, err := e.Execute("slow", "a.samples")
		if coded, ok := errors.AsType[*jsonrpc2.Error](err); !ok || coded.Code != protocol.CodeRequestCancelled {
			t.Errorf("got %v", err)
		}
	})
	<-began
	e.Open("a.samples")
	awaitStates(e, "a.samples", 2)
	<-began // It is called again once learning is over.
	e.Notify(protocol.MethodCancelRequest, &protocol.CancelParams{ID: protocol.Integer(2)})
	asking.Wait()
}
