package workbench_test

import (
	"fmt"
	"testing"

	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/lsp/lsptest"
)

func TestTheFindingsOfTheOldestEncodingMakeRoom(t *testing.T) {
	const keptReports = 64
	files := lsptest.Files{"mine.lp": probetest.Text(t, "plain", ":- negative(W), accepted(W). => % gone")}
	// These have an obstacle, so their reports need no solver.
	var others []string
	for i := range keptReports {
		name := fmt.Sprintf("other%d/blocked.lp", i)
		others, files[name] = append(others, name), probetest.Text(t, "plain", "#script (python)\n#end.")
	}
	e := lsptest.Start(t, files)
	verifyAll := func(names ...string) {
		for _, name := range names {
			e.Open(name)
			e.Save(name)
			e.AwaitLens(name, "Verify: ")
			if name != "mine.lp" {
				e.Close(name) // Each save checks all open files again.
			}
		}
	}
	verifyAll("mine.lp")
	e.AwaitCode("mine.lp", "unsound")
	verifyAll(others[1:]...)
	e.AwaitCode("mine.lp", "unsound")
	verifyAll(others[0])
	e.AwaitNoCode("mine.lp", "unsound")
}
