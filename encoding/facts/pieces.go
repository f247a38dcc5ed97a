package facts

import (
	"cmp"
	"slices"
	"strconv"

	"nfa-lsp/nfa"
)

const (
	// A piece costs about k steps to define, and saves one wherever it is used.
	minPieceUses = 6
	maxPieces    = 64
	// countedSteps is among how many steps the commonest pair is sought.
	countedSteps = 1 << 13
	maxRanked    = 20
)

var pieceFacts = []Fact{
	{"piece", []string{"A", "B", "P"}, "P is a piece of text that is common in the words: symbol or piece A followed by symbol or piece B.", func(w *writer) {
		for i, p := range w.packed().pieces {
			w.fact(w.pieceTerm(p[0]), w.pieceTerm(p[1]), w.pieceTerm(int32(len(w.symbols)+i)))
		}
	}},
	{"ahead", []string{"U", "P", "W"}, "As left/3, but in longer steps: P is a symbol or a piece.", func(w *writer) {
		for _, s := range w.packed().ahead {
			w.fact(prefixTerm(s.from), w.pieceTerm(s.piece), prefixTerm(s.to))
		}
	}},
	{"behind", []string{"P", "V", "W"}, "As right/3, but in longer steps: P is a symbol or a piece.", func(w *writer) {
		for _, s := range w.packed().behind {
			w.fact(w.pieceTerm(s.piece), suffixTerm(s.from), suffixTerm(s.to))
		}
	}},
	{"ranked", []string{"N", "V"}, "Among the suffixes of positive words that behind/3 reaches, V is the Nth commonest, from 1.", func(w *writer) {
		for i, node := range w.commonSuffixes() {
			w.fact(strconv.Itoa(i+1), suffixTerm(node))
		}
	}},
}

// pieceTerm names a symbol by its number, or a piece by a number after those.
func (w *writer) pieceTerm(piece int32) string {
	if int(piece) < len(w.symbols) {
		return w.symbols[piece]
	}
	return "r(" + strconv.Itoa(int(piece)-len(w.symbols)+1) + ")"
}

// A packing has the halves with their commonest pairs of steps joined, again
// and again. That shortens the program, and the chains of reasoning in it.
type packing struct {
	pieces        [][2]int32
	ahead, behind []step
}

// A step leads from a node of a tree to one further down. One that is joinable
// is the only way on from its predecessor in the list, and nothing ends between them.
type step struct {
	from, piece, to int32
	joinable        bool
}

func (w *writer) packed() *packing {
	if w.packing != nil {
		return w.packing
	}
	var lefts, rights []int32
	for _, cut := range slices.Concat(w.middles, w.pins) {
		lefts, rights = append(lefts, cut.left), append(rights, cut.right)
	}
	p := &packing{ahead: stepsOf(w.prefixes.Nodes[:w.leftCount], lefts), behind: stepsOf(w.suffixes.Nodes, rights)}
	for len(p.pieces) < maxPieces {
		pair, uses := p.commonestPair()
		if uses < minPieceUses {
			break
		}
		piece := int32(len(w.symbols) + len(p.pieces))
		p.pieces = append(p.pieces, pair)
		p.ahead, p.behind = join(p.ahead, pair[0], pair[1], piece), join(p.behind, pair[1], pair[0], piece)
	}
	w.packing = p
	return p
}

// stepsOf returns a step for each edge of a tree in which words end at some nodes.
func stepsOf(nodes []nfa.Node, ends []int32) []step {
	ways := make([]int32, len(nodes))
	for _, node := range nodes[1:] {
		ways[node.Parent]++
	}
	for _, end := range ends {
		ways[end]++
	}
	steps := make([]step, len(nodes)-1)
	for i, node := range nodes[1:] {
		followsPrevious := i > 0 && node.Parent == int32(i)
		steps[i] = step{node.Parent, node.Symbol, int32(i + 1), followsPrevious && ways[i] == 1}
	}
	return steps
}

// commonestPair returns the two pieces that most often follow each other, in reading order, and how often.
func (p *packing) commonestPair() (best [2]int32, most int) {
	uses := map[[2]int32]int{}
	for side, steps := range [][]step{p.ahead, p.behind} {
		var last [2]int32
		overlaps := false // as the second pair in aaa does the first
		for i := 1; i < min(len(steps), countedSteps); i++ {
			pair := [2]int32{steps[i-1].piece, steps[i].piece}
			if isBackwards := side == 1; isBackwards {
				pair[0], pair[1] = pair[1], pair[0]
			}
			counts := steps[i].joinable && (!overlaps || pair != last)
			last, overlaps = pair, counts
			if !counts {
				continue
			}
			uses[pair]++
			if uses[pair] > most {
				best, most = pair, uses[pair]
			}
		}
	}
	return best, most
}

// join replaces each step on first that is followed by a step on second.
func join(steps []step, first, second, piece int32) []step {
	joined := steps[:0]
	for _, s := range steps {
		if last := len(joined) - 1; s.joinable && s.piece == second && joined[last].piece == first {
			joined[last].piece, joined[last].to = piece, s.to
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// commonSuffixes returns suffixes of positive words, by how many of all right halves end in them.
func (w *writer) commonSuffixes() []int32 {
	uses, positive := make([]int32, len(w.suffixes.Nodes)), make([]bool, len(w.suffixes.Nodes))
	for i, middle := range w.middles {
		uses[middle.right]++
		positive[middle.right] = positive[middle.right] || w.Sample.Examples[i].Positive
	}
	var nodes []int32
	for _, s := range slices.Backward(w.packed().behind) {
		uses[s.from] += uses[s.to]
		if positive[s.to] {
			positive[s.from], nodes = true, append(nodes, s.to)
		}
	}
	nodes = append(nodes, 0)
	slices.SortFunc(nodes, func(a, b int32) int { return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a, b)) })
	return nodes[:min(len(nodes), maxRanked)]
}
