package invoke

import (
	"strings"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// Obstacles returns the errors that keep a program from running.
func Obstacles(p *program.Program, allowScripts bool) (obstacles []source.Problem) {
	for _, problem := range p.Problems {
		if problem.Severity == source.Error {
			obstacles = append(obstacles, problem)
		}
	}
	obstacles = append(obstacles, OverlongComments(p)...)
	for _, statement := range p.Statements {
		if statement.Kind == syntax.Aspif {
			obstacles = append(obstacles, source.Problem{
				Location: statement.Location, Severity: source.Error, Code: "syntax",
				Message: "this file is in the ground format aspif, which nfa-lsp cannot run. Give the program that it was made from",
			})
		}
		if statement.Kind == syntax.Script && !allowScripts {
			obstacles = append(obstacles, source.Problem{
				Location: statement.Location, Severity: source.Error, Code: "script",
				Message: "this script was not run. If you trust it, turn on the setting allowScripts or pass --allow-scripts",
			})
		}
	}
	return obstacles
}

// OverlongComments finds files whose lines end in CR alone. For clingo, the
// first line comment in one hides all that follows.
func OverlongComments(p *program.Program) (problems []source.Problem) {
	for _, file := range p.Files {
		for _, span := range file.Comments {
			text := file.At(span).Text()
			if !strings.HasPrefix(text, "%*") && strings.Contains(strings.TrimSpace(text), "\r") {
				problems = append(problems, source.Problem{
					Location: file.At(file.Line(file.LineAt(span.Start))), Severity: source.Error, Code: "encoding",
					Message: "this comment hides the lines after it, because clingo ends no line at a CR alone. Save the file with LF or CRLF",
				})
			}
		}
	}
	return problems
}

// ProblemOf returns an error about a program as a whole, on its first line.
func ProblemOf(p *program.Program, code, message string) source.Problem {
	main := p.Files[0].File
	return source.Problem{Location: main.At(main.Line(0)), Severity: source.Error, Code: code, Message: message}
}
