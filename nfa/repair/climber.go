package repair

import (
	"math/bits"
	"math/rand/v2"
)

// A tracked word is one that the climber looks at.
type tracked struct {
	example  int
	symbols  []int32 // with the end symbol
	positive bool
	weight   int32
	wrong    bool
	places   []place // before each symbol, and after the last
	// flips would each change the word's verdict.
	flips []flip
}

// A place in a word has the states reached so far, and those from which the rest is accepted.
type place struct{ forward, backward uint64 }

// An occurrence is a symbol in a word, with the places before and after it.
type occurrence struct {
	word   *tracked
	places *[2]place
}

// A climber does hill climbing with word weights. It flips the transition that mends the greatest
// weight of words. When none helps, the weights of the wrong words rise, so that it leaves the local optimum.
type climber struct {
	table
	words       []*tracked
	occurrences [][]occurrence // by symbol
	wrong       []*tracked
	gain        []int32  // by flip: the weight mended, less the weight broken
	tabuUntil   []int    // by flip: the last step at which it may not be made again
	listed      []uint64 // by row: scratch for evaluate
	added       int      // weight added since weights were last halved
	steps       int
	work        int
	random      *rand.Rand
}

// credit adds a weight to the gain of each flip that would mend a word, or takes it from each that would break it.
func (c *climber) credit(t *tracked, weight int32) {
	if !t.wrong {
		weight = -weight
	}
	for _, f := range t.flips {
		c.gain[f] += weight
	}
}

// evaluate brings a word and its share of the gains up to date. It misses
// flips that matter only when used twice in the word.
func (c *climber) evaluate(t *tracked) {
	c.credit(t, -t.weight)
	k, n := c.states, len(t.symbols)
	t.places[0].forward, t.places[n].backward = 1, 1
	for i, symbol := range t.symbols {
		t.places[i+1].forward = image(c.next[int(symbol)*k:], t.places[i].forward)
		t.places[n-1-i].backward = image(c.prev[int(t.symbols[n-1-i])*k:], t.places[n-i].backward)
	}
	accepted := t.places[n].forward != 0
	t.wrong, t.flips = accepted != t.positive, t.flips[:0]
	for i, symbol := range t.symbols {
		// A rejected word needs any transition across a gap. An accepted one
		// depends on a transition that all its paths share.
		from, to := t.places[i].forward, t.places[i+1].backward
		if accepted {
			from, to = from&t.places[i].backward, to&t.places[i+1].forward
			if from&(from-1) != 0 || to&(to-1) != 0 {
				continue
			}
		}
		for ; from != 0 && to != 0; from &= from - 1 {
			row := int(symbol)*k + bits.TrailingZeros64(from)
			for fresh := to &^ c.listed[row]; fresh != 0; fresh &= fresh - 1 {
				t.flips = append(t.flips, flip(row<<targetBits|bits.TrailingZeros64(fresh)))
			}
			c.listed[row] |= to
		}
	}
	for _, f := range t.flips {
		c.listed[f>>targetBits] = 0
	}
	c.work += 2*n + len(t.flips)
	c.credit(t, t.weight)
}

// apply makes a flip, and evaluates the words whose sets of states it changes.
func (c *climber) apply(f flip) {
	c.toggle(f)
	c.tabuUntil[f] = c.steps + minTabu + c.random.IntN(maxTabu-minTabu+1)
	from, symbol, to := c.parts(f)
	sources, targets := c.prev[symbol*c.states+to], c.next[symbol*c.states+from]
	for _, o := range c.occurrences[symbol] {
		before, after := &o.places[0], &o.places[1]
		forwardChanges := min(before.forward&sources, 1) ^ after.forward>>to&1
		backwardChanges := min(after.backward&targets, 1) ^ before.backward>>from&1
		if forwardChanges|backwardChanges != 0 {
			c.evaluate(o.word)
		}
	}
	c.work += len(c.occurrences[symbol]) / 2
}

// findWrong lists the wrong words and returns their number.
func (c *climber) findWrong() int {
	c.wrong = c.wrong[:0]
	for _, t := range c.words {
		if t.wrong {
			c.wrong = append(c.wrong, t)
		}
	}
	c.work += len(c.words) / 4
	return len(c.wrong)
}

// step works on the words that findWrong listed.
func (c *climber) step() {
	c.steps++
	if c.random.IntN(dropOneIn) == 0 {
		if f := c.randomUnneeded(); f != noFlip {
			c.apply(f)
			return
		}
	}
	best := noFlip
	for _, t := range c.wrong {
		for _, f := range t.flips {
			if !c.isTabu(f) && c.isBetter(f, best) {
				best = f
			}
		}
	}
	if best != noFlip && c.gain[best] > 0 {
		c.apply(best)
		return
	}
	c.reweigh()
	t := c.wrong[c.random.IntN(len(c.wrong))]
	switch {
	case len(t.flips) == 0:
		c.apply(c.bestRandomFlip(t))
	case c.random.IntN(randomOneIn) == 0:
		c.apply(c.randomFlip(t))
	case best != noFlip && c.gain[best] >= 0:
		c.apply(best)
	}
}

func (c *climber) isTabu(f flip) bool { return c.steps <= c.tabuUntil[f] }

// isBetter prefers the flip with the greater gain, and then the one that was made longer ago.
func (c *climber) isBetter(f, other flip) bool {
	switch {
	case other == noFlip:
		return true
	case c.gain[f] != c.gain[other]:
		return c.gain[f] > c.gain[other]
	}
	return c.tabuUntil[f] < c.tabuUntil[other]
}

// randomUnneeded returns a random transition whose loss does no harm, or noFlip. Left
// in place, it might join a later transition in a path that accepts a negative word.
func (c *climber) randomUnneeded() flip {
	chosen, count := noFlip, 0
	for row, set := range c.next {
		for ; set != 0; set &= set - 1 {
			if f := flip(row<<targetBits | bits.TrailingZeros64(set)); c.gain[f] >= 0 && !c.isTabu(f) {
				count++
				if c.random.IntN(count) == 0 {
					chosen = f
				}
			}
		}
	}
	c.work += len(c.next) + count
	return chosen
}

// bestRandomFlip is for a word that no single flip mends.
func (c *climber) bestRandomFlip(t *tracked) flip {
	best := c.randomFlip(t)
	for range draws - 1 {
		if f := c.randomFlip(t); !c.isTabu(f) && (c.isTabu(best) || c.isBetter(f, best)) {
			best = f
		}
	}
	return best
}

// reweigh makes the wrong words heavier, and now and then halves all weights to forget.
func (c *climber) reweigh() {
	for _, t := range c.wrong {
		t.weight++
		c.credit(t, 1)
	}
	c.added += len(c.wrong)
	if c.added > forgetAt*len(c.words) {
		c.added = 0
		for _, t := range c.words {
			c.credit(t, -(t.weight / 2))
			t.weight -= t.weight / 2
		}
	}
}

// randomFlip returns a random flip that brings a wrong word nearer to its label.
func (c *climber) randomFlip(t *tracked) flip {
	last := len(t.symbols) - 1
	at, from, to := 0, c.random.IntN(c.states), c.random.IntN(c.states)
	switch {
	case !t.positive: // Cut one of its paths.
		at = c.random.IntN(last + 1)
		from = c.pick(t.places[at].forward & t.places[at].backward)
		to = c.pick(c.next[int(t.symbols[at])*c.states+from] & t.places[at+1].backward)
	case c.random.IntN(2) == 0: // Lengthen a path from the start.
		for t.places[at+1].forward != 0 {
			at++
		}
		from = c.pick(t.places[at].forward)
		if at == last {
			to = 0
		}
	default: // Lengthen a path to the end.
		for at = last; at > 0 && t.places[at].backward != 0; {
			at--
		}
		to = c.pick(t.places[at+1].backward)
		if at == 0 {
			from = 0
		}
	}
	return c.flipOf(from, int(t.symbols[at]), to)
}

// pick returns a random state of a set.
func (c *climber) pick(set uint64) int {
	for range c.random.IntN(bits.OnesCount64(set)) {
		set &= set - 1
	}
	return bits.TrailingZeros64(set)
}
