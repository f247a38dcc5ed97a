package mapper

import (
	"slices"

	"go.lsp.dev/protocol"

	"nfa-lsp/source"
)

// A TokenType is a kind of text for an editor to colour.
type TokenType uint32

// The token types, named as in LSP, so that every theme has a colour for them.
const (
	Comment TokenType = iota
	Keyword
	Macro
	Operator
	Number
	String
	Variable
	Parameter
	Function
	EnumMember
	Regexp
	Namespace
)

// Modifiers is a set of token modifiers.
type Modifiers uint32

// The token modifiers, named as in LSP.
const (
	Definition Modifiers = 1 << iota
	Readonly
	DefaultLibrary
	Documentation
)

// Legend names the token types and modifiers in the order of their constants.
func Legend() protocol.SemanticTokensLegend {
	return protocol.SemanticTokensLegend{
		TokenTypes: []string{
			"comment", "keyword", "macro", "operator", "number", "string", "variable",
			"parameter", "function", "enumMember", "regexp", "namespace",
		},
		TokenModifiers: []string{"definition", "readonly", "defaultLibrary", "documentation"},
	}
}

// A Token is a span to colour. It may cross lines.
type Token struct {
	source.Span
	Type      TokenType
	Modifiers Modifiers
}

// Tokens sorts tokens and returns their relative encoding, cut at line breaks.
// Where two overlap, the earlier one wins.
func (m Mapper) Tokens(file *source.File, tokens []Token) []uint32 {
	slices.SortStableFunc(tokens, func(a, b Token) int { return a.Start - b.Start })
	const numbersPerToken = 5
	data := make([]uint32, 0, numbersPerToken*len(tokens))
	var previous source.Span
	previousLine := 0
	for _, token := range tokens {
		for n := file.LineAt(token.Start); n < file.Lines() && file.Line(n).Start < token.End; n++ {
			line := file.Line(n)
			inLine := source.Span{Start: max(token.Start, line.Start, previous.End), End: min(token.End, line.End)}
			if inLine.Start >= inLine.End {
				continue
			}
			gap := m.width(file.Text[max(previous.Start, line.Start):inLine.Start])
			length := m.width(file.Text[inLine.Start:inLine.End])
			data = append(data, uint32(n-previousLine), gap, length, uint32(token.Type), uint32(token.Modifiers))
			previous, previousLine = inLine, n
		}
	}
	return data
}
