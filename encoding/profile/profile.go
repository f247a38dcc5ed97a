// Package profile shows what an encoding comes to on one sample: how often
// each rule is grounded, and which atoms its answer set has.
package profile

import (
	"context"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/profile"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/probe"
	"nfa-lsp/encoding/search"
)

// A Profile counts the ground instances of an encoding's rules, for all words at one size.
type Profile struct {
	States int `json:"states"`
	*profile.Profile
}

// Size returns the size to profile after a search: its automaton's, or else the last that it tried.
func Size(result search.Result) int {
	if result.Automaton != nil {
		return result.Automaton.States
	}
	return max(result.Size, 1)
}

// Count grounds the encoding once, with the facts of an instance.
func Count(ctx context.Context, solver *clingo.Solver, e *encoding.Encoding, instance encoding.Instance) (*Profile, error) {
	if !e.HasRules() {
		return nil, probe.ErrNoProgram
	}
	if len(e.Obstacles(solver.Config().AllowScripts)) > 0 {
		return nil, encoding.ErrFaulty
	}
	call := invoke.Call{Program: e.Program, Before: e.Facts(instance), Request: clingo.Request{Args: e.Arguments(instance)}}
	counts, _, err := profile.Count(ctx, solver, call)
	if err != nil {
		return nil, err
	}
	return &Profile{States: instance.States, Profile: counts}, nil
}
