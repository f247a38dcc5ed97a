package export

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"nfa-lsp/nfa"
)

// mataSyntax has the characters that end or split a token of Mata's unless it is quoted.
const mataSyntax = " \t\v\f\"()#%@&|!"

// mataUnwritable matches the symbols that cannot be written even in quotes: a line break, an
// operator alone, and a backslash that would escape the quote after it.
var mataUnwritable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\r\n]|^[&|!()]$|(^|[^\\])(\\\\)*\\("|$)`)
})

func mata(_ context.Context, a *nfa.Automaton) ([]byte, error) {
	var text bytes.Buffer
	text.WriteString("@NFA-explicit\n%Alphabet-auto\n%Initial q0\n%Final")
	for _, state := range a.Final {
		fmt.Fprintf(&text, " q%d", state)
	}
	text.WriteString("\n")
	for _, t := range a.Transitions {
		token, err := mataToken(t.Symbol)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&text, "q%d %s q%d\n", t.From, token, t.To)
	}
	return text.Bytes(), nil
}

// mataToken quotes a symbol only if it must, since Mata's Python reader keeps the quotes.
func mataToken(symbol string) (string, error) {
	switch {
	case !strings.ContainsAny(symbol, mataSyntax+"\r\n"):
		return symbol, nil
	case mataUnwritable().MatchString(symbol):
		return "", fmt.Errorf("the Mata format cannot hold the symbol %q. Rename it, or choose another format", symbol)
	}
	return `"` + strings.ReplaceAll(symbol, `"`, `\"`) + `"`, nil
}
