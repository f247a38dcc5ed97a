package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/cache"
	"nfa-lsp/encoding/explain"
	"nfa-lsp/encoding/search"
	"nfa-lsp/encoding/verify"
	"nfa-lsp/nfa/sample"
)

// subjectFlags are those of the commands that learn, and then say something of the result.
type subjectFlags struct {
	input   *taskFlags
	solver  *solverFlags
	unaided bool
	resume  bool
	goal    sample.Goal
	// asksAboutSize makes the smallest automaton the default goal, even if there is no negative word.
	asksAboutSize bool
	needsQueries  bool
}

func addSubjectFlags(cmd *cobra.Command) *subjectFlags {
	f := &subjectFlags{input: addTaskFlags(cmd), solver: addSolverFlags(cmd)}
	cmd.Flags().BoolVar(&f.unaided, "unaided", false, "run the encoding alone, without the lower bounds and automata that are found without clingo")
	cmd.Flags().BoolVar(&f.resume, "resume", false, "go on with a proof that the time limit stopped (after Ctrl-C, that is the default)")
	cmd.Flags().Func("goal", "the `GOAL`: smallest, or likeliest, which learn takes by default if there is no negative word", func(text string) (err error) {
		f.goal, err = sample.ParseGoal(text)
		return err
	})
	_ = cmd.RegisterFlagCompletionFunc("goal", cobra.FixedCompletions([]string{string(sample.Smallest), string(sample.Likeliest)}, cobra.ShellCompDirectiveNoFileComp))
	f.input.allowLists(cmd, 0)
	return f
}

// afterLearning returns a command that learns and then goes on, all within one time limit.
func (f *subjectFlags) afterLearning(then func(*cobra.Command, explain.Subject, *sample.Document) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		task, document, err := f.input.task(cmd, fileArgument(args))
		if err != nil {
			return err
		}
		if f.needsQueries && len(document.Queries()) == 0 {
			return explain.ErrNoQueries
		}
		task.Unaided, task.Goal = f.unaided, cmp.Or(f.goal, task.Goal)
		if f.asksAboutSize && task.Goal == search.DefaultGoal {
			task.Goal = sample.Smallest
		}
		if err := task.CheckGoal(); err != nil {
			return err
		}
		subject := explain.Subject{Task: task, Options: f.solver.options()}
		ctx, cancel := clingo.WithTimeLimit(cmd.Context(), subject.Options.TimeLimit)
		defer cancel()
		cmd.SetContext(ctx)
		proofs := cache.Proofs{Dir: cache.UserFolder(cache.ProofsFolder), AfterLimit: f.resume}
		subject.Result, err = learn(cmd, verify.ShowingFault(document, proofs.Learn), task, subject.Options)
		if err != nil {
			return err
		}
		if proof := subject.Result.Unfinished; proof != nil && proof.Done() > 0 && subject.Result.Err != nil {
			cmd.PrintErrf("nfa-lsp: %s. To go on from there, add --resume\n", subject.Result.CasesDone())
		}
		return then(cmd, subject, document)
	}
}

// learn runs a task with a progress line, and prints its messages.
func learn(cmd *cobra.Command, learner verify.Learner, task search.Task, options search.Options) (search.Result, error) {
	progress := startProgress(cmd, "learning")
	options.Update = func(result search.Result) { progress.set(result.Progress()) }
	result := learner(cmd.Context(), task, options)
	progress.clear()
	problems := invoke.AddProblems(slices.Clone(task.Encoding.Problems), result.Problems...)
	if err := printProblems(cmd, problems); err != nil || errors.Is(result.Err, encoding.ErrFaulty) {
		return result, errInput
	}
	if result.Message != "" {
		cmd.PrintErrln("nfa-lsp:", result.Message)
	}
	return result, nil
}
