package blame

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/source"
)

// Code is the code of the problems that explain why there is no answer set.
const Code = "unsatisfiable"

// maxListed is how many ground instances of one statement, or atoms of one fact, are spelled out.
const maxListed = 30

// maxNamed is how many other statements a message names by their lines.
const maxNamed = 5

// Problems returns a warning on each statement of the conflict, whose notes are
// its ground instances, and then a problem of severity Info on each fact.
func (c Conflict) Problems() (problems []source.Problem) {
	if len(c.Statements) == 0 {
		return []source.Problem{c.unexplained()}
	}
	statements := make([]program.Statement, len(c.Statements))
	for i, blamed := range c.Statements {
		statements[i] = blamed.Statement
	}
	for i, blamed := range c.Statements {
		problem := source.Problem{Location: blamed.Location, Severity: source.Warning, Code: Code}
		problem.Message = c.describe(blamed, slices.Concat(statements[:i], statements[i+1:]))
		if len(variablesOf(blamed.Statement)) > 0 {
			for _, instance := range shortened(blamed.Instances) {
				problem.Related = append(problem.Related, source.Note{Location: blamed.Location, Message: instance})
			}
		}
		problems = append(problems, problem)
	}
	return append(problems, c.factProblems(statements)...)
}

func (c Conflict) unexplained() source.Problem {
	problem := invoke.ProblemOf(c.program, Code, "there is no answer set, and no rule is to blame. Look at #edge, #external and any script")
	problem.Severity = source.Warning
	if c.Err != nil {
		problem.Message = "there is no answer set, and the search for the cause did not end: " + reason(c.Err)
	}
	return problem
}

func (c Conflict) describe(blamed Blamed, others []program.Statement) string {
	message := "there is no answer set: " + [...]string{
		Constraints: "this constraint cannot hold",
		Bounds:      "the bounds of this choice cannot hold",
		Rules:       "even with no constraint, this rule cannot hold",
	}[c.Cause]
	if len(others) > 0 {
		message += " together with " + nameOthers(others, blamed.Statement)
	}
	if len(blamed.Instances) > 1 {
		message += fmt.Sprintf(". Of its ground instances, %d take part", len(blamed.Instances))
	}
	if c.Cause == Rules {
		message += ". Look for an atom that depends on its own negation, or for both p and -p"
	}
	if c.Err != nil {
		message += ". The search for a minimal explanation did not end: " + reason(c.Err)
	}
	return message
}

func reason(err error) string {
	if errors.Is(err, context.Canceled) {
		return "it was stopped"
	}
	return err.Error()
}

func nameStatements(statements []program.Statement, from *source.File) string {
	if len(statements) > maxNamed {
		return english.Plural(len(statements), "marked rule", "")
	}
	return Lines(statements, from)
}

// nameOthers is nameStatements for a message on a statement, whose own line would tell the reader nothing.
func nameOthers(others []program.Statement, own program.Statement) string {
	elsewhere := slices.DeleteFunc(slices.Clone(others), func(other program.Statement) bool {
		return other.File == own.File && other.Line() == own.Line()
	})
	var names []string
	if beside := len(others) - len(elsewhere); beside > 0 {
		names = append(names, english.Plural(beside, "other rule", "")+" on this line")
	}
	if len(elsewhere) > 0 {
		names = append(names, nameStatements(elsewhere, own.File))
	}
	return strings.Join(names, " and ")
}

// factProblems has one problem for each statement, which may give several of the facts.
func (c Conflict) factProblems(statements []program.Statement) (problems []source.Problem) {
	atoms := map[source.Location][]string{}
	for _, fact := range c.Facts {
		atoms[fact.Location] = append(atoms[fact.Location], string(fact.Atom))
	}
	for at, facts := range atoms {
		problems = append(problems, source.Problem{
			Location: at, Severity: source.Info, Code: Code,
			Message: fmt.Sprintf("%s %s part in the conflict of %s",
				strings.Join(shortened(facts), ", "), english.PluralWord(len(facts), "takes", "take"), nameStatements(statements, at.File)),
		})
	}
	source.Sort(problems)
	return problems
}

func shortened(list []string) []string {
	if len(list) <= maxListed {
		return list
	}
	return append(list[:maxListed:maxListed], fmt.Sprintf("and %d more", len(list)-maxListed))
}
