package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// A Task is a sample with the question that is asked of it.
type Task struct {
	// Path names the sample across edits, for a cache.
	Path     string
	Sample   nfa.Sample
	Symbols  sample.Mode
	Encoding *encoding.Encoding
	// Sizes are those to try. The zero value starts at 1 and ends by itself.
	Sizes sample.Sizes
	// Errors is how many words the automaton may get wrong.
	Errors    int
	Constants map[string]string
	// Constraints hold beside the words. [Task.Constrain] sets them.
	Constraints *constraint.Set
	// Goal may also be [DefaultGoal]. The zero value means the smallest automaton.
	Goal sample.Goal
	// Repeats says how often the examples occur that do so more than once.
	Repeats map[nfa.Example]int
	// Unaided runs the encoding alone, with no bounds and no automata from Go.
	Unaided bool
}

// NewTask returns the task that a document sets, and the problems of its
// directives that the document alone does not show. An encoding that is not nil
// overrides @encoding. The task can run if neither has errors.
func NewTask(document *sample.Document, override *encoding.Encoding, read source.Reader) (Task, []source.Problem) {
	task := Task{
		Path: document.File.Path, Sample: document.Sample(), Symbols: document.Symbols,
		Encoding: override, Sizes: document.States, Errors: document.Errors,
		Goal: cmp.Or(document.Goal, DefaultGoal), Repeats: document.Repeats(),
	}
	_ = task.Constrain(document.Constraints) // The document has this error among its own.
	problem := func(name string, err error) []source.Problem {
		directive, _ := document.Directive(name)
		return []source.Problem{{Location: document.File.At(directive.Span()), Severity: source.Error, Code: name, Message: err.Error()}}
	}
	if override == nil {
		var err error
		task.Encoding, err = encoding.Load(document.Encoding, filepath.Dir(task.Path), read)
		if err != nil {
			return task, problem("encoding", err)
		}
	}
	if err := task.checkErrors(); err != nil {
		return task, problem("errors", err)
	}
	if err := task.CheckGoal(); err != nil && override == nil {
		return task, problem("goal", err)
	}
	return task, nil
}

// Constrain sets the task's constraints, and adds the symbols that they demand to its alphabet.
func (t *Task) Constrain(constraints []constraint.Constraint) (err error) {
	t.Constraints, err = constraint.Compile(constraints, t.Sample.Alphabet, t.Sample.Classes)
	if t.Constraints != nil {
		t.Sample.Alphabet = t.Constraints.Alphabet()
	}
	return err
}

// Instance returns the task's question for one size.
func (t Task) Instance(states int) encoding.Instance {
	return encoding.Instance{Sample: t.Sample, States: states, Errors: t.Errors, Constants: t.Constants, Constraints: t.Constraints}
}

// check returns why the task has no answer under any encoding, or nil.
func (t Task) check(ctx context.Context) error {
	if len(t.Sample.Conflicts()) > t.Errors {
		return errors.New("a word is both positive and negative")
	}
	conflicts := t.Constraints.Conflicts(ctx, t.Sample.Examples)
	betweenPatterns := func(c constraint.Conflict) bool { return !c.Accepts.IsWord() && !c.Rejects.IsWord() }
	if len(conflicts) > t.Errors || slices.ContainsFunc(conflicts, betweenPatterns) {
		return errors.New("the constraints contradict the words or each other")
	}
	return cmp.Or(t.checkErrors(), t.CheckGoal())
}

func (t Task) checkErrors() error {
	if t.Errors > 0 && !t.Encoding.AllowsErrors() {
		return fmt.Errorf("the encoding %s cannot allow wrong words, because it does not use the fact errors/1", t.Encoding.Name)
	}
	return nil
}

// judge returns the words that an automaton gets wrong, and whether it is known to fit all the same.
func (t Task) judge(ctx context.Context, a *nfa.Automaton) (wrong []nfa.Example, fits bool) {
	wrong = a.Misclassified(t.Sample)
	if len(wrong) > t.Errors {
		return wrong, false
	}
	violations, err := t.Constraints.Check(ctx, a)
	return wrong, err == nil && len(violations) == 0
}

// proofOf returns the examples that a refutation needed, or nil if only the whole
// task is known to do. Under constraints, some may follow from words that are not among them.
func (t Task) proofOf(examples []nfa.Example) []nfa.Example {
	if t.Constraints != nil || len(examples) > maxKeptWords {
		return nil
	}
	return examples
}
