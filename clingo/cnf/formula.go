package cnf

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
)

// A literal is a variable from 1, its negative, or one of the two constants.
type literal int32

const (
	always literal = math.MaxInt32
	never          = -always
)

// A Formula is a set of clauses, with names for some of its variables.
type Formula struct {
	Variables, Clauses int

	names []name
	// literals has the clauses one after another, each closed by a zero.
	literals []literal
}

type name struct {
	variable literal
	text     string
}

func (f *Formula) newVariable() literal {
	f.Variables++
	return literal(f.Variables)
}

// add adds a clause, without its constants.
func (f *Formula) add(clause ...literal) {
	start := len(f.literals)
	for _, l := range clause {
		if l == always {
			f.literals = f.literals[:start]
			return
		}
		if l != never {
			f.literals = append(f.literals, l)
		}
	}
	if len(f.literals) == start {
		// A proof is a derivation of the empty clause, so some checkers cannot start from one.
		contradicted := f.newVariable()
		f.add(contradicted)
		f.add(-contradicted)
		return
	}
	f.literals = append(f.literals, 0)
	f.Clauses++
}

// addName names a variable that is equivalent to a literal.
func (f *Formula) addName(l literal, text string) {
	variable := l
	if l < 0 || l == always {
		variable = f.newVariable()
		f.add(-variable, l)
		f.add(variable, -l)
	}
	f.names = append(f.names, name{variable, text})
}

// WriteDIMACS writes the formula for a SAT solver. Before the clauses, a comment
// such as "c 7 edge(1,2)" names the variable of each shown atom.
func (f *Formula) WriteDIMACS(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10)
	for _, n := range f.names {
		fmt.Fprintf(out, "c %d %s\n", n.variable, n.text)
	}
	fmt.Fprintf(out, "p cnf %d %d\n", f.Variables, f.Clauses)
	for _, l := range f.literals {
		separator := byte(' ')
		if l == 0 {
			separator = '\n'
		}
		field := strconv.AppendInt(out.AvailableBuffer(), int64(l), 10)
		if _, err := out.Write(append(field, separator)); err != nil {
			return err
		}
	}
	return out.Flush()
}
