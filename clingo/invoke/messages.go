package invoke

import (
	"slices"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/source"
)

// messageCodes give clingo's messages the codes of our own checks, so that a
// fault that both find can be shown once.
var messageCodes = []struct{ start, code string }{
	{"syntax error", "syntax"},
	{"lexer error", "syntax"},
	{"unsafe variables", "unsafe"},
	{"atom does not occur", "undefined"},
}

// locate turns the messages about the program's text into problems. That text
// came after the given number of lines.
func locate(messages []clingo.Message, spliced *program.Spliced, linesBefore int) []source.Problem {
	place := func(m clingo.Message) (source.Location, bool) {
		return spliced.Locate(m.Line-linesBefore, m.Column, m.EndLine-linesBefore, m.EndColumn)
	}
	var problems []source.Problem
	for _, message := range messages {
		at, found := place(message)
		if !found {
			continue
		}
		problem := source.Problem{Location: at, Severity: source.Warning, Code: "clingo", Message: strings.TrimSpace(message.Text + " " + message.Detail)}
		if message.Kind == "error" {
			problem.Severity = source.Error
		}
		if strings.HasPrefix(message.Text, "no definition found for theory atom") {
			problem.Message += ". If the program is for clingo-dl or clingcon, make that the clingo command"
		}
		for _, known := range messageCodes {
			if strings.HasPrefix(message.Text, known.start) {
				problem.Code = known.code
			}
		}
		for _, note := range message.Notes {
			if at, found := place(note); found {
				problem.Related = append(problem.Related, source.Note{Location: at, Message: note.Text})
			}
		}
		if problem.Code != "unsafe" || len(problem.Related) == 0 {
			problems = AddProblems(problems, problem)
			continue
		}
		// clingo's own text quotes the rule as it rewrote it. Its notes point at the variables, so they are shown instead.
		for _, note := range problem.Related {
			problems = AddProblems(problems, source.Problem{
				Location: note.Location, Severity: source.Error, Code: problem.Code,
				Message: note.Message + ": clingo finds no positive atom in the body that gives it a value",
			})
		}
	}
	return problems
}

// AddProblems appends problems, unless one with the same code and place is there already.
// clingo repeats a message for each ground instance, and in each call.
func AddProblems(problems []source.Problem, more ...source.Problem) []source.Problem {
	for _, problem := range more {
		if !slices.ContainsFunc(problems, func(p source.Problem) bool { return p.Location == problem.Location && p.Code == problem.Code }) {
			problems = append(problems, problem)
		}
	}
	return problems
}
