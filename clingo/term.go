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

// TermAt returns the term or atom with which a line of a ground program starts,
// or any part of such a line. The term must have arguments.
func TermAt(text string) Term {
	name, rest, _ := strings.Cut(text, "(")
	end := indexOutside(rest, ')')
	if end < 0 {
		return ""
	}
	return Term(text[:len(name)+len("(")+end+len(")")])
}

func parseTerms(line string) []Term { return splitOutside(line, ' ') }

// splitOutside cuts text at each separator outside strings and brackets.
func splitOutside(text string, separator byte) []Term {
	var terms []Term
	for text != "" {
		end := indexOutside(text, separator)
		if end < 0 {
			return append(terms, Term(text))
		}
		terms, text = append(terms, Term(text[:end])), text[end+1:]
	}
	return terms
}

// indexOutside returns the first place of a byte outside strings and brackets, or -1.
func indexOutside(text string, wanted byte) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == wanted && depth == 0:
			return i
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
	}
	return -1
}
