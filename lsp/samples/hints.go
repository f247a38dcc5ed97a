package samples

import (
	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/explain"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/nfa"
)

// A settlement is what all automata say of some words, and the result that it was found for.
type settlement struct {
	explain.Poll
	result *learn.Result
	byWord map[nfa.Word]explain.Verdict
}

// A judge puts a result's verdicts on queries into words.
type judge struct {
	matcher *nfa.Matcher
	stale   bool
	settled *settlement // nil if there is none that still holds
}

func (f samples) newJudge(r *feature.Request, result *learn.Result) judge {
	j := judge{matcher: result.Automaton.Matcher(), stale: result.Stale(r.Snapshot)}
	if s, ok := f.settled.Get(r.File.Path); ok && s.result.Automaton.States == result.Automaton.States && !s.result.Stale(r.Snapshot) {
		j.settled = s
	}
	return j
}

// verdict returns the words, and whether they are only this automaton's guess.
func (j judge) verdict(word nfa.Word) (text string, guess bool) {
	accepted := j.matcher.Accepts(word)
	if j.stale {
		return explain.Judgement(accepted) + " (out of date)", true
	}
	if j.settled != nil {
		if v, ok := j.settled.byWord[word]; ok {
			v.Accepted = accepted // A later run may have found one of the others.
			return j.settled.Describe(v), false
		}
	}
	return explain.Judgement(accepted), true
}

// hints give the verdict on each query of the present text.
func (f samples) hints(r *feature.Request) (hints []protocol.InlayHint) {
	result := f.Runs.Result(r.Snapshot, r.File.Path)
	if result == nil || result.Automaton == nil {
		return nil
	}
	judge, padded := f.newJudge(r, result), new(true)
	for _, entry := range r.Sample(r.File).Within(r.Span) {
		if isQuery(entry) {
			text, _ := judge.verdict(entry.Word)
			hints = append(hints, protocol.InlayHint{Position: r.Map.Position(r.File, entry.Span().End), Label: protocol.String(text), PaddingLeft: padded})
		}
	}
	return hints
}
