package nfa

import (
	"cmp"
	"slices"
)

// A Matcher runs words through an automaton. It builds the subset automaton
// as far as the words lead, so most steps are one look-up. It is not safe for
// concurrent use.
type Matcher struct {
	automaton *Automaton
	symbols   *numbering
	subsets   map[string]*Subset
	sparse    map[move]*Subset
	start     *Subset
	dead      *Subset
	cached    int // about how many bytes the subsets and their moves take
}

// An NFA can have exponentially many subsets, so a matcher clears its cache
// when that takes more than maxCachedBytes. The other sizes are estimates.
const (
	maxCachedBytes = 32 << 20
	subsetBytes    = 128
	moveBytes      = 48
	slotBytes      = 8 // a pointer or an int
	stringBytes    = 16
)

// Moves on the first denseSymbols of the alphabet are kept in a slice for each
// subset, and the others in one map, so that a huge alphabet costs no memory.
const denseSymbols = 64

type move struct {
	from   *Subset
	symbol int
}

// A Subset is the set of states that some word leads to.
type Subset struct {
	States []int // sorted
	Final  bool
	next   []*Subset
	// allowed caches the symbols on which a transition leaves the subset. Only [Matcher.Stop] fills it in.
	allowed []string
}

// Matcher returns a new matcher for the automaton.
func (a *Automaton) Matcher() *Matcher {
	m := &Matcher{automaton: a, symbols: newNumbering(a.Alphabet), subsets: map[string]*Subset{}, sparse: map[move]*Subset{}}
	for member, class := range a.Classes {
		m.symbols.set(member, m.symbols.find(class))
	}
	m.start, m.dead = m.subset([]int{0}), m.subset(nil)
	return m
}

// Start returns the subset of the empty word.
func (m *Matcher) Start() *Subset { return m.start }

// Step returns the subset after one more symbol, which need not be in the alphabet.
func (m *Matcher) Step(from *Subset, symbol string) *Subset {
	n := m.symbols.find(symbol)
	if n < 0 {
		return m.dead
	}
	symbol = m.automaton.Alphabet[n] // For a member, this is its class.
	if m.cached > maxCachedBytes {
		m.clearCache()
	}
	if n >= denseSymbols {
		if m.sparse[move{from, n}] == nil {
			m.sparse[move{from, n}] = m.follow(from, symbol)
			m.cached += moveBytes
		}
		return m.sparse[move{from, n}]
	}
	if from.next == nil {
		from.next = make([]*Subset, min(len(m.automaton.Alphabet), denseSymbols))
		m.cached += slotBytes * len(from.next)
	}
	if from.next[n] == nil {
		from.next[n] = m.follow(from, symbol)
	}
	return from.next[n]
}

// clearCache empties the cache. Subsets that a caller holds stay valid.
func (m *Matcher) clearCache() {
	for _, subset := range m.subsets {
		subset.next, subset.allowed = nil, nil
	}
	m.subsets = map[string]*Subset{subsetKey(m.start.States): m.start, subsetKey(m.dead.States): m.dead}
	m.sparse = map[move]*Subset{}
	m.cached = 0
}

func (m *Matcher) follow(from *Subset, symbol string) *Subset {
	var states []int
	for _, state := range from.States {
		for _, t := range m.automaton.Moves(state, symbol) {
			states = append(states, t.To)
		}
	}
	slices.Sort(states)
	return m.subset(slices.Compact(states))
}

func (m *Matcher) subset(states []int) *Subset {
	key := subsetKey(states)
	subset := m.subsets[key]
	if subset == nil {
		subset = &Subset{States: slices.Clone(states), Final: slices.ContainsFunc(states, m.automaton.IsFinal)}
		m.subsets[key] = subset
		m.cached += subsetBytes + len(key) + slotBytes*len(states)
	}
	return subset
}

// Accepts reports whether the automaton accepts a word.
func (m *Matcher) Accepts(w Word) bool {
	subset := m.start
	for symbol := range w.All() {
		// Step is too large to be inlined, so a cached move is looked up here.
		// As a uint, the -1 of an unknown symbol is out of range too.
		if n := m.symbols.find(symbol); uint(n) < uint(len(subset.next)) && subset.next[n] != nil {
			subset = subset.next[n]
		} else {
			subset = m.Step(subset, symbol)
		}
	}
	return subset.Final
}

// A Run tells how an automaton reads a word.
type Run struct {
	Accepted bool
	// Path is the states along one path from state 0. For an accepted word it
	// ends in a final state. For a rejected one it is a path that gets furthest,
	// so with fewer than Len()+1 states every path dies at symbol len(Path)-1.
	Path []int
	// Reached has, for each state of Path, all states that the word has led to by then.
	Reached [][]int
}

// Run reads a word.
func (m *Matcher) Run(w Word) Run {
	symbols, last := m.automaton.Classes.Word(w).Symbols(), m.start
	run := Run{Reached: [][]int{last.States}}
	for _, symbol := range symbols {
		last = m.Step(last, symbol)
		if last == m.dead {
			break
		}
		run.Reached = append(run.Reached, last.States)
	}
	run.Accepted = last.Final
	// The path is found from its end: each state must have a transition to the one chosen after it.
	run.Path = make([]int, len(run.Reached))
	wanted := func(state int) bool { return !run.Accepted || m.automaton.IsFinal(state) }
	for i, states := range slices.Backward(run.Reached) {
		run.Path[i] = states[slices.IndexFunc(states, wanted)]
		wanted = func(state int) bool {
			return slices.ContainsFunc(m.automaton.Moves(state, symbols[i-1]), func(t Transition) bool { return t.To == run.Path[i] })
		}
	}
	return run
}

// A Stop tells how far an automaton can read a word, and what it could read there.
type Stop struct {
	// Read is the length of the longest prefix that has a path.
	Read int
	// Allowed has the symbols that can follow that prefix, sorted. It must not be changed.
	Allowed []string
	// Final says that the prefix is accepted.
	Final bool
}

// Stop reads as much of a word as it can. For the place from which a word can
// no longer be accepted, match with [Automaton.WithoutDeadEnds].
func (m *Matcher) Stop(w Word) Stop {
	at, read := m.start, 0
	for symbol := range w.All() {
		next := m.Step(at, symbol)
		if next == m.dead {
			break
		}
		at = next
		read++
	}
	if at.allowed == nil {
		var symbols []string
		for _, state := range at.States {
			for _, t := range m.automaton.Leaving(state) {
				symbols = append(symbols, t.Symbol)
			}
		}
		at.allowed = sortedSet(symbols, cmp.Compare)
		m.cached += stringBytes * len(symbols)
	}
	return Stop{Read: read, Allowed: at.allowed, Final: at.Final}
}
