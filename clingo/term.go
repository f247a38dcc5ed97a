package clingo

import (
	"strconv"
	"strings"
)

// A Term is a ground term or atom as clingo prints it, such as delta(0,"a",1).
type Term string

// Quote returns the string term for any text that holds no NUL.
func Quote(text string) Term {
	text = strings.ReplaceAll(text, `\`, `\\`)
	text = strings.ReplaceAll(text, `"`, `\"`)
	return Term(`"` + strings.ReplaceAll(text, "\n", `\n`) + `"`)
}

// Int returns the value of a number.
func (t Term) Int() (int, bool) {
	n, err := strconv.Atoi(string(t))
	return n, err == nil
}

// Split returns the name and the arguments of a function, whose name is empty
// for a tuple. Any other term is its own name.
func (t Term) Split() (name string, arguments []Term) {
	name, rest, found := strings.Cut(string(t), "(")
	if !found || strings.HasPrefix(name, `"`) {
		return string(t), nil
	}
	return name, splitOutside(strings.TrimSuffix(rest, ")"), ',')
}

func parseTerms(line string) []Term { return splitOutside(line, ' ') }

// splitOutside cuts text at each separator outside strings and brackets.
func splitOutside(text string, separator byte) []Term {
	var terms []Term
	start, depth, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == separator && depth == 0:
			terms = append(terms, Term(text[start:i]))
			start = i + 1
		}
	}
	if start < len(text) {
		terms = append(terms, Term(text[start:]))
	}
	return terms
}
