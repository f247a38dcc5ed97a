package syntax_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"nfa-lsp/clingo/syntax"
	"nfa-lsp/clingo/syntax/syntaxtest"
)

func TestAgreesWithClingo(t *testing.T) {
	old := syntaxtest.IsOld(t)
	counts := map[bool]int{}
	syntaxtest.Repeat(t, 1000, func(random *rand.Rand) error {
		words := syntaxtest.Language.Words(random)
		if random.IntN(3) > 0 {
			syntaxtest.Mutate(random, words)
		}
		text := syntaxtest.Join(random, words)
		file := parse(text)
		if old && dependsOnVersion(file) {
			return nil
		}
		diagnosis := syntaxtest.Diagnose(t, text)
		counts[diagnosis.SyntaxError]++
		if diagnosis.SyntaxError != (len(file.Problems) > 0) {
			return fmt.Errorf("%q\nwe: %v\nclingo: %.300s", text, file.Problems, diagnosis.Output)
		}
		return nil
	})
	t.Logf("%d valid and %d invalid programs", counts[false], counts[true])
	if min(counts[false], counts[true]) < 100 {
		t.Error("too few programs of one kind")
	}
}

// dependsOnVersion reports whether a file may have something that clingo 5.4
// reads differently: a chain of comparisons, an empty condition in a
// disjunction, or "not" as a theory operator.
func dependsOnVersion(file *syntax.File) bool {
	found := strings.Contains(file.Text, "not") && (strings.Contains(file.Text, "&") || strings.Contains(file.Text, "#theory"))
	file.Root().Walk(func(n syntax.Node) bool {
		found = found || n.Kind() == syntax.Comparison && n.Len() > 3
		for element := range n.Find(syntax.Disjunction).Children() {
			found = found || element.Len() == 2 && element.Child(1).Len() == 0
		}
		return true
	})
	return found
}
