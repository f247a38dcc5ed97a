package regex

import (
	"context"
	"math"
	"regexp/syntax"
	"slices"

	"nfa-lsp/nfa"
)

// The limits on a pattern, whatever the alphabet.
const (
	maxInstructions = 50_000
	maxVisits       = 1_000_000 // of instructions, in all closures together
)

// Assertions such as \b depend on the characters on both sides, but only on
// whether those are word characters. One character represents each kind.
const (
	wordKind  = 'a'
	otherKind = ' '
	edgeKind  = -1 // the start or the end of the word
)

func kindOf(c rune) rune {
	if syntax.IsWordChar(c) {
		return wordKind
	}
	return otherKind
}

// A positionGraph is Glushkov's automaton before an alphabet is chosen: its
// states are the places in Go's compiled program that follow a symbol.
type positionGraph struct {
	states int
	final  []int
	// edges holds the pairs of states that each instruction connects.
	edges map[symbolMatch][][2]int
}

// A symbolMatch is an instruction that reads a symbol, restricted to one kind of symbols.
type symbolMatch struct {
	inst *syntax.Inst
	kind rune
}

// A position is the next instruction, with the kind of the symbol before it.
type position struct {
	pc     uint32
	before rune
}

func newPositionGraph(tree *syntax.Regexp) (positionGraph, error) {
	program, err := syntax.Compile(tree.Simplify())
	if err != nil || len(program.Inst) > maxInstructions {
		return positionGraph{}, ErrTooLarge
	}
	// Without assertions the symbol before does not matter, and one state serves all kinds.
	hasAssertions := slices.ContainsFunc(program.Inst, func(inst syntax.Inst) bool { return inst.Op == syntax.InstEmptyWidth })
	graph := positionGraph{edges: map[symbolMatch][][2]int{}}
	positions := []position{{uint32(program.Start), edgeKind}}
	numbers := map[position]int{positions[0]: 0}
	visits := 0
	for from := 0; from < len(positions); from++ {
		for _, kind := range []rune{edgeKind, wordKind, otherKind} {
			reached, visited := closure(program, positions[from].pc, syntax.EmptyOpContext(positions[from].before, kind))
			visits += visited
			if visits > maxVisits {
				return positionGraph{}, ErrTooLarge
			}
			for _, inst := range reached {
				matches := inst.Op == syntax.InstMatch
				if matches && kind == edgeKind {
					graph.final = append(graph.final, from)
				}
				if matches || kind == edgeKind {
					continue
				}
				to := position{inst.Out, edgeKind}
				if hasAssertions {
					to.before = kind
				}
				if _, known := numbers[to]; !known {
					numbers[to] = len(positions)
					positions = append(positions, to)
				}
				graph.edges[symbolMatch{inst, kind}] = append(graph.edges[symbolMatch{inst, kind}], [2]int{from, numbers[to]})
			}
		}
	}
	graph.states = len(positions)
	return graph, nil
}

// closure returns the instructions that read a symbol or match, and that pc
// leads to without reading one. It also returns how many instructions it visited.
func closure(program *syntax.Prog, pc uint32, context syntax.EmptyOp) (reached []*syntax.Inst, visited int) {
	seen := map[uint32]bool{}
	var visit func(pc uint32)
	visit = func(pc uint32) {
		if seen[pc] {
			return
		}
		seen[pc] = true
		switch inst := &program.Inst[pc]; inst.Op {
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			visit(inst.Out)
			visit(inst.Arg)
		case syntax.InstNop, syntax.InstCapture:
			visit(inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				visit(inst.Out)
			}
		default:
			reached = append(reached, inst)
		}
	}
	visit(pc)
	return reached, len(seen)
}

// Automaton returns an NFA for the words that match the pattern. Its alphabet
// is the given one together with [Pattern.Symbols], and . and negated classes
// range over all of that. If that alphabet may be huge, use [Pattern.Compile].
func (p *Pattern) Automaton(alphabet []string) *nfa.Automaton {
	a, _ := p.Compile(nfa.NewBudget(context.Background(), math.MaxInt), alphabet) // This budget cannot end.
	return a
}

// Compile is [Pattern.Automaton] within a budget.
func (p *Pattern) Compile(budget *nfa.Budget, alphabet []string) (*nfa.Automaton, error) {
	alphabet = slices.Compact(slices.Sorted(slices.Values(slices.Concat(alphabet, p.symbols))))
	codePoints := make([]rune, len(alphabet))
	for i, symbol := range alphabet {
		codePoints[i] = p.codePoint(symbol)
	}
	var transitions []nfa.Transition
	for read, edges := range p.positions.edges {
		var symbols []string
		for i, c := range codePoints {
			if kindOf(c) == read.kind && read.inst.MatchRune(c) {
				symbols = append(symbols, alphabet[i])
			}
		}
		if err := budget.Spend(len(alphabet) + 2*nfa.StoreSteps*len(symbols)*len(edges)); err != nil {
			return nil, err
		}
		for _, edge := range edges {
			for _, symbol := range symbols {
				transitions = append(transitions, nfa.Transition{From: edge[0], Symbol: symbol, To: edge[1]})
			}
		}
	}
	return nfa.New(p.positions.states, alphabet, p.positions.final, transitions).Reachable(), nil
}

// IsOpen reports whether the pattern can match a symbol that it does not name, as . and [^a] can.
func (p *Pattern) IsOpen() bool { return isOpen(p.tree) }

func isOpen(tree *syntax.Regexp) bool {
	switch tree.Op {
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return true
	case syntax.OpCharClass:
		return classSize(tree) > maxClass
	default:
		return slices.ContainsFunc(tree.Sub, isOpen)
	}
}
