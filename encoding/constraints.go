package encoding

import (
	"fmt"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
)

// constraintRules returns rules about delta and final alone, so they suit any
// encoding. They express @never in full. The other constraints would need too many
// rules, so for those they only rule out the violations that have been seen.
func (e *Encoding) constraintRules(prefix string, query Query) string {
	if query.Constraints == nil {
		return ""
	}
	var rules strings.Builder
	for n, language := range query.Constraints.Languages(constraint.Never) {
		rules.WriteString(neverRules(fmt.Sprintf("%snever%d_", prefix, n), language))
	}
	if query.Constraints.IsPrefixClosed() && e.Properties.AllNFAs {
		// A prefix-closed language keeps its words when all useful states are made final.
		rules.WriteString(":- delta(I,_,_), not final(I).\n:- delta(_,_,J), not final(J).\n")
	}
	var words []nfa.Word
	for _, v := range query.Violations {
		word, shorter := len(words), len(words)+1
		words = append(words, v.Word, v.Prefix)
		switch v.Kind {
		case constraint.Never:
			rules.WriteString(invoke.Rules(prefix, ":- $accepts(%d).\n", word))
		case constraint.Always:
			rules.WriteString(invoke.Rules(prefix, ":- not $accepts(%d).\n", word))
		case constraint.PrefixClosed:
			rules.WriteString(invoke.Rules(prefix, ":- $accepts(%d), not $accepts(%d).\n", word, shorter))
		}
	}
	return rules.String() + AcceptanceRules(prefix, words)
}

// neverRules run the automaton beside that of a pattern, and forbid that both accept.
func neverRules(prefix string, pattern *nfa.Automaton) string {
	var rules strings.Builder
	for _, t := range pattern.Transitions {
		fmt.Fprintf(&rules, "%sstep(%d,%s,%d).\n", prefix, t.From, clingo.Quote(t.Symbol), t.To)
	}
	for _, state := range pattern.Final {
		fmt.Fprintf(&rules, "%smatch(%d).\n", prefix, state)
	}
	return rules.String() + invoke.Rules(prefix, `#defined $step/3.
#defined $match/1.
$both(0,0).
$both(J,R) :- $both(I,P), delta(I,C,J), $step(P,C,R).
:- $both(I,P), final(I), $match(P).
`)
}

// AcceptanceRules returns rules that derive accepts(N), after a prefix, if the
// automaton accepts the word with the index N. The words need not be in the sample.
func AcceptanceRules(prefix string, words []nfa.Word) string {
	if len(words) == 0 {
		return ""
	}
	var rules strings.Builder
	type step struct {
		from   int
		symbol string
	}
	nodes := map[step]int{}
	for n, word := range words {
		node := 0
		for symbol := range word.All() {
			next := step{node, symbol}
			if nodes[next] == 0 {
				nodes[next] = len(nodes) + 1
				fmt.Fprintf(&rules, "%sthen(%d,%s,%d).\n", prefix, node, clingo.Quote(symbol), nodes[next])
			}
			node = nodes[next]
		}
		fmt.Fprintf(&rules, "%sword(%d,%d).\n", prefix, n, node)
	}
	return rules.String() + invoke.Rules(prefix, `#defined $then/3.
$leads(0,0).
$leads(V,J) :- $then(U,C,V), $leads(U,I), delta(I,C,J).
$accepts(N) :- $word(N,W), $leads(W,I), final(I).
`)
}
