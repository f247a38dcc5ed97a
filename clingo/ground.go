package clingo

import "context"

// Ground grounds a program without solving it, and hands each line of the
// ground program, in clingo's own syntax, to onLine.
func (s *Solver) Ground(ctx context.Context, request Request, onLine func(string)) error {
	exit, err := s.run(ctx, append([]string{"--text"}, request.Args...), 1, request.Program, onLine)
	if err != nil || exit.code == 0 {
		return err
	}
	return s.judge(ctx, &outputReader{}, exit)
}
