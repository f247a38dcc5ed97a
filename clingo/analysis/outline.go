package analysis

import (
	"iter"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// A Definition is the first statement of a file that defines a name.
type Definition struct {
	Name      string // a predicate's with its arity
	At        source.Span
	Statement syntax.Node
}

// maxDefinitions is more than an editor can list. Only a generated file has that many.
const maxDefinitions = 10_000

// Outline returns the first predicates, constants and program parts that a file's statements define.
func Outline(statements iter.Seq[syntax.Node]) []Definition {
	var outline []Definition
	seen := map[program.Signature]bool{}
	for statement := range statements {
		if len(outline) >= maxDefinitions {
			break
		}
		switch name := statement.Child(0); statement.Kind() {
		case syntax.Const, syntax.Program, syntax.Theory:
			outline = append(outline, Definition{name.Text(), name.Span(), statement})
		default:
			program.Occurrences(statement, func(o program.Occurrence) {
				if o.Role&defining != 0 && !seen[o.Signature] {
					seen[o.Signature] = true
					outline = append(outline, Definition{o.String(), o.Node.NameSpan(), statement})
				}
			})
		}
	}
	return outline
}
