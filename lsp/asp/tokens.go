package asp

import (
	"strings"

	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/source"
)

// tokens colours the statements that touch the request's range, up to maxColoured bytes of it.
func (l *language) tokens(r *feature.Request) []mapper.Token {
	a, file := l.mainProgram(r), r.Syntax(r.File)
	asked := source.Span{Start: r.Span.Start, End: min(r.Span.End, r.Span.Start+maxColoured)}
	var found []mapper.Token
	var covered source.Span
	for _, statement := range a.Statements {
		if statement.File != r.File || statement.End < asked.Start || statement.Start > asked.End {
			continue
		}
		if covered.End == 0 {
			covered.Start = statement.Start
		}
		covered.End = statement.End
		found = appendNames(found, a, statement)
	}
	for _, token := range file.Tokens(covered) {
		if kind, ok := lexicalType(token.Kind); ok {
			found = append(found, mapper.Token{Span: token.Span, Type: kind})
		} else if token.Kind == syntax.ScriptCode && strings.HasSuffix(file.Text[:token.End], "#end") {
			found = append(found, mapper.Token{Span: source.Span{Start: token.End - len("#end"), End: token.End}, Type: mapper.Keyword})
		}
	}
	for _, span := range file.Comments {
		if span.End < asked.Start || span.Start > asked.End {
			continue
		}
		token := mapper.Token{Span: span, Type: mapper.Comment}
		if text := file.At(span).Text(); strings.HasPrefix(text, "%*!") {
			token.Modifiers = mapper.Documentation
		} else if strings.HasPrefix(text, "%@") {
			token.Type = mapper.Macro
		}
		found = append(found, token)
	}
	return found
}

func lexicalType(kind syntax.TokenKind) (mapper.TokenType, bool) {
	switch kind {
	case syntax.VariableName, syntax.Underscore:
		return mapper.Variable, true
	case syntax.Digits:
		return mapper.Number, true
	case syntax.Quoted:
		return mapper.String, true
	case syntax.Keyword, syntax.Not:
		return mapper.Keyword, true
	}
	return mapper.Operator, kind == syntax.If || kind == syntax.WeakIf || kind >= syntax.Relation
}

// appendNames appends the tokens of a statement's lower-case names, which only the tree tells apart.
func appendNames(found []mapper.Token, a *analysis.Analysis, statement program.Statement) []mapper.Token {
	program.Occurrences(statement.Node, func(o program.Occurrence) {
		token := mapper.Token{Span: o.Node.NameSpan(), Type: mapper.Function}
		if o.Role == program.Derived {
			token.Modifiers |= mapper.Definition
		}
		if a.Predicate(o.Signature).Input != nil {
			token.Modifiers |= mapper.DefaultLibrary
		}
		found = append(found, token)
	})
	statement.Node.Walk(func(n syntax.Node) bool {
		token := mapper.Token{Type: mapper.EnumMember}
		switch kind := n.Kind(); {
		case kind == syntax.Constant && a.IsReplaced(statement, n.Text()):
			token.Type, token.Modifiers = mapper.Parameter, mapper.Readonly
		case kind == syntax.Constant, kind == syntax.Function:
		case kind == syntax.Name && statement.Kind == syntax.Broken:
			token.Type = mapper.Function
		case kind == syntax.Name:
			token.Type = mapper.Namespace
		default:
			return true
		}
		token.Span = n.NameSpan()
		found = append(found, token)
		return true
	})
	return found
}
