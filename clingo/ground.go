package clingo

import (
	"context"
	"errors"
	"strings"
)

// ErrNoGroundText means that the installed clingo cannot print a ground program as clingo 5 does.
var ErrNoGroundText = errors.New("this clingo has no option --text, which is needed to look at ground rules. clingo 6 has dropped it, so use clingo 5 for this")

// Ground grounds a program without solving it, and hands each line of the
// ground program, in clingo's own syntax, to onLine. It returns clingo's messages.
func (s *Solver) Ground(ctx context.Context, request Request, onLine func(string)) ([]Message, error) {
	return s.ground(ctx, "--text", request, onLine)
}

// GroundASPIF is like [Solver.Ground], but the lines are in aspif, the numeric format that clingo's solver reads.
func (s *Solver) GroundASPIF(ctx context.Context, request Request, onLine func(string)) ([]Message, error) {
	return s.ground(ctx, "--mode=gringo", request, onLine)
}

func (s *Solver) ground(ctx context.Context, option string, request Request, onLine func(string)) ([]Message, error) {
	args := append([]string{option}, request.Args...)
	exit, err := s.run(ctx, args, 1, request.Program, onLine)
	switch {
	case err != nil || exit.code == 0:
		return parseMessages(exit.stderr), err
	case strings.Contains(exit.stderr, "unknown option: 'text'"):
		return nil, ErrNoGroundText
	}
	return parseMessages(exit.stderr), s.callError(ctx, &outputReader{}, exit, args)
}
