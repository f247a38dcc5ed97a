package mdl

import (
	"slices"

	"nfa-lsp/nfa"
)

// A Tally is an automaton over numbered symbols, with how often the positive words use each of its parts.
type Tally struct {
	Counting Counting
	// Endings has one element for each state.
	Endings []Ending
	// Edges of one state and symbol are next to each other.
	Edges []Edge
	// Wrong is the number of examples that the automaton gets wrong.
	Wrong int
	// Rejected is the total length of the positive words that it rejects, with one more for the end of each.
	Rejected int
}

// An Ending says whether a state is final, and how many words end in it.
type Ending struct {
	Final bool
	Count int
}

// An Edge is a transition, and how many times words take it.
type Edge struct {
	From, Symbol, To int32
	Count            int
}

func (t Tally) finalStates() (count int) {
	for _, ending := range t.Endings {
		if ending.Final {
			count++
		}
	}
	return count
}

// Automaton returns the automaton without the counts.
func (t Tally) Automaton(alphabet []string) *nfa.Automaton {
	var final []int
	for state, ending := range t.Endings {
		if ending.Final {
			final = append(final, state)
		}
	}
	transitions := make([]nfa.Transition, len(t.Edges))
	for i, e := range t.Edges {
		transitions[i] = nfa.Transition{From: int(e.From), Symbol: alphabet[e.Symbol], To: int(e.To)}
	}
	return nfa.New(len(t.Endings), alphabet, final, transitions)
}

// Usage returns how many times the positive words take each transition, with
// repeats counted. A word with several accepting paths counts for one of them.
// Transitions on symbols that the sample lacks are left out.
func (s *Scorer) Usage(a *nfa.Automaton) map[nfa.Transition]int {
	usage := map[nfa.Transition]int{}
	for _, e := range s.Tally(a, EachOccurrence).Edges {
		usage[nfa.Transition{From: int(e.From), Symbol: s.sample.Alphabet[e.Symbol], To: int(e.To)}] = e.Count
	}
	return usage
}

// Tally runs an automaton on all words, and counts one accepting path of each positive one.
func (s *Scorer) Tally(a *nfa.Automaton, counting Counting) Tally {
	p := newPathFinder(a, s.sample.Alphabet)
	p.tally.Counting = counting
	for i, word := range s.words {
		last, accepted := p.run(word)
		positive, draws := s.sample.Examples[i].Positive, counting.of(s.count(i))
		switch {
		case positive && accepted:
			p.countPath(last, draws)
		case positive:
			p.tally.Wrong++
			p.tally.Rejected += draws * (len(word) + 1)
		case accepted:
			p.tally.Wrong++
		}
	}
	return p.tally
}

// A pathFinder finds an accepting path by following all paths at once.
type pathFinder struct {
	tally     Tally
	firstEdge []int // by state, and one more for the end of the last state's edges
	steps     []step
	seenAt    []int // by state: the value of clock when it was last reached
	clock     int   // counts the symbols read
}

// A step is the arrival in a state by an edge, after an earlier step. The first step has neither.
type step struct{ state, edge, previous int32 }

func newPathFinder(a *nfa.Automaton, alphabet []string) *pathFinder {
	p := &pathFinder{firstEdge: make([]int, a.States+1), seenAt: make([]int, a.States)}
	p.tally.Endings = make([]Ending, a.States)
	for _, state := range a.Final {
		p.tally.Endings[state].Final = true
	}
	for _, t := range a.Transitions {
		if symbol, found := slices.BinarySearch(alphabet, t.Symbol); found {
			p.tally.Edges = append(p.tally.Edges, Edge{From: int32(t.From), Symbol: int32(symbol), To: int32(t.To)})
			p.firstEdge[t.From+1]++
		}
	}
	for state := range a.States {
		p.firstEdge[state+1] += p.firstEdge[state]
	}
	return p
}

// run reads a word, and returns the last step of an accepting path if there is one.
func (p *pathFinder) run(word []int32) (last int, accepted bool) {
	p.steps = append(p.steps[:0], step{})
	start := 0
	for _, symbol := range word {
		p.clock++
		end := len(p.steps)
		for previous := start; previous < end; previous++ {
			p.follow(previous, symbol)
		}
		start = end
	}
	for last = start; last < len(p.steps); last++ {
		if p.tally.Endings[p.steps[last].state].Final {
			return last, true
		}
	}
	return 0, false
}

// follow adds the steps on a symbol that can come after a step, unless their states are reached already.
func (p *pathFinder) follow(previous int, symbol int32) {
	state := p.steps[previous].state
	first := p.firstEdge[state]
	edges := p.tally.Edges[first:p.firstEdge[state+1]]
	i, _ := slices.BinarySearchFunc(edges, symbol, func(e Edge, symbol int32) int { return int(e.Symbol - symbol) })
	for ; i < len(edges) && edges[i].Symbol == symbol; i++ {
		if to := edges[i].To; p.seenAt[to] != p.clock {
			p.seenAt[to] = p.clock
			p.steps = append(p.steps, step{to, int32(first + i), int32(previous)})
		}
	}
}

func (p *pathFinder) countPath(last, count int) {
	p.tally.Endings[p.steps[last].state].Count += count
	for at := int32(last); at != 0; at = p.steps[at].previous {
		p.tally.Edges[p.steps[at].edge].Count += count
	}
}
