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
func From(budget *nfa.Budget, a *nfa.Automaton, separator string, limit int) (*Expr, error) {
	best, err := eliminateStates(budget, a, separator, limit)
	if best != nil {
		limit = len(best.text) - 1
	}
	// A DFA that is not much larger often gives a shorter expression.
	const maxGrowth = 4
	if dfa, dfaErr := a.MinimalDFA(budget, maxGrowth*a.States); dfaErr == nil {
		if shorter, _ := eliminateStates(budget, dfa, separator, limit); shorter != nil {
			return shorter, nil
		}
	}
	return best, err
}

// The costs of state elimination, in the steps of a budget.
const (
	exprSteps     = 16 // to build an expression, apart from its text
	statesPerStep = 8  // states that are compared in one step of the search for the cheapest
)

// A graph is an automaton with expressions on its edges. Its last two states are the start and the end.
type graph struct {
	out, in []map[int]*Expr
	budget  *nfa.Budget
}

func eliminateStates(budget *nfa.Budget, a *nfa.Automaton, separator string, limit int) (*Expr, error) {
	// The search for the cheapest state is charged to the budget first, so that a huge automaton is refused at once.
	if err := budget.Spend(a.States*a.States/(2*statesPerStep) + exprSteps*len(a.Transitions)); err != nil {
		return nil, err
	}
	e, err := newGraph(budget, a.WithoutDeadEnds(), separator).reduce(limit)
	if err == nil && len(e.text) > limit {
		return nil, ErrTooLong
	}
	return e, err
}

func newGraph(budget *nfa.Budget, a *nfa.Automaton, separator string) graph {
	start, end := a.States, a.States+1
	g := graph{budget: budget}
	for range end + 1 {
		g.out, g.in = append(g.out, map[int]*Expr{}), append(g.in, map[int]*Expr{})
	}
	for _, state := range a.Final {
		g.set(state, end, Concat())
	}
	if separator == "" {
		g.set(start, 0, Concat())
	} else if a.IsFinal(0) {
		g.set(start, end, Concat())
	}
	symbols, members := map[[2]int][]*Expr{}, a.Classes.Members()
	for _, t := range a.Transitions {
		edge, symbol := [2]int{t.From, t.To}, Symbol(t.Symbol)
		if class, isClass := members[t.Symbol]; isClass {
			symbol = Class(class)
		}
		symbols[edge] = append(symbols[edge], symbol)
	}
	for edge, choices := range symbols {
		from, to, symbol := edge[0], edge[1], Union(choices...)
		if separator == "" {
			g.set(from, to, symbol)
			continue
		}
		// The separator goes before each symbol but the first.
		g.set(from, to, Concat(Symbol(separator), symbol))
		if from == 0 {
			g.set(start, to, symbol)
		}
	}
	return g
}

func (g graph) set(from, to int, e *Expr) { g.out[from][to], g.in[to][from] = e, e }

// connect adds an expression to the edge between two states, as a further choice if the edge exists.
func (g graph) connect(from, to int, e *Expr) error {
	steps := exprSteps + len(e.factors())
	old := g.out[from][to]
	if old != nil {
		// Simplifying a union compares all pairs of its choices.
		choices := len(old.choices()) + len(e.choices())
		steps += choices*choices + len(old.text)
	}
	if err := g.budget.Spend(steps); err != nil {
		return err
	}
	if old != nil {
		e = Union(old, e)
	}
	g.set(from, to, e)
	return nil
}

// reduce eliminates the states, the cheapest first. It gives up once the
// edges have grown far past the limit, which simplifying will not make up for.
func (g graph) reduce(limit int) (*Expr, error) {
	start, end := len(g.out)-2, len(g.out)-1
	left, costs := make([]int, start), make([]int, len(g.out))
	for state := range left {
		left[state], costs[state] = state, g.cost(state)
	}
	const growthFactor, growthMargin = 20, 1000
	room := growthFactor*limit + growthMargin
	for len(left) > 0 {
		state := slices.MinFunc(left, func(a, b int) int { return costs[a] - costs[b] })
		room -= costs[state]
		if room < 0 {
			return nil, ErrTooLong
		}
		if err := g.eliminate(state); err != nil {
			return nil, err
		}
		left = slices.DeleteFunc(left, func(other int) bool { return other == state })
		for _, edges := range []map[int]*Expr{g.in[state], g.out[state]} {
			for neighbour := range edges {
				if err := g.budget.Spend(len(g.in[neighbour]) + len(g.out[neighbour])); err != nil {
					return nil, err
				}
				costs[neighbour] = g.cost(neighbour)
			}
		}
	}
	if e := g.out[start][end]; e != nil {
		return e, nil
	}
	return Union(), nil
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

func (g graph) eliminate(state int) error {
	loop := Concat()
	if e := g.out[state][state]; e != nil {
		loop = Star(e)
	}
	delete(g.out[state], state)
	delete(g.in[state], state)
	for from, before := range g.in[state] {
		for to, after := range g.out[state] {
			if err := g.connect(from, to, Concat(before, loop, after)); err != nil {
				return err
			}
		}
		delete(g.out[from], state)
	}
	for to := range g.out[state] {
		delete(g.in[to], state)
	}
	return nil
}
