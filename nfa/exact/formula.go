package exact

import (
	"cmp"
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/cdcl"
)

const (
	// watchedWords is how many of the shortest words join the formula unasked, once the trees reach them.
	watchedWords = 2048
	// maxCuts is at about how many places of a word its label is stated.
	maxCuts = 16
)

// A word is an example that is in the formula, or may join it.
type word struct {
	example       int
	symbols       []int32
	positive      bool
	ahead, behind path
	// If isUsed is set, the formula has its cuts after firstCut to lastCut symbols.
	isUsed            bool
	firstCut, lastCut int
}

// missing returns how many nodes the trees lack to meet in the word. It is negative if they overlap.
func (w *word) missing() int { return len(w.symbols) - w.ahead.depth - w.behind.depth }

// A Cut is an example as a node among the prefixes and one among the suffixes.
type Cut struct {
	Prefix, Suffix int32
	Positive       bool
}

// A formula says that an automaton fits some of a sample's words.
type formula struct {
	problem       Problem
	solver        *cdcl.Solver
	ahead, behind *tree
	words         []*word
	byExample     map[int]*word
	cuts          []Cut
}

func newFormula(p Problem) *formula {
	solver, moves := cdcl.New(p.States), make([]cdcl.Matrix, len(p.Sample.Alphabet))
	f := &formula{
		problem: p, solver: solver, byExample: map[int]*word{},
		ahead: newTree(solver, moves, false), behind: newTree(solver, moves, true),
	}
	initial := f.ahead.vectors[0]
	solver.AddClause(initial.At(0))
	for state := 1; state < p.States; state++ {
		solver.AddClause(initial.At(state).Not())
	}
	for example := range min(len(p.Words), watchedWords) {
		f.watch(example)
	}
	return f
}

func (f *formula) watch(example int) *word {
	w := f.byExample[example]
	if w == nil {
		w = &word{example: example, symbols: f.problem.Words[example], positive: f.problem.Sample.Examples[example].Positive}
		f.words, f.byExample[example] = append(f.words, w), w
	}
	return w
}

// size returns the number of nodes.
func (f *formula) size() int { return len(f.ahead.vectors) + len(f.behind.vectors) }

// add makes the automaton fit some examples, and with them each watched word in which the trees now meet.
func (f *formula) add(examples []int) {
	for _, example := range examples {
		symbols := f.watch(example).symbols
		f.ahead.add(symbols[:middle(symbols)])
		f.behind.add(symbols[middle(symbols):])
	}
	for _, w := range f.words {
		f.follow(w)
		if w.missing() <= 0 {
			f.addCuts(w)
		}
	}
}

func middle(word []int32) int { return (len(word) + 1) / 2 }

func (f *formula) follow(w *word) {
	w.ahead, w.behind = f.ahead.follow(w.ahead, w.symbols), f.behind.follow(w.behind, w.symbols)
	f.solver.Stats.Steps += 2
}

// addCuts states a word's label at each place where both its prefix and its suffix have a vector.
// One place would do, but the others shorten the chains of reasoning, which saves most conflicts.
func (f *formula) addCuts(w *word) {
	first, last := len(w.symbols)-w.behind.depth, w.ahead.depth
	if last-first >= maxCuts {
		if w.isUsed {
			return
		}
		first = (first + last - maxCuts + 1) / 2
		last = first + maxCuts - 1
	}
	for at := first; at <= last; at++ {
		if !w.isUsed || at < w.firstCut || at > w.lastCut {
			f.addCut(Cut{f.ahead.add(w.symbols[:at]), f.behind.add(w.symbols[at:]), w.positive})
		}
	}
	w.isUsed, w.firstCut, w.lastCut = true, first, last
}

// addCut adds that the two vectors of a cut have a state in common, or none.
func (f *formula) addCut(cut Cut) {
	f.cuts = append(f.cuts, cut)
	if cut.Positive {
		f.solver.Intersect(f.ahead.supported(cut.Prefix), f.behind.supported(cut.Suffix))
	} else {
		f.solver.Separate(f.ahead.closed(cut.Prefix), f.behind.closed(cut.Suffix))
	}
}

// growthRounds is in about how many rounds the trees double, between which the gains are counted anew.
const growthRounds = 30

const (
	// overlapGain is what one more cut of a positive word is worth, where 1 is for a word that joins the formula.
	overlapGain = 0.1
	// maxOverlapNodes is the size of the formula from which such a cut costs more than it saves.
	maxOverlapNodes = 2000
)

// gain returns what it is worth to make one of a word's paths longer.
func (f *formula) gain(w *word) float64 {
	switch missing := w.missing(); {
	case missing > 0:
		return 1 / float64(missing*missing)
	case w.positive && 1-missing < maxCuts && f.size() < maxOverlapNodes:
		return overlapGain
	}
	return 0
}

// grow adds the nodes with the greatest gain for the watched words, until there are so many.
func (f *formula) grow(size int) {
	type step struct {
		tree         *tree
		node, symbol int32
	}
	for f.size() < size {
		var steps []step
		gains := map[step]float64{}
		note := func(t *tree, p path, w *word) {
			if f.gain(w) == 0 || p.depth == len(w.symbols) {
				return
			}
			s := step{t, p.node, t.symbolAt(w.symbols, p.depth)}
			if gains[s] == 0 {
				steps = append(steps, s)
			}
			gains[s] += f.gain(w)
		}
		for _, w := range f.words {
			f.follow(w)
			note(f.ahead, w.ahead, w)
			note(f.behind, w.behind, w)
		}
		if len(steps) == 0 {
			break
		}
		slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(gains[b], gains[a]) })
		for _, s := range steps[:min(len(steps), 1+f.size()/growthRounds)] {
			s.tree.step(s.node, s.symbol)
		}
	}
	f.add(nil)
}

// numbers returns a word with each symbol as its index in the alphabet.
func (f *formula) numbers(w nfa.Word) []int32 {
	return nfa.Sample{Alphabet: f.problem.Sample.Alphabet, Examples: []nfa.Example{{Word: w}}}.Numbered()[0]
}
