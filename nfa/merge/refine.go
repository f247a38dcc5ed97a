package merge

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/mdl"
)

// These were set on generated traces. Results change little within a factor of three.
const (
	maxLoss         = 30 * nat // during one merge
	stateCost       = 2 * nat
	widening        = 4 // Every fourth try has a beam four times as wide, every sixteenth sixteen times, and so on.
	maxWidth        = 256
	randomTreeOneIn = 4 // One try in so many is on a random tree, and not on the one that did best.
)

// Each try draws a value from each of these lists. The first try on each tree takes their first values.
var (
	priorWeights   = []float64{0.1, 0.03, 0.4}
	labelScores    = []int{nat, 0, 2 * nat}
	maxFirstLosses = []int{0, 0, 3 * nat, 30 * nat}
	firstWeights   = []int{4, 0}
)

// Limits of a Refiner's memory.
const (
	maxRefinedSymbols = 200_000
	maxRefinedTable   = 1 << 22 // states times symbols
)

// A Refiner looks for the DFA with the shortest description, by a large
// neighbourhood search. It removes some transitions from its DFA, merges the
// words that used them anew, and keeps the result if it is no worse.
//
// It compares DFAs by [mdl.Score.WalkBits], even when the labels alone give a shorter
// description, since only the walks tell which of two poor DFAs is nearer to a good one.
// The same seed gives the same results.
type Refiner struct {
	sample  nfa.Sample
	words   [][]int32
	counts  []int
	options RefineOptions
	random  *rand.Rand

	// Of a large sample only some examples are merged, and more when the DFA gets them wrong.
	merged      []bool
	scorer      *mdl.Scorer
	trees       []*prefixTree
	likelihoods []*likelihood
	unfolder    unfolder

	current               mdl.Tally
	currentTree           *prefixTree
	currentBits, bestBits float64
	untried               []*prefixTree
	spent, tries          [len(changes)]int
}

// RefineOptions say what a [Refiner]'s automata must be like.
type RefineOptions struct {
	// Errors is how many words an automaton may get wrong.
	Errors int
	// PrefixClosed makes all states final. Without it the evidence decides.
	PrefixClosed bool
	// MaxStates is the most states that an automaton may have, unless it is 0.
	MaxStates int
	// Seed makes refiners for one sample differ.
	Seed int
}

// NewRefiner returns a refiner for a sample and its [nfa.Sample.Numbered]
// words. The counts say how often each example occurs; nil means once.
func NewRefiner(s nfa.Sample, words [][]int32, counts []int, options RefineOptions) *Refiner {
	r := &Refiner{sample: s, words: words, counts: counts, options: options, merged: make([]bool, len(words))}
	r.random = rand.New(rand.NewPCG(uint64(options.Seed), 0))
	r.unfolder = unfolder{symbols: len(s.Alphabet), folding: &folding{errors: options.Errors, floor: math.MinInt}}
	share := float64(maxRefinedSymbols) / float64(s.Length()+1)
	for i := range r.merged {
		r.merged[i] = r.random.Float64() < share
	}
	return r
}

// Step makes one try. It returns an automaton that fits if that is the best so
// far, and the work that it took, in units of a few nanoseconds.
func (r *Refiner) Step(ctx context.Context) (a *nfa.Automaton, work int) {
	f := r.unfolder.folding
	f.work = workPerTry
	if r.scorer == nil {
		r.buildTrees()
	}
	if len(r.trees) == 0 {
		return nil, f.work
	}
	tree, objective := r.try(ctx)
	// Now and then a slightly worse automaton is kept, as a way out of a local optimum.
	if objective.score.WalkBits < r.currentBits+r.random.ExpFloat64() {
		r.current, r.currentTree, r.currentBits = objective.best, tree, objective.score.WalkBits
	}
	if objective.score.Bits >= r.bestBits-mdl.Tolerance {
		return nil, f.work
	}
	r.bestBits = objective.score.Bits
	a = objective.best.Automaton(r.sample.Alphabet)
	if !r.fitsTheRest(a, objective.best.Wrong) {
		return nil, f.work
	}
	return a, f.work
}

// StartFrom makes the search go on from an automaton, if that is deterministic and better than its own.
func (r *Refiner) StartFrom(a *nfa.Automaton) {
	if r.scorer == nil {
		r.buildTrees()
	}
	if !isDeterministic(a) || a.States > r.maxStates() {
		return
	}
	for _, tree := range r.trees {
		tally := r.scorer.Tally(a, tree.counting)
		bits := r.scorer.ScoreTally(tally).WalkBits
		suits := !tree.prefixClosed || len(a.Final) == a.States
		if suits && tally.Rejected == 0 && bits < r.currentBits-mdl.Tolerance {
			r.current, r.currentTree, r.currentBits = tally, tree, bits
		}
	}
}

// WalksSaveBits reports whether the positive words are shorter as walks through the current DFA than spelled out with their labels.
func (r *Refiner) WalksSaveBits() bool {
	if r.scorer == nil || r.currentTree == nil {
		return false
	}
	score := r.scorer.ScoreTally(r.current)
	score.Bits = score.WalkBits
	return r.scorer.SavedBits(score) > 0
}

func isDeterministic(a *nfa.Automaton) bool {
	return !slices.ContainsFunc(a.Transitions, func(t nfa.Transition) bool { return len(a.Moves(t.From, t.Symbol)) > 1 })
}

func (r *Refiner) maxStates() int {
	return min(maxRefinedTable/max(len(r.sample.Alphabet), 1), cmp.Or(r.options.MaxStates, math.MaxInt))
}

// buildTrees makes a prefix tree of the merged examples for each way to count them, with and without
// prefix closure. It leaves out the trees that get too many words wrong before any merge.
func (r *Refiner) buildTrees() {
	s := nfa.Sample{Alphabet: r.sample.Alphabet, Classes: r.sample.Classes}
	var words [][]int32
	var counts []int
	visits := 0
	for i, example := range r.sample.Examples {
		if !r.merged[i] {
			continue
		}
		count := 1
		if r.counts != nil {
			count = r.counts[i]
		}
		s.Examples, words, counts = append(s.Examples, example), append(words, r.words[i]), append(counts, count)
		visits += count * (len(r.words[i]) + 1)
	}
	r.scorer, r.trees, r.likelihoods = mdl.New(s, words, counts), nil, nil
	for _, counting := range r.scorer.Countings() {
		if counting == mdl.EachOccurrence && visits > math.MaxInt32 {
			continue // A cell could not hold the counts.
		}
		for _, prefixClosed := range []bool{true, false} {
			if r.options.PrefixClosed && !prefixClosed {
				continue
			}
			tree := newPrefixTree(s, words, counts, counting, prefixClosed)
			r.unfolder.folding.work += workPerTreeCell * len(tree.cells)
			if tree.wrong <= r.options.Errors {
				r.trees = append(r.trees, tree)
			}
		}
	}
	for _, weight := range priorWeights {
		r.likelihoods = append(r.likelihoods, &likelihood{weight: weight, total: weight * float64(len(s.Alphabet)+1), largest: visits})
	}
	r.untried, r.currentTree = r.trees, nil
	r.currentBits, r.bestBits = math.Inf(1), math.Inf(1)
}

// fitsTheRest checks an automaton on the examples that are not merged. If it
// gets too many wrong, those are merged from now on.
func (r *Refiner) fitsTheRest(a *nfa.Automaton, wrongSoFar int) bool {
	var wrong []int
	matcher := a.Matcher()
	for i, example := range r.sample.Examples {
		if r.merged[i] {
			continue
		}
		r.unfolder.folding.work += workPerReadSymbol * len(r.words[i])
		if matcher.Accepts(example.Word) != example.Positive {
			wrong = append(wrong, i)
		}
	}
	if wrongSoFar+len(wrong) <= r.options.Errors {
		return true
	}
	// An automaton that only memorises gets most of the rest wrong, which would be too much at once.
	symbols := 0
	for _, i := range wrong {
		r.merged[i] = true
		symbols += len(r.words[i])
		if symbols > maxRefinedSymbols {
			break
		}
	}
	r.scorer = nil
	return false
}

// try makes a change to the current DFA, or starts anew, and merges to the end.
func (r *Refiner) try(ctx context.Context) (*prefixTree, *fewestBits) {
	f := r.unfolder.folding
	kind := slices.Index(r.spent[:], slices.Min(r.spent[:]))
	tree, draw := r.currentTree, r.random.IntN
	switch {
	case len(r.untried) > 0:
		tree, r.untried = r.untried[0], r.untried[1:]
		kind, draw = startAnew, func(int) int { return 0 }
	case tree == nil || draw(randomTreeOneIn) == 0:
		tree = r.trees[draw(len(r.trees))]
	}
	if len(r.current.Edges) == 0 {
		kind = startAnew
	}
	objective := &fewestBits{
		folding: f, scorer: r.scorer, counting: tree.counting, limit: r.maxStates() + 1, random: r.random,
		policy: policy{maxFirstLoss: maxFirstLosses[draw(len(maxFirstLosses))], firstWeight: firstWeights[draw(len(firstWeights))]},
		score:  mdl.Score{Bits: math.Inf(1), WalkBits: math.Inf(1)}, treeCounts: make([]int32, len(r.sample.Alphabet)),
	}
	if r.currentTree != nil {
		objective.limit = min(objective.limit, 2*len(r.current.Endings)+spareStates)
	}
	if kind != startAnew {
		objective.policy.noise = r.random.Float64()
	}
	scoring := Scoring{state: stateCost, wrong: int(nat * math.Log(float64(len(r.words)+1))), likelihood: r.likelihoods[draw(len(r.likelihoods))]}
	if !tree.prefixClosed {
		scoring.label = labelScores[draw(len(labelScores))]
	}
	f.setScoring(scoring)

	b := beam{folding: f, objective: objective, maxLoss: maxLoss}
	if r.options.MaxStates > 0 && draw(2) == 0 {
		// When no state is left to add, only a merge that loses much may remain.
		b.maxLoss, objective.policy.maxFirstLoss = 0, math.MaxInt
	}
	before := f.work
	if r.prepare(changes[kind](r.current, r.random), tree, objective) {
		b.search(ctx, r.nextWidth(kind))
	}
	r.spent[kind] += f.work - before
	return tree, objective
}

// spareStates is how many states a try may have beyond twice those of the current DFA.
const spareStates = 10

// nextWidth returns the width of the beam, in such a sequence that each width gets about the same work.
func (r *Refiner) nextWidth(kind int) int {
	r.tries[kind]++
	width := 1
	for n := r.tries[kind]; n%widening == 0 && width < maxWidth; n /= widening {
		width *= widening
	}
	return width
}

// prepare unfolds the words on what a change leaves of the DFA, and reports whether they fit.
func (r *Refiner) prepare(c change, tree *prefixTree, objective *fewestBits) bool {
	u := &r.unfolder
	if !u.unfold(tree, c.states, c.kept) {
		return false
	}
	blue := u.folding.heaviestBlue(true)
	switch {
	case blue == 0:
	case c.newState:
		u.folding.apply(move{blue: blue, state: promote})
	case c.avoid != noState:
		objective.banned = move{blue: blue, state: u.firstState + c.avoid}
	}
	return true
}
