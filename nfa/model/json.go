package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
)

// Stored holds the fields of a stored result that describe its automaton.
type Stored struct {
	States      int              `json:"states"`
	Alphabet    []string         `json:"alphabet"`
	Classes     nfa.Classes      `json:"classes,omitempty"`
	Initial     int              `json:"initial"`
	Final       []int            `json:"final"`
	Transitions []nfa.Transition `json:"transitions"`
	Symbols     sample.Mode      `json:"symbols"`
}

// Stored returns the model in the form in which it is written as JSON.
func (m Model) Stored() Stored {
	a := m.Automaton
	return Stored{States: a.States, Alphabet: a.Alphabet, Classes: a.Classes, Final: a.Final, Transitions: a.Transitions, Symbols: m.Symbols}
}

// transitionsKey does not match the word "transitions" in a list of words.
var transitionsKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[{,]\s*"transitions"\s*:`)
})

// isJSON tells our automata, and lists of them, from the JSON of words.
// An automaton with a syntax error counts, so that the error is reported.
func isJSON(text string) bool {
	text = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), "["))
	if !strings.HasPrefix(text, "{") || !transitionsKey().MatchString(text) {
		return false
	}
	var first struct {
		Transitions json.RawMessage `json:"transitions"`
	}
	return json.NewDecoder(strings.NewReader(text)).Decode(&first) != nil || first.Transitions != nil
}

func readJSON(_ *nfa.Budget, text string, _ Options) (Model, error) {
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		return Model{}, errors.New("this is a list, as `learn --all` writes it. Save one of its automata in a file of its own")
	}
	var result struct {
		Stored
		Status string `json:"status"`
		// A state that is left out must not be taken for state 0, so this hides Stored.Transitions.
		Written []struct {
			From, To *int
			Symbol   string
		} `json:"transitions"`
	}
	if err := json.Unmarshal([]byte(text), &result); err != nil {
		return Model{}, fmt.Errorf("this is not what `learn --format json` writes: %s%w", lineOf(text, err), err)
	}
	for i, t := range result.Written {
		if t.From == nil || t.To == nil {
			return Model{}, fmt.Errorf(`transition %d lacks its "from" or its "to"`, i+1)
		}
		result.Transitions = append(result.Transitions, nfa.Transition{From: *t.From, Symbol: t.Symbol, To: *t.To})
	}
	if err := result.check(); err != nil {
		return Model{}, err
	}
	a := nfa.New(result.States, result.Alphabet, result.Final, result.Transitions)
	m := Model{Automaton: a.WithClasses(result.Classes), Symbols: result.Symbols}
	if err := checkAlphabet(m.Automaton); err != nil {
		return Model{}, err
	}
	if result.Status == "wrong" {
		m.Warnings = []string{"this automaton did not fit the sample that it was learned from"}
	}
	return m, nil
}

func checkAlphabet(a *nfa.Automaton) error {
	for _, symbol := range a.Alphabet {
		if class, isMember := a.Classes[symbol]; isMember {
			return fmt.Errorf("%q is both a symbol of its own and a member of the class %q", symbol, class)
		}
	}
	for _, symbol := range slices.Concat(a.Alphabet, slices.Sorted(maps.Keys(a.Classes))) {
		if err := checkSymbol(symbol); err != nil {
			return err
		}
	}
	members, expanded := a.Classes.Members(), 0
	for _, t := range a.Transitions {
		expanded += len(members[t.Symbol])
	}
	if expanded > maxSize {
		return errTooLarge
	}
	return nil
}

// lineOf returns "line N: " for an error of syntax, and else nothing.
func lineOf(text string, err error) string {
	syntaxErr, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return ""
	}
	return fmt.Sprintf("line %d: ", 1+strings.Count(text[:syntaxErr.Offset], "\n"))
}

func (s Stored) check() error {
	switch {
	case s.States < 1:
		return errors.New("this file holds no automaton, since it has no states")
	case s.States > maxSize:
		return errTooLarge
	case s.Initial != 0:
		return errors.New("the initial state must be 0")
	case s.Symbols != "" && s.Symbols != sample.Chars && s.Symbols != sample.Words:
		return fmt.Errorf("symbols is %q, but it must be chars or words", s.Symbols)
	}
	states := slices.Clone(s.Final)
	for _, t := range s.Transitions {
		states = append(states, t.From, t.To)
	}
	for _, state := range states {
		if state < 0 || state >= s.States {
			return fmt.Errorf("there is no state %d. The states are 0 to %d", state, s.States-1)
		}
	}
	return nil
}
