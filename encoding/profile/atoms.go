package profile

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/answers"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/encoding/probe"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
)

// An AnswerSet is all atoms of one answer of an encoding, for all words.
type AnswerSet struct {
	// Other says that its automaton is not the one asked for. A lazy encoding may
	// find an automaton on some words of which, on all words, it has only a renaming.
	Other bool

	atoms *answers.Set
	word  func(clingo.Term) (nfa.Word, bool)
}

// Answer returns the answer set that has a given automaton.
func Answer(ctx context.Context, solver *clingo.Solver, e *encoding.Encoding, instance encoding.Instance, a *nfa.Automaton) (*AnswerSet, error) {
	if !e.HasRules() {
		return nil, probe.ErrNoProgram
	}
	set := &AnswerSet{word: facts.Speller(instance.Sample)}
	show := answers.ShowAll(e.Program)
	answer, err := e.Solve(ctx, solver, encoding.Query{Instance: instance, Only: a, Further: show})
	set.Other = answer.Verdict == clingo.Unsatisfiable
	if set.Other {
		answer, err = e.Solve(ctx, solver, encoding.Query{Instance: instance, Further: show})
	}
	if err != nil || answer.Automaton == nil {
		return nil, cmp.Or(err, errors.New("with all words the encoding has no answer set of this size"))
	}
	set.atoms = answers.NewSet(1, answer.Models[len(answer.Models)-1])
	return set, nil
}

// Atoms returns those of a predicate, the shorter first. A word stands in angle
// brackets for its opaque term.
func (s *AnswerSet) Atoms(predicate program.Signature, mode sample.Mode) []string {
	spelled := []string{}
	for _, atom := range s.atoms.Of(predicate) {
		spelled = append(spelled, s.spellArguments(atom, mode))
	}
	length := func(atom string) int { return len(atom) - len("ε")*strings.Count(atom, "‹ε›") }
	slices.SortFunc(spelled, func(a, b string) int { return cmp.Or(length(a)-length(b), strings.Compare(a, b)) })
	return spelled
}

func (s *AnswerSet) spellArguments(term clingo.Term, mode sample.Mode) string {
	name, arguments := term.Split()
	if len(arguments) == 0 {
		return string(term)
	}
	spelled := make([]string, len(arguments))
	for i, argument := range arguments {
		if word, opaque := s.word(argument); opaque {
			spelled[i] = "‹" + mode.Spell(word) + "›"
		} else {
			spelled[i] = s.spellArguments(argument, mode)
		}
	}
	if name == "" && len(spelled) == 1 {
		spelled[0] += ","
	}
	return name + "(" + strings.Join(spelled, ",") + ")"
}
