package lsptest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Oversized returns inputs for the tests of cancelling. Solving any of them takes hours or never ends.
func Oversized() Files {
	const guess = "{ delta(I,C,J) } :- q(I), symbol(C), q(J). { final(I) } :- q(I).\n"
	const pigeons = "1 { in(P,1..19) } 1 :- P = 1..20. :- in(P,H), in(Q,H), P < Q.\n"
	const counting = "n(0). n(N+1) :- n(N).\n"
	var facts strings.Builder
	for i := range 25_000 {
		fmt.Fprintf(&facts, "e(%d,n). ", i)
	}
	return Files{
		"hard.samples":    randomLabels(1000, 20, 2),
		"wide.samples":    randomLabels(20_000, 5, 20_000),
		"slow.samples":    "+ a\n- b\n? ab\n@encoding slow.lp\n",
		"slow.lp":         guess + pigeons,
		"pigeons.lp":      pigeons,
		"counting.lp":     counting,
		"long.lp":         facts.String() + "\n" + counting,
		"exponential.dot": nthFromLast(60),
	}
}

// randomLabels returns distinct words with labels that follow no rule.
func randomLabels(words, length, symbols int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for seen := map[string]bool{}; len(seen) < words; {
		letters := make([]string, length)
		for i := range letters {
			letters[i] = fmt.Sprint("s", random.IntN(symbols))
		}
		word := strings.Join(letters, " ")
		if !seen[word] {
			seen[word] = true
			fmt.Fprintf(&text, "%c %s\n", "+-"[random.IntN(2)], word)
		}
	}
	return "@symbols words\n" + text.String() + "? s0 s1\n"
}

// nthFromLast returns an automaton whose DFA has 2ⁿ states.
func nthFromLast(n int) string {
	var text strings.Builder
	text.WriteString("digraph { __start0 -> 0; 0 -> 0 [label=a]; 0 -> 0 [label=b]; 0 -> 1 [label=a];\n")
	for i := 1; i < n; i++ {
		fmt.Fprintf(&text, "%d -> %d [label=a]; %[1]d -> %[2]d [label=b];\n", i, i+1)
	}
	return text.String() + fmt.Sprintf("%d [shape=doublecircle] }\n", n)
}
