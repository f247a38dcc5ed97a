//go:build unix

package setup_test

import (
	"os"
	"path/filepath"
	"testing"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/install"
	"nfa-lsp/clingo/install/installtest"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/setup"
)

// files has an encoding of which only clingo can tell what it allows.
func files(t *testing.T) lsptest.Files {
	return lsptest.Files{"mine.lp": probetest.Text(t, "plain", ":- final(I), final(J), I < J."), "a.samples": "@encoding mine.lp\n+ aa\n- a\n"}
}

func TestInstallsAfterConsentAndGoesOnLearning(t *testing.T) {
	installtest.New(t).AddMicromamba()
	e := lsptest.Config{Files: files(t), Choice: "Install"}.Start(t)
	e.Open("a.samples")
	e.AwaitEvent(protocol.MethodWindowShowMessageRequest, "micromamba create")
	e.AwaitResult("a.samples", func(r learn.Notice) bool { return r.Status == search.Minimal })
}

func TestInstallsNothingWithoutConsent(t *testing.T) {
	installtest.New(t).AddMicromamba()
	e := lsptest.Start(t, files(t))
	e.Open("a.samples")
	if r := e.Result("a.samples"); !r.CanInstall {
		t.Errorf("got %+v", r)
	}
	e.Act("a.samples", "+ aa", "Install clingo")
	if _, err := os.Stat(install.Prefix()); err == nil {
		t.Error("clingo was installed")
	}
}

func TestNoManagerFromTheWorkspaceIsOffered(t *testing.T) {
	m := installtest.New(t)
	m.AddMicromamba()
	t.Setenv("CONDA_PREFIX", filepath.Dir(filepath.Dir(m.AddClingo(filepath.Join(m.Bin, "env", "bin", "clingo")))))
	e := lsptest.Config{Files: files(t), Dir: m.Bin, Choice: "Install"}.Start(t)
	e.Open("a.samples")
	e.AwaitMessage("no package manager")
}

func TestAnUntrustedWorkspaceInstallsNothing(t *testing.T) {
	installtest.New(t).AddMicromamba()
	e := lsptest.Config{Files: files(t), Choice: "Install", Settings: map[string]any{"trusted": false}}.Start(t)
	if _, err := e.Execute(setup.Install, "a.samples"); err == nil || len(e.Events(protocol.MethodWindowShowMessageRequest)) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestTheOfferWaitsUntilClingoIsNeeded(t *testing.T) {
	installtest.New(t).AddMicromamba()
	e := lsptest.Start(t, lsptest.Files{"a.samples": "+ aa\n- a\n"})
	e.Open("a.samples")
	if r := e.Result("a.samples"); r.Status != search.Minimal || len(e.Events(protocol.MethodWindowShowMessageRequest)) > 0 {
		t.Errorf("got %+v", r)
	}
	_, _ = e.Execute("nfa.verify", "a.samples") // It cannot succeed.
	e.AwaitEvent(protocol.MethodWindowShowMessageRequest, "Install clingo")
}
