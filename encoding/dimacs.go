package encoding

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"nfa-lsp/clingo"
	"nfa-lsp/nfa"
)

// WriteDIMACS writes the clauses of the sat encoding for any SAT solver.
// Comments name the variables from which the automaton is read.
func WriteDIMACS(ctx context.Context, w io.Writer, s nfa.Sample, states int) error {
	// The header needs the counts, and the clauses may be too many to hold.
	f := newFormula(s, states)
	if states*states*(len(s.Alphabet)+len(f.prefixes.Nodes)) > math.MaxInt32 {
		return errors.New("the formula would have more variables than a SAT solver can read; use fewer states or words")
	}
	if err := f.write(ctx); err != nil {
		return err
	}

	out := bufio.NewWriterSize(w, 64<<10)
	for i := range states {
		fmt.Fprintf(out, "c %d final(%d)\n", f.final(i), i)
	}
	for c, symbol := range s.Alphabet {
		for i := range states {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			for j := range states {
				fmt.Fprintf(out, "c %d delta(%d,%s,%d)\n", f.delta(i, int32(c), j), i, clingo.Quote(symbol), j)
			}
		}
	}
	fmt.Fprintf(out, "p cnf %d %d\n", f.variables, f.clauses)
	f.out = out
	return cmp.Or(f.write(ctx), out.Flush())
}

// A formula is builtin/sat.lp, ground. Its variables are numbered from 1:
// final, delta, x, and then those for the products as they come.
type formula struct {
	nfa.Sample
	states    int
	prefixes  *nfa.Trie
	ends      []int32 // by example
	variables int     // the last number given out
	clauses   int
	out       *bufio.Writer // nil while counting
}

func newFormula(s nfa.Sample, states int) *formula {
	f := &formula{Sample: s, states: states, prefixes: nfa.NewTrie()}
	for _, word := range s.Numbered() {
		f.ends = append(f.ends, f.prefixes.Add(word))
	}
	return f
}

func (f *formula) final(i int) int { return 1 + i }

func (f *formula) delta(i int, c int32, j int) int {
	return f.final(f.states) + (int(c)*f.states+i)*f.states + j
}

// x is for prefixes other than the empty one.
func (f *formula) x(w int32, i int) int {
	return f.delta(0, int32(len(f.Alphabet)), 0) + int(w-1)*f.states + i
}

func (f *formula) clause(literals ...int) {
	if f.out == nil {
		f.clauses++
		return
	}
	line := f.out.AvailableBuffer()
	for _, literal := range literals {
		line = append(strconv.AppendInt(line, int64(literal), 10), ' ')
	}
	_, _ = f.out.Write(append(line, "0\n"...)) // Flush reports the error.
}

func (f *formula) write(ctx context.Context) error {
	f.variables = f.x(int32(len(f.prefixes.Nodes)), 0) - 1
	for i, w := range f.ends {
		f.label(w, f.Examples[i].Positive)
	}
	for w := int32(1); int(w) < len(f.prefixes.Nodes); w++ {
		for j := range f.states {
			f.reach(w, j)
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}

// label writes constraint 25 or 26 for a word.
func (f *formula) label(w int32, positive bool) {
	switch {
	case w == 0 && positive:
		f.clause(f.final(0))
	case w == 0:
		f.clause(-f.final(0))
	case positive:
		f.clause(f.products(func(i int) (int, int) { return f.x(w, i), f.final(i) })...)
	default:
		for i := range f.states {
			f.clause(-f.x(w, i), -f.final(i))
		}
	}
}

// reach writes constraint 27, or 28 and 29, for a prefix and a state.
func (f *formula) reach(w int32, j int) {
	v, c := f.prefixes.Nodes[w].Parent, f.prefixes.Nodes[w].Symbol
	if v == 0 {
		f.clause(-f.x(w, j), f.delta(0, c, j))
		f.clause(f.x(w, j), -f.delta(0, c, j))
		return
	}
	f.clause(append(f.products(func(i int) (int, int) { return f.x(v, i), f.delta(i, c, j) }), -f.x(w, j))...)
	for i := range f.states {
		f.clause(-f.x(v, i), -f.delta(i, c, j), f.x(w, j))
	}
}

// products returns, for each state, a new variable that implies two factors.
func (f *formula) products(factors func(i int) (int, int)) []int {
	products := make([]int, f.states, f.states+1)
	for i := range products {
		f.variables++
		products[i] = f.variables
		a, b := factors(i)
		f.clause(-products[i], a)
		f.clause(-products[i], b)
	}
	return products
}
