package encoding_test

import (
	"strings"
	"testing"

	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/source"
)

// FuzzHeader checks that no header gives clingo an argument that it could take for a file.
func FuzzHeader(f *testing.F) {
	f.Add("options --heuristic=Domain -c sym=1 --const 'a=f(\"b c\")' --configuration jumpy")
	f.Add("options --seed x.lp y.lp --lemma-out=z -c k=1 -c")
	f.Fuzz(func(t *testing.T, header string) {
		e := encoding.New("a.lp", program.Load(source.NewFile("a.lp", "%@ "+header), nil, program.Options{}))
		arguments := e.Arguments(encoding.Instance{States: 3})
		for i, argument := range arguments {
			constant := i > 0 && arguments[i-1] == "-c"
			if !constant && !strings.HasPrefix(argument, "-") || strings.HasPrefix(argument, "--lemma") || strings.HasPrefix(argument, "k=") && argument != "k=3" {
				t.Errorf("%q gives %q", header, arguments)
			}
		}
	})
}
