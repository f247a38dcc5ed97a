package merge

import (
	"math"
	"math/rand/v2"

	"nfa-lsp/nfa/mdl"
)

// targetSpread is the concentration of the prior on the states that one symbol leads to.
const targetSpread = 2

// fewestBits is the objective of the DFA with the shortest description by walks. It
// merges only what positive words reach: the trees of negative words stay as they are,
// and forbid merges.
type fewestBits struct {
	folding  *folding
	scorer   *mdl.Scorer
	counting mdl.Counting
	limit    int // of states
	policy   policy
	random   *rand.Rand
	banned   move // this move is never tried

	best  mdl.Tally
	score mdl.Score

	// These describe the current blue edge.
	treeCounts []int32 // by symbol: how many walks go on with it after the edge
	targets    []int32 // of the other edges on its symbol that lead to red states and are not loops
}

// A policy varies the merging from one try to the next. Merging with a wrong state can
// still gain likelihood overall, since the walks from two states soon meet again. So the
// first step from the two states is better evidence than the rest, and counts for more.
type policy struct {
	// maxFirstLoss is how much the first step may lose, or the merge is not tried.
	maxFirstLoss int
	// firstWeight is how many more times the first step counts.
	firstWeight int
	// noise is the standard deviation, in nats, of a random bonus for each move.
	noise float64
}

func (g *fewestBits) stateLimit() int { return g.limit }

func (g *fewestBits) finish() bool {
	tally := g.folding.tally()
	tally.Counting = g.counting
	score := g.scorer.ScoreTally(tally)
	if score.WalkBits >= g.score.WalkBits {
		return false
	}
	g.best, g.score = tally, score
	return true
}

// moves gives each move a bonus for how likely its target is, judged by the other edges on the same symbol.
func (g *fewestBits) moves(moves []move) []move {
	f := g.folding
	blue := f.heaviestBlue(true)
	if blue == 0 {
		return moves
	}
	tree := &f.cells[f.cells[blue].target]
	clear(g.treeCounts)
	for edge := tree.first; edge != 0; edge = f.cells[edge].sibling {
		g.treeCounts[f.cells[edge].symbol] = f.cells[edge].taking
	}
	source, loops := g.findTargets(blue)
	others := float64(len(g.targets))
	const loopPrior, otherPrior = 0.5, 1 // pseudocounts
	loop := (float64(loops) + loopPrior) / (float64(loops) + others + (loopPrior + otherPrior))
	perTarget := (1 - loop) / (others + targetSpread)

	for _, state := range f.red {
		first := g.firstStep(&f.cells[state], tree)
		if first < -g.policy.maxFirstLoss || g.banned == (move{blue: blue, state: state}) {
			continue
		}
		probability := loop
		if state != source {
			probability = perTarget * (float64(g.timesTarget(state)) + targetSpread/float64(len(f.red)))
		}
		moves = append(moves, move{blue, state, g.bonus(probability) + g.policy.firstWeight*first})
	}
	f.work += workPerRedState*len(f.red) + len(g.treeCounts)/entriesClearedPerWork
	return append(moves, move{blue, promote, g.bonus(perTarget * targetSpread)})
}

// findTargets sets the targets. It returns the state that the blue edge leaves, and the number of loops on its symbol.
func (g *fewestBits) findTargets(blue int32) (source int32, loops int) {
	f := g.folding
	g.targets = g.targets[:0]
	for _, state := range f.red {
		edge := f.findEdge(&f.cells[state], f.cells[blue].symbol)
		switch target := f.cells[edge].target; {
		case edge == blue:
			source = state
		case edge == 0:
		case target == state:
			loops++
		case f.cells[target].red:
			g.targets = append(g.targets, target)
		}
	}
	return source, loops
}

func (g *fewestBits) timesTarget(state int32) (times int) {
	for _, target := range g.targets {
		if target == state {
			times++
		}
	}
	return times
}

// firstStep returns the score for pooling the choices at a state with those at the root of the blue edge's tree.
func (g *fewestBits) firstStep(state, tree *cell) int {
	f := g.folding
	l := f.scoring.likelihood
	score := -l.sum.pooled(f.choices(state), f.choices(tree))
	if !f.prefixClosed {
		score += l.choice.pooled(state.ending, tree.ending)
	}
	for edge := state.first; edge != 0; edge = f.cells[edge].sibling {
		if e := &f.cells[edge]; e.taking > 0 {
			score += l.choice.pooled(e.taking, g.treeCounts[e.symbol])
		}
		f.work++
	}
	return score
}

func (g *fewestBits) bonus(probability float64) int {
	return int(nat * (math.Log(probability) + g.policy.noise*g.random.NormFloat64()))
}
