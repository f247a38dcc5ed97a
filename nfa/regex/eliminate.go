package regex

import (
	"errors"
	"slices"

	"nfa-lsp/nfa"
)

// ErrTooLong says that no expression within the limit was found.
var ErrTooLong = errors.New("the regular expression is too long")

// From returns a short expression for an automaton's language, of at most
// limit bytes. It matches a word's symbols joined by the separator.
func From(a *nfa.Automaton, separator string, limit int) (*Expr, error) {
	candidates := []*nfa.Automaton{a}
	if dfa, err := a.Determinize(4 * a.States); err == nil {
		candidates = append(candidates, dfa.Minimize())
	}
	var best *Expr
	for _, candidate := range candidates {
		if e := newGraph(candidate, separator).reduce(limit); e != nil && len(e.text) <= limit {
			best, limit = e, len(e.text)-1
		}
	}
	if best == nil {
		return nil, ErrTooLong
	}
	return best, nil
}

// A graph is an automaton with expressions on its edges. Its last two states are the start and the end.
type graph struct{ out, in []map[int]*Expr }

func newGraph(a *nfa.Automaton, separator string) graph {
	start, end := a.States, a.States+1
	choices := map[[2]int][]*Expr{}
	add := func(from, to int, e *Expr) { choices[[2]int{from, to}] = append(choices[[2]int{from, to}], e) }
	for _, state := range a.Final {
		add(state, end, Concat())
	}
	if separator == "" {
		add(start, 0, Concat())
	} else if a.IsFinal(0) {
		add(start, end, Concat())
	}
	distance := a.DistanceToFinal()
	for _, t := range a.Transitions {
		if distance[t.To] < 0 {
			continue
		}
		if separator == "" {
			add(t.From, t.To, Symbol(t.Symbol))
			continue
		}
		// The separator goes before each symbol but the first.
		if add(t.From, t.To, Concat(Symbol(separator), Symbol(t.Symbol))); t.From == 0 {
			add(start, t.To, Symbol(t.Symbol))
		}
	}
	var g graph
	for range end + 1 {
		g.out, g.in = append(g.out, map[int]*Expr{}), append(g.in, map[int]*Expr{})
	}
	for edge, parts := range choices {
		g.connect(edge[0], edge[1], Union(parts...))
	}
	return g
}

// connect adds a way between two states.
func (g graph) connect(from, to int, e *Expr) {
	if old := g.out[from][to]; old != nil {
		e = Union(old, e)
	}
	g.out[from][to], g.in[to][from] = e, e
}

// reduce eliminates the states, the cheapest first. It returns nil once the
// edges have grown far past the limit, which simplifying will not make up for.
func (g graph) reduce(limit int) *Expr {
	start, end := len(g.out)-2, len(g.out)-1
	left := make([]int, start)
	for state := range left {
		left[state] = state
	}
	for budget := 20*limit + 1000; len(left) > 0; {
		state := slices.MinFunc(left, func(a, b int) int { return g.cost(a) - g.cost(b) })
		if budget -= g.cost(state); budget < 0 {
			return nil
		}
		g.eliminate(state)
		left = slices.DeleteFunc(left, func(other int) bool { return other == state })
	}
	if e := g.out[start][end]; e != nil {
		return e
	}
	return Union()
}

// cost is how much text eliminating a state adds, before any simplification.
func (g graph) cost(state int) int {
	measure := func(edges map[int]*Expr) (count, size int) {
		for other, e := range edges {
			if other != state {
				count, size = count+1, size+len(e.text)
			}
		}
		return count, size
	}
	ins, inSize := measure(g.in[state])
	outs, outSize := measure(g.out[state])
	cost := inSize*(outs-1) + outSize*(ins-1)
	if loop := g.out[state][state]; loop != nil {
		cost += len(loop.text) * (ins*outs - 1)
	}
	return cost
}

func (g graph) eliminate(state int) {
	loop := Concat()
	if e := g.out[state][state]; e != nil {
		loop = Star(e)
	}
	delete(g.out[state], state)
	delete(g.in[state], state)
	for from, before := range g.in[state] {
		for to, after := range g.out[state] {
			g.connect(from, to, Concat(before, loop, after))
		}
		delete(g.out[from], state)
	}
	for to := range g.out[state] {
		delete(g.in[to], state)
	}
}
