package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/explain"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
)

// printExact prints the sample with its counterexamples. If a limit ends the
// search, the words so far are printed, and the answer is negative.
func (f *generateFlags) printExact(cmd *cobra.Command, made generated) error {
	learner := &defaultLearner{subject: explain.Subject{Options: f.solver.options()}}
	ctx, cancel := clingo.WithTimeLimit(cmd.Context(), learner.subject.Options.TimeLimit)
	defer cancel()
	learner.progress = startProgress(cmd, "looking for counterexamples")
	var stopped error
	made.Benchmark, stopped = made.MakeExact(ctx, learner)
	learner.progress.clear()
	if stopped != nil && ctx.Err() == nil {
		return stopped
	}
	after := "after " + english.Plural(made.Counterexamples, "counterexample", "")
	if stopped == nil {
		made.exactness = fmt.Sprintf("exact: %s, its language is the only smallest fit, with %s", after, search.States(made.NFAStates))
	} else {
		made.exactness = fmt.Sprintf("not shown to be exact: %v %s, and another language may still fit as well", context.Cause(ctx), after)
	}
	if err := made.print(cmd); err != nil {
		return err
	}
	cmd.PrintErrln("nfa-lsp: the sample is", made.exactness)
	if stopped != nil {
		return errNegative
	}
	return nil
}

// A defaultLearner answers as learn and enough do under the default encoding.
type defaultLearner struct {
	subject  explain.Subject
	progress *progress
}

func (l *defaultLearner) Smallest(ctx context.Context, s nfa.Sample) (*nfa.Automaton, error) {
	l.progress.set(fmt.Sprintf("looking for counterexamples, with %d words", len(s.Examples)))
	l.subject.Task = search.Task{Sample: s, Encoding: encoding.BuiltIn(encoding.Default)}
	l.subject.Result = search.Learn(ctx, l.subject.Task, l.subject.Options)
	result := l.subject.Result
	if result.Status != search.Minimal {
		return nil, cmp.Or(result.Err, errors.New(result.Summary()))
	}
	return result.Automaton, nil
}

func (l *defaultLearner) Alternative(ctx context.Context) (*nfa.Automaton, error) {
	enough, err := l.subject.Enough(ctx)
	if err == nil && enough.Answer == explain.Undecided {
		err = errors.New(enough.Message)
	}
	return enough.Other, err
}
