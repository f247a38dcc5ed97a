package samples

import (
	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/explain"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/nfa"
)

// A cachedPoll is the answer of the command [Ask], with the result that it was asked about.
type cachedPoll struct {
	explain.Poll
	result *learn.Result
	byWord map[nfa.Word]explain.Verdict
}

// A classifier says whether a result's automaton accepts the word of a query.
type classifier struct {
	matcher *nfa.Matcher
	stale   bool
	poll    *cachedPoll // nil if there is none that still holds
}

func (f samples) newClassifier(r *feature.Request, result *learn.Result) classifier {
	c := classifier{matcher: result.Automaton.Matcher(), stale: result.Stale(r.Snapshot)}
	if s, ok := f.polls.Get(r.File.Path); ok && s.result.Automaton.States == result.Automaton.States && !s.result.Stale(r.Snapshot) {
		c.poll = s
	}
	return c
}

// describe returns the text for a word's hint, and whether that is only this automaton's guess.
func (c classifier) describe(word nfa.Word) (text string, guess bool) {
	accepted := c.matcher.Accepts(word)
	if c.stale {
		return explain.Judgement(accepted) + " (out of date)", true
	}
	if c.poll != nil {
		if v, ok := c.poll.byWord[word]; ok {
			v.Accepted = accepted // A later run may have found another automaton of the same size.
			return c.poll.Describe(v), false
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
	classifier, padded := f.newClassifier(r, result), new(true)
	for _, entry := range r.Sample(r.File).Within(r.Span) {
		if isQuery(entry) {
			text, _ := classifier.describe(entry.Word)
			hints = append(hints, protocol.InlayHint{Position: r.Map.Position(r.File, entry.Span().End), Label: protocol.String(text), PaddingLeft: padded})
		}
	}
	return hints
}
