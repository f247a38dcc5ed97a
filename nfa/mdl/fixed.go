package mdl

import (
	"math"
	"slices"

	"nfa-lsp/nfa"
)

// All words may take a loop equally often, as IPv4 addresses do on their dots. Unrolling that loop
// into states takes many bits, so a description may instead name a symbol and its fixed count. Only
// the walks with that count are then possible, and they share the probability of the others.

// Limits on the work for fixed counts.
const (
	maxFixedCount   = 64
	maxFixedSymbols = 16
	maxCountedSize  = 1000 // states
	maxWalkSteps    = 1000 // between two occurrences of the symbol
	// Walks are followed until no more than this share of them is still under way.
	negligibleShare = 1e-4
)

// A fixedCount says that a symbol occurs exactly count times in each positive word.
type fixedCount struct {
	symbol int32
	count  int
}

func (s *Scorer) findFixedCounts() (fixed []fixedCount) {
	isFirst := true
	for i, word := range s.words {
		if !s.sample.Examples[i].Positive {
			continue
		}
		if isFirst {
			fixed, isFirst = countsIn(word), false
		}
		fixed = slices.DeleteFunc(fixed, func(f fixedCount) bool { return occurrences(word, f.symbol) != f.count })
	}
	return fixed[:min(len(fixed), maxFixedSymbols)]
}

func countsIn(word []int32) (counts []fixedCount) {
	for _, symbol := range slices.Compact(slices.Sorted(slices.Values(word))) {
		if count := occurrences(word, symbol); count <= maxFixedCount {
			counts = append(counts, fixedCount{symbol, count})
		}
	}
	return counts
}

func occurrences(word []int32, symbol int32) (count int) {
	for _, other := range word {
		if other == symbol {
			count++
		}
	}
	return count
}

// WithFixedCount returns an automaton restricted to the words that have some symbol as often as all positive
// words do, and its score, if that is shorter than the automaton's own score. Otherwise it returns nil.
func (s *Scorer) WithFixedCount(a *nfa.Automaton, own Score) (*nfa.Automaton, Score) {
	if len(s.fixedCounts()) == 0 {
		return nil, own
	}
	best, chosen := own, fixedCount{}
	for _, counting := range s.Countings() {
		t := s.Tally(a, counting)
		plain := s.ScoreTally(t)
		degrees, leaving := t.degrees()
		// These walks end by stopping, and are never cut off.
		stopping := stopsLength(t, degrees, leaving) + choicesLength(t, degrees, leaving) - s.walksLength(t)
		for _, f := range s.fixedCounts() {
			if a.States*(f.count+1) > maxCountedSize {
				continue
			}
			naming := 1 + math.Log(float64(len(s.sample.Alphabet))) + integerLength(f.count)
			bits := plain.WalkBits + (naming+stopping+float64(t.walks())*math.Log(chanceOf(f, t, leaving)))/math.Ln2
			if bits < best.Bits-Tolerance {
				best, chosen = Score{Bits: bits, WalkBits: bits, AutomatonBits: plain.AutomatonBits + naming/math.Ln2}, f
			}
		}
	}
	if chosen.count == 0 {
		return nil, own
	}
	return restricted(a, s.sample.Alphabet[chosen.symbol], chosen.count), best
}

// chanceOf returns the probability that a walk has a fixed count, if it goes each way as often as the
// words do. Walks that are not followed to their end are taken to have it, which only lengthens the description.
func chanceOf(f fixedCount, t Tally, leaving []int) float64 {
	states := len(t.Endings)
	// These are the shares of the walks that arrive in each state: now, after a step, and on the symbol.
	now, next, passed := make([]float64, states), make([]float64, states), make([]float64, states)
	now[0] = 1
	chance := 0.0
	for seen := 0; seen <= f.count; seen++ {
		enough := negligibleShare * sum(now)
		for step := 0; step < maxWalkSteps && sum(now) > enough; step++ {
			for state, ending := range t.Endings {
				now[state] /= float64(max(leaving[state]+ending.Count, 1))
				if seen == f.count {
					chance += now[state] * float64(ending.Count)
				}
			}
			for _, e := range t.Edges {
				arrivals := next
				if e.Symbol == f.symbol {
					arrivals = passed
				}
				arrivals[e.To] += now[e.From] * float64(e.Count)
			}
			now, next = next, now
			clear(next)
		}
		chance += sum(now)
		now, passed = passed, now
		clear(passed)
	}
	if chance == 0 {
		return 1 // There are no walks.
	}
	return chance
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

// restricted returns an automaton for the accepted words in which a symbol occurs exactly count times. It has a copy of the states for each count.
func restricted(a *nfa.Automaton, symbol string, count int) *nfa.Automaton {
	var final []int
	for _, state := range a.Final {
		final = append(final, count*a.States+state)
	}
	var transitions []nfa.Transition
	for seen := range count + 1 {
		for _, t := range a.Transitions {
			after := seen
			if t.Symbol == symbol {
				after++
			}
			if after <= count {
				transitions = append(transitions, nfa.Transition{From: seen*a.States + t.From, Symbol: t.Symbol, To: after*a.States + t.To})
			}
		}
	}
	return nfa.New((count+1)*a.States, a.Alphabet, final, transitions).WithoutDeadEnds().Reachable()
}
