package anneal

import (
	"math"
	"math/rand/v2"

	"nfa-lsp/nfa"
)

// Most changes are bad, which shows on a few words. So the words are read in
// stages, each up to a share of them, and a change is given up at the first
// stage where it is more than slack nats worse than its share of what is allowed.
var stageShares = [...]float64{1.0 / 8, 1.0 / 3, 1}

const slack = 5

// A meter runs DFAs on the words and measures their energy.
type meter struct {
	words []word // in random order
	nLogN []float64
	work  int

	next [maxCells]uint16
	// These are by label and then by cell, or by the first cell of a state.
	taken, ended [2][maxCells]int32
}

type word struct {
	symbols []uint16
	label   int // 1 for a positive word
}

// A reading is what the words make of a DFA.
type reading struct {
	energies    [len(stageShares)]float64
	wrong       int
	used, final stateSet
}

func (r *reading) energy() float64 { return r.energies[len(r.energies)-1] }

func newMeter(s nfa.Sample, words [][]int32, random *rand.Rand) *meter {
	m, total := &meter{}, 0
	for _, i := range random.Perm(len(words)) {
		w := word{symbols: make([]uint16, len(words[i]))}
		for j, symbol := range words[i] {
			w.symbols[j] = uint16(symbol)
		}
		if s.Examples[i].Positive {
			w.label = 1
		}
		m.words, total = append(m.words, w), total+len(w.symbols)+1
		if total > maxSymbols {
			break
		}
	}
	m.nLogN = make([]float64, total+1)
	for n := 2; n <= total; n++ {
		m.nLogN[n] = float64(n) * math.Log(float64(n))
	}
	return m
}

func (m *meter) read(dfa table, p phase) reading {
	r, _ := m.readIfBelow(dfa, p, &reading{}, math.Inf(1))
	return r
}

// readIfBelow reports false, as early as it can, if a DFA's energy is above an earlier one by more than is allowed.
func (m *meter) readIfBelow(dfa table, p phase, earlier *reading, allowed float64) (r reading, ok bool) {
	cells := copy(m.next[:], dfa.next)
	for label := range m.taken {
		clear(m.taken[label][:cells])
		clear(m.ended[label][:cells])
	}
	start := 0
	for stage, share := range stageShares {
		end := int(share * float64(len(m.words)))
		m.run(m.words[start:end])
		start = end
		energy, states := m.entropy(dfa, p, &r)
		limit := share*allowed + slack
		if end == len(m.words) {
			energy, limit = energy+p.stateCost*float64(states), allowed
		}
		r.energies[stage] = energy
		if energy-earlier.energies[stage] > limit {
			return r, false
		}
	}
	return r, true
}

func (m *meter) run(words []word) {
	for _, w := range words {
		taken, state := &m.taken[w.label], uint16(0)
		for _, symbol := range w.symbols {
			cell := (state + symbol) % maxCells
			taken[cell]++
			state = m.next[cell]
		}
		m.ended[w.label][state]++
		m.work += 1 + len(w.symbols)/2
	}
}

// entropy returns the nats that the labels take given the states in which the
// words end, and what the phase adds. It also sets all of a reading but its energies.
func (m *meter) entropy(dfa table, p phase, r *reading) (nats float64, states int) {
	r.wrong, r.used, r.final = 0, 0, 0
	for state := range maxStates {
		first := int(dfa.index(state))
		negative, positive := m.ended[0][first], m.ended[1][first]
		visits := negative + positive
		nats += m.nLogN[visits] - m.nLogN[negative] - m.nLogN[positive]
		for label := range m.taken {
			choices, leaving := m.choiceEntropy(m.taken[label][first : first+dfa.symbols])
			visits += leaving
			if p.walks {
				nats += choices
			}
		}
		r.wrong += int(min(negative, positive))
		if positive > negative {
			r.final |= 1 << state
		}
		if visits > 0 {
			r.used |= 1 << state
			states++
		}
	}
	m.work += len(dfa.next)
	return nats, states
}

func (m *meter) choiceEntropy(counts []int32) (nats float64, total int32) {
	for _, count := range counts {
		nats -= m.nLogN[count]
		total += count
	}
	return nats + m.nLogN[total], total
}
