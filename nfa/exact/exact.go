// Package exact decides whether an NFA of a given size fits a sample, with no
// other program. It can split that question into independent cases.
//
// It reads words from both ends. Some prefixes have variables for the states
// that they lead to, and some suffixes for the states from which they are
// accepted. Wherever such a prefix and suffix make up a word, the two sets meet
// if it is positive, and do not if it is negative. The formula starts with few
// words. It takes in those that its models get wrong, and more as time passes:
// a size that is ruled out many times over is refuted sooner.
package exact

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/cdcl"
)

// MaxStates is the largest size that can be searched.
const MaxStates = cdcl.MaxWidth

// These bound the variables for the transitions and for one word, and the nodes that are added unasked.
const (
	maxTransitionVariables = 1 << 19
	maxWordVariables       = 1 << 13
	maxGrownNodes          = 1 << 14
)

// Feasible reports whether a search for this size stays small enough in memory.
func Feasible(s nfa.Sample, states int) bool {
	longest := 0
	if len(s.Examples) > 0 {
		longest = s.Examples[len(s.Examples)-1].Word.Len()
	}
	return states <= MaxStates && states*states*len(s.Alphabet) <= maxTransitionVariables && states*longest <= maxWordVariables
}

// The formula grows by a percentage after so many steps, and again whenever the steps have multiplied.
const (
	firstGrowth   = 1e6
	growthPercent = 60
	growthDelay   = 3
)

// wordsPerModel is how many of the words that a model gets wrong join the formula.
const wordsPerModel = 8

// A Problem asks for an automaton with at most so many states that gets no word wrong.
type Problem struct {
	Sample nfa.Sample
	// Words are the sample's [nfa.Sample.Numbered].
	Words    [][]int32
	States   int
	Symmetry Symmetry
	// MaxNodes, if set, is the most nodes to which the formula grows unasked.
	MaxNodes int
}

// A Search works on a problem or its cases, and keeps what it learns. It is deterministic.
type Search struct {
	formula    *formula
	pins       []Cut
	ranked     []int32
	nextGrowth int
}

// New returns a search for a [Feasible] problem. It starts with some of the sample's examples.
func New(p Problem, examples []nfa.Example) *Search {
	s := &Search{formula: newFormula(p), nextGrowth: firstGrowth}
	s.pins, s.ranked = s.formula.breakSymmetry()
	s.Require(slices.Concat(p.Symmetry.Proof, examples))
	return s
}

// Require adds examples to the formula. It passes over those that the sample lacks.
func (s *Search) Require(examples []nfa.Example) {
	var indexes []int
	for _, example := range examples {
		if i := s.formula.problem.Sample.Index(example); i >= 0 {
			indexes = append(indexes, i)
		}
	}
	s.formula.add(indexes)
}

// Stats returns the effort so far.
func (s *Search) Stats() cdcl.Stats { return s.formula.solver.Stats }

// Examples returns those on which all of the search's refutations so far rest.
func (s *Search) Examples() []nfa.Example {
	f := s.formula
	examples := slices.Clone(f.problem.Symmetry.Proof)
	for _, w := range f.words {
		if w.isUsed {
			examples = append(examples, f.problem.Sample.Examples[w.example])
		}
	}
	return f.problem.Sample.With(examples).Examples
}

// Run searches within a case, for about so many steps or until ctx ends. It returns an
// automaton that fits the whole sample, or reports that the case has none, or neither.
func (s *Search) Run(ctx context.Context, c Case, steps int) (a *nfa.Automaton, isRefuted bool) {
	f, assumptions := s.formula, s.literals(c)
	for start := s.Stats().Steps; ctx.Err() == nil; {
		spent := s.Stats().Steps
		if spent-start >= steps {
			break
		}
		if spent >= s.nextGrowth {
			f.grow(min(f.size()*(100+growthPercent)/100, cmp.Or(f.problem.MaxNodes, maxGrownNodes)))
			s.nextGrowth = spent * growthDelay
		}
		switch f.solver.Solve(ctx, assumptions, min(steps-(spent-start), s.nextGrowth-spent)) {
		case cdcl.Unsatisfiable:
			return nil, true
		case cdcl.Satisfiable:
			model := f.model()
			wrong := f.wrongWords(model)
			if len(wrong) == 0 {
				return model.automaton(f.problem), false
			}
			f.add(wrong)
		}
	}
	return nil, false
}

// A table is an automaton as sets of states.
type table struct {
	states int
	next   []uint32 // at symbol*states+from
	final  uint32
}

// model returns the automaton that the solver has just found.
func (f *formula) model() table {
	states := f.problem.States
	t := table{states: states, next: make([]uint32, len(f.ahead.moves)*states), final: f.solver.Model(f.behind.vectors[0])}
	for symbol, matrix := range f.ahead.moves {
		for from := 0; from < states && matrix != (cdcl.Matrix{}); from++ {
			t.next[symbol*states+from] = f.solver.Model(matrix.Row(from))
		}
	}
	return t
}

func (t table) accepts(word []int32) bool {
	reached := uint32(1)
	for _, symbol := range word {
		from, rows := reached, t.next[int(symbol)*t.states:]
		for reached = 0; from != 0; from &= from - 1 {
			reached |= rows[bits.TrailingZeros32(from)]
		}
	}
	return reached&t.final != 0
}

func (t table) automaton(p Problem) *nfa.Automaton {
	var final []int
	for set := t.final; set != 0; set &= set - 1 {
		final = append(final, bits.TrailingZeros32(set))
	}
	var transitions []nfa.Transition
	for row, set := range t.next {
		for ; set != 0; set &= set - 1 {
			transitions = append(transitions, nfa.Transition{From: row % t.states, Symbol: p.Sample.Alphabet[row/t.states], To: bits.TrailingZeros32(set)})
		}
	}
	return nfa.New(t.states, p.Sample.Alphabet, final, transitions)
}

// wrongWords returns a few examples that an automaton gets wrong, if there are any. It prefers those that need the fewest new nodes.
func (f *formula) wrongWords(t table) (examples []int) {
	isWrong := func(example int) bool {
		f.solver.Stats.Steps += len(f.problem.Words[example])
		return t.accepts(f.problem.Words[example]) != f.problem.Sample.Examples[example].Positive
	}
	wrong := slices.DeleteFunc(slices.Clone(f.words), func(w *word) bool { return w.isUsed || !isWrong(w.example) })
	slices.SortStableFunc(wrong, func(a, b *word) int { return a.missing() - b.missing() })
	for _, w := range wrong[:min(len(wrong), wordsPerModel)] {
		examples = append(examples, w.example)
	}
	for example := watchedWords; example < len(f.problem.Words) && len(wrong) == 0 && len(examples) < wordsPerModel; example++ {
		if isWrong(example) {
			examples = append(examples, example)
		}
	}
	return examples
}

// An Outline is a search's formula and a case of it, in terms of the nodes of two trees, for another solver.
type Outline struct {
	Alphabet []string
	// Prefixes has some prefixes of the words, and Suffixes some suffixes, reversed.
	Prefixes, Suffixes []nfa.Node
	Cuts, Pins         []Cut
	Ranked             []int32
	Case               Case
	// CaseNodes has the node of each of the case's conditions.
	CaseNodes []int32
}

// Outline returns the formula as it is now, with a case.
func (s *Search) Outline(c Case) Outline {
	o := Outline{Alphabet: s.formula.problem.Sample.Alphabet, Case: c, Cuts: slices.Clip(s.formula.cuts), Pins: s.pins, Ranked: s.ranked}
	for _, condition := range c {
		o.CaseNodes = append(o.CaseNodes, s.treeOf(condition).add(s.formula.numbers(condition.Word)))
	}
	o.Prefixes, o.Suffixes = slices.Clone(s.formula.ahead.trie.Nodes), slices.Clone(s.formula.behind.trie.Nodes)
	return o
}
