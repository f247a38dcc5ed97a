package results

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// maxWords is the most words that nfa/words lists.
const maxWords = 200

// Current answers nfa/currentResult.
type Current struct {
	learn.Notice
	// Uses has a number for each transition. It takes a pass over all words, so a notification lacks it.
	Uses []int `json:"uses,omitempty"`
}

func (f results) current(r *feature.Request) (any, error) {
	f.Runs.Flush(r.Context)
	result := f.Runs.Result(r.Snapshot, r.File.Path)
	if result == nil {
		return nil, nil
	}
	var current Current
	if result.Uses != nil {
		current.Uses = result.Uses()
	}
	current.Notice = result.Notice(f.Store.Snapshot())
	return current, nil
}

// A Trace answers nfa/trace.
type Trace struct {
	URI      uri.URI   `json:"uri"`
	DOT      string    `json:"dot"`
	Word     *nfa.Word `json:"word,omitempty"`
	Symbols  *nfa.Word `json:"symbols,omitempty"`
	Accepted *bool     `json:"accepted,omitempty"`
	Path     []int     `json:"path,omitempty"`
	Reached  [][]int   `json:"reached,omitempty"`
}

func (f results) trace(r *feature.Request) (any, error) {
	var params struct{ Text *string }
	result := f.Runs.Result(r.Snapshot, r.File.Path)
	if err := json.Unmarshal(r.Params, &params); err != nil || result == nil || result.Automaton == nil {
		return nil, err
	}
	var entries []sample.Entry
	if params.Text != nil {
		line := "? " + strings.Join(strings.FieldsFunc(*params.Text, func(r rune) bool { return r == '\n' || r == '\r' }), " ")
		typed := sample.Parse(source.NewFile(".samples", line), sample.Options{Symbols: result.Symbols, Unlabelled: true})
		if problem, found := source.FirstError(typed.Problems); found {
			return nil, errors.New(problem.Message)
		}
		entries = typed.Entries
	} else if r.Kind(r.File.Path) == workspace.Samples && r.Span.Start == r.Span.End {
		entries = r.Sample(r.File).Within(r.File.Line(r.File.LineAt(r.Span.Start)))
	}
	trace := Trace{URI: mapper.URI(result.Task.Path), DOT: export.Drawing(result.Automaton)}
	if len(entries) > 0 {
		run := result.Automaton.Matcher().Run(entries[0].Word)
		trace.Word, trace.Accepted, trace.Path, trace.Reached = &entries[0].Word, &run.Accepted, run.Path, run.Reached
		if read := result.Automaton.Classes.Word(entries[0].Word); read != entries[0].Word {
			trace.Symbols = &read
		}
	}
	return trace, nil
}

// Words answers nfa/words.
type Words struct {
	URI   uri.URI `json:"uri"`
	Total int     `json:"total"`
	Words []Word  `json:"words"`
}

// A Word is spelled as in its sample.
type Word struct {
	Text  string         `json:"text"`
	Range protocol.Range `json:"range"`
}

func (f results) words(r *feature.Request) (any, error) {
	var params struct {
		From, To int
		Symbols  []string
	}
	result := f.Runs.Result(r.Snapshot, r.File.Path)
	if err := json.Unmarshal(r.Params, &params); err != nil || result == nil || result.Automaton == nil {
		return nil, err
	}
	file, err := r.Read(result.Task.Path)
	if err != nil {
		return nil, err
	}
	uses := usesAny(result.Automaton, func(t nfa.Transition) bool {
		hasSymbol := len(params.Symbols) == 0 || slices.Contains(params.Symbols, t.Symbol)
		return t.From == params.From && t.To == params.To && hasSymbol
	})
	document, words := r.Sample(file), Words{URI: mapper.URI(file.Path), Words: []Word{}}
	for _, entry := range document.Entries {
		if entry.Label != sample.Positive || !uses.Accepts(entry.Word) {
			continue
		}
		words.Total++
		if words.Total <= maxWords {
			words.Words = append(words.Words, Word{document.Symbols.Spell(entry.Word), r.Map.Range(file.At(entry.WordSpan))})
		}
	}
	return words, nil
}

// usesAny matches the words that have an accepting path through a chosen transition. It builds two
// copies of the automaton. Only the chosen transitions lead from the first into the second, and only
// the second has final states.
func usesAny(a *nfa.Automaton, chosen func(nfa.Transition) bool) *nfa.Matcher {
	var final []int
	for _, state := range a.Final {
		final = append(final, a.States+state)
	}
	transitions := slices.Clone(a.Transitions)
	for _, t := range a.Transitions {
		transitions = append(transitions, nfa.Transition{From: a.States + t.From, Symbol: t.Symbol, To: a.States + t.To})
		if chosen(t) {
			transitions = append(transitions, nfa.Transition{From: t.From, Symbol: t.Symbol, To: a.States + t.To})
		}
	}
	return nfa.New(2*a.States, a.Alphabet, final, transitions).WithClasses(a.Classes).Matcher()
}
