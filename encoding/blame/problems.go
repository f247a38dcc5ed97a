package blame

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"nfa-lsp/clingo/blame"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// Code is that of the problems that blame a rule.
const Code = "blame"

// maxTransitions is how many transitions a message spells out.
const maxTransitions = 40

// ProblemsFor returns the problems of a blame that [Run] has found for a sample.
func (b Blame) ProblemsFor(document *sample.Document) []source.Problem {
	message := fmt.Sprintf("an automaton with %s fits %s, but the encoding has none", search.States(b.Instance.States), filepath.Base(document.File.Path))
	headline := source.Problem{Severity: source.Warning, Code: Code, Message: message}
	if b.Encoding.Restricted {
		headline.Severity = source.Info
	}
	return b.Problems(headline, document.Symbols)
}

// Problems puts the blame on the rules. The first alternative gets the
// headline, with its severity and code, and the others are for information.
func (b Blame) Problems(headline source.Problem, mode sample.Mode) []source.Problem {
	if len(b.Alternatives) == 0 {
		return []source.Problem{b.noAlternative(headline, mode)}
	}
	var problems []source.Problem
	for i, alternative := range b.Alternatives {
		for _, constraint := range alternative.Constraints {
			problem := headline
			problem.Location, problem.Related = constraint.Location, b.notes(constraint)
			problem.Message += ". " + alternative.describe(constraint, mode)
			if e := b.Encoding; !e.Restricted && !e.BuiltIn && constraint.File == e.Program.Files[0].File {
				problem.Fixes = []source.Fix{{Title: "This is on purpose: add `%@ restricted`", Edits: []source.Edit{{Text: "%@ restricted\n"}}}}
			}
			if i > 0 {
				problem.Severity, problem.Code = source.Info, Code
				problem.Message = fmt.Sprintf("this is alternative %d to removing %s. %s", i+1, blame.Lines(b.Alternatives[0].Constraints, constraint.File), alternative.describe(constraint, mode))
			}
			if i == len(b.Alternatives)-1 && (b.More || b.Err != nil) {
				problem.Message += ". There may be more alternatives"
			}
			problems = append(problems, problem)
		}
	}
	return problems
}

func (a Alternative) describe(constraint program.Statement, mode sample.Mode) string {
	text := "Without this constraint"
	if others := slices.DeleteFunc(slices.Clone(a.Constraints), func(s program.Statement) bool { return s == constraint }); len(others) > 0 {
		text += " and " + blame.Lines(others, constraint.File)
	}
	return text + " the encoding finds " + Describe(a.Automaton, mode) + [...]string{
		Sound:   ", and no wrong automaton was found",
		Unknown: ", and no wrong automaton was found before that search was cut short",
		Unsound: ", but also wrong automata",
	}[a.Soundness]
}

// notes point from one blamed constraint to all the others.
func (b Blame) notes(from program.Statement) []source.Note {
	var notes []source.Note
	for i, alternative := range b.Alternatives {
		for _, constraint := range alternative.Constraints {
			if constraint != from {
				notes = append(notes, source.Note{Location: constraint.Location, Message: fmt.Sprintf("blamed in alternative %d", i+1)})
			}
		}
	}
	return notes
}

func (b Blame) noAlternative(problem source.Problem, mode sample.Mode) source.Problem {
	generators := generatorsOf(b.Encoding)
	problem.Location = generators[0].Location
	problem.Message += ". " + Describe(b.Fitting, mode) + " fits"
	if b.Err != nil {
		problem.Message += ". The search for a rule to blame did not end: " + b.Err.Error()
		return problem
	}
	problem.Message += fmt.Sprintf(", and no constraint is to blame. Look at the rules that generate delta and final (%s), and at those that they depend on", blame.Lines(generators, problem.File))
	for _, rule := range generators[1:] {
		problem.Related = append(problem.Related, source.Note{Location: rule.Location, Message: "this rule generates the automaton too"})
	}
	return problem
}

// generatorsOf returns the rules that derive delta or final. If only a script
// does, it returns the first script.
func generatorsOf(e *encoding.Encoding) []program.Statement {
	var rules []program.Statement
	for _, statement := range e.Program.Statements {
		derives := false
		program.Occurrences(statement.Node, func(o program.Occurrence) {
			if o.Signature == encoding.Delta || o.Signature == encoding.Final {
				derives = derives || o.Role == program.Derived
			}
		})
		if derives {
			rules = append(rules, statement)
		}
	}
	if i := slices.IndexFunc(e.Program.Statements, func(s program.Statement) bool { return s.Kind == syntax.Script }); rules == nil && i >= 0 {
		return e.Program.Statements[i : i+1]
	}
	return rules
}

// Describe returns an automaton on one line, as in "{q0 -a-> q1; final q1}".
func Describe(a *nfa.Automaton, mode sample.Mode) string {
	var transitions, final []string
	for _, t := range a.Transitions[:min(len(a.Transitions), maxTransitions)] {
		transitions = append(transitions, fmt.Sprintf("q%d -%s-> q%d", t.From, mode.Spell(nfa.NewWord(t.Symbol)), t.To))
	}
	if more := len(a.Transitions) - maxTransitions; more > 0 {
		transitions = append(transitions, fmt.Sprintf("%d more", more))
	}
	for _, state := range a.Final {
		final = append(final, fmt.Sprintf("q%d", state))
	}
	if transitions == nil {
		transitions = []string{"no transition"}
	}
	if final == nil {
		final = []string{"none"}
	}
	return fmt.Sprintf("{%s; final: %s}", strings.Join(transitions, ", "), strings.Join(final, ", "))
}

// MarshalJSON writes the places of the constraints, and the automaton.
func (a Alternative) MarshalJSON() ([]byte, error) {
	var constraints []any
	for _, c := range a.Constraints {
		constraints = append(constraints, map[string]any{"file": c.File.Path, "line": c.Line(), "text": c.Text()})
	}
	return json.Marshal(map[string]any{
		"constraints": constraints, "soundness": [...]string{Sound: "sound", Unknown: "unknown", Unsound: "unsound"}[a.Soundness],
		"final": a.Automaton.Final, "transitions": a.Automaton.Transitions,
	})
}
