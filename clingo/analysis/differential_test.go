package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/syntax/syntaxtest"
	"nfa-lsp/source"
)

func TestNeverCallsASafeRuleUnsafe(t *testing.T) {
	for name, grammar := range map[string]syntaxtest.Grammar{"rules": syntaxtest.Rules, "language": syntaxtest.Language} {
		t.Run(name, func(t *testing.T) {
			safe, unsafe, found := 0, 0, 0
			version := syntaxtest.Version(t)
			syntaxtest.Repeat(t, 600, func(random *rand.Rand) error {
				text := strings.Join(grammar.Words(random), " ")
				diagnosis := syntaxtest.Diagnose(t, text)
				if !diagnosis.Unsafe && strings.Contains(diagnosis.Output, "*** ERROR") {
					return nil // clingo stopped before it checked safety
				}
				problems := analyse(text, analysis.Contract{Clingo: func() string { return version }}).Check()
				i := slices.IndexFunc(problems, func(p source.Problem) bool { return p.Code == "unsafe" })
				switch {
				case !diagnosis.Unsafe && i >= 0:
					return fmt.Errorf("%s\n%v", text, problems[i])
				case !diagnosis.Unsafe:
					safe++
				case i >= 0:
					found++
					fallthrough
				default:
					unsafe++
				}
				return nil
			})
			t.Logf("%d safe; %d unsafe, of which we found %d", safe, unsafe, found)
			if safe < 50 || found*100 < unsafe*90 {
				t.Error("too few safe rules, or too few of the unsafe ones found")
			}
		})
	}
}
