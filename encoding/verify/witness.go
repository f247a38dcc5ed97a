package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// commentWidth is the length at which a line of a comment is broken, so that it can be read beside the automaton.
const commentWidth = 50

// Text returns the finding as a .samples file that says what is wrong, and shows it when it is learned.
func (f Finding) Text(encodingName string) string {
	text := f.Case.Text(encodingName)
	if f.Kind == Different {
		return text
	}
	heading := fmt.Sprintf("Verify found that %s %s.", encodingName, faultPhrases[f.Kind])
	message := f.Message()
	return comment(heading) + comment(strings.ToUpper(message[:1])+message[1:]+".") + "@fault " + string(f.Kind) + "\n" + text
}

func comment(text string) string {
	var lines strings.Builder
	line := "#"
	for word := range strings.FieldsSeq(source.Escape(text)) {
		if line != "#" && len(line)+len(word) >= commentWidth {
			lines.WriteString(line + "\n")
			line = "#"
		}
		line += " " + word
	}
	return lines.String() + line + "\n"
}

// A Learner is [search.Learn], or a function that stands in for it.
type Learner = func(context.Context, search.Task, search.Options) search.Result

// ShowingFault returns the learner for a document. For one with @fault, that
// looks for the fault as verify does, and says on that line whether it is still
// there. An unsound encoding then gives its wrong automaton, though it may have right ones too.
func ShowingFault(document *sample.Document, learn Learner) Learner {
	if document.Fault == "" {
		return learn
	}
	return func(ctx context.Context, task search.Task, options search.Options) search.Result {
		if !task.Encoding.HasRules() || len(task.Encoding.Obstacles(options.Solver.Config().AllowScripts)) > 0 {
			return learn(ctx, task, options)
		}
		finding, err := findAgain(ctx, Kind(document.Fault), task, options)
		directive, _ := document.Directive("fault")
		problem := source.Problem{Location: document.Locate(directive.Span()), Severity: source.Warning, Code: "fault"}
		switch {
		case err != nil:
			problem.Message = "it is not known whether the fault is still there: " + err.Error()
		case finding == nil:
			problem.Severity, problem.Message = source.Info, task.Encoding.Name+" no longer has this fault on these words. Delete this file, or this line to keep the words"
			problem.Fixes = []source.Fix{{Title: "Keep the words as an ordinary sample", Edits: []source.Edit{document.Remove(directive.Span())}}}
		case finding.Kind == Unsound:
			return finding.result(task)
		default:
			problem.Message = finding.Message()
		}
		result := learn(ctx, task, options)
		result.Problems = append(slices.Clip(result.Problems), problem)
		return result
	}
}

func findAgain(ctx context.Context, kind Kind, task search.Task, options search.Options) (*Finding, error) {
	ctx, cancel := clingo.WithTimeLimit(ctx, options.TimeLimit)
	defer cancel()
	v := newVerifier(task.Encoding, Options{Solver: options.Solver, TimeLimit: options.TimeLimit, Constants: task.Constants, Thorough: true})
	if !v.looksFor(kind) {
		return nil, nil
	}
	c := CaseOf(task)
	c.Path = "" // The message stands in that very file.
	return v.check(ctx, kind, c, &Tally{})
}

// result returns the wrong answer of an unsound encoding as the result of a task.
func (f Finding) result(task search.Task) search.Result {
	result := search.Result{
		Status: search.Wrong, Goal: sample.Smallest, Automaton: f.Automaton, Misclassified: f.Wrong, LowerBound: 1, Size: f.States,
		Alphabet: task.Sample.Alphabet, Symbols: task.Symbols, Encoding: task.Encoding.Name,
		Message: fmt.Sprintf("%s can return this automaton, which gets %s wrong", task.Encoding.Name, f.spell(f.Wrong)),
	}
	if f.Automaton == nil {
		result.Status, result.Message = search.Unknown, f.Message()
	}
	return result
}
