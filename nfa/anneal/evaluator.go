package anneal

import (
	"math"
	"math/rand/v2"

	"nfa-lsp/nfa"
)

// Most changes are bad, and a few words are enough to show it. So the words are
// read in stages, each up to a share of them. A change is given up at the first stage
// where its energy has grown by more than that share of the allowed growth, plus slack nats.
var stageShares = [...]float64{1.0 / 8, 1.0 / 3, 1}

const slack = 5

// An evaluator runs DFAs on the words and measures their energy.
type evaluator struct {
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

// An evaluation is the result of running a DFA on the words.
type evaluation struct {
	energies    [len(stageShares)]float64
	wrong       int
	used, final stateSet
}

func (result *evaluation) energy() float64 { return result.energies[len(result.energies)-1] }

func newEvaluator(s nfa.Sample, words [][]int32, random *rand.Rand) *evaluator {
	e, total := &evaluator{}, 0
	for _, i := range random.Perm(len(words)) {
		w := word{symbols: make([]uint16, len(words[i]))}
		for j, symbol := range words[i] {
			w.symbols[j] = uint16(symbol)
		}
		if s.Examples[i].Positive {
			w.label = 1
		}
		e.words, total = append(e.words, w), total+len(w.symbols)+1
		if total > maxSymbols {
			break
		}
	}
	e.nLogN = make([]float64, total+1)
	for n := 2; n <= total; n++ {
		e.nLogN[n] = float64(n) * math.Log(float64(n))
	}
	return e
}

func (e *evaluator) evaluate(dfa table, p phase) evaluation {
	result, _ := e.evaluateIfBelow(dfa, p, &evaluation{}, math.Inf(1))
	return result
}

// evaluateIfBelow reports false, as early as it can, if a DFA's energy is above an earlier one by more than is allowed.
func (e *evaluator) evaluateIfBelow(dfa table, p phase, earlier *evaluation, allowed float64) (result evaluation, ok bool) {
	cells := copy(e.next[:], dfa.next)
	for label := range e.taken {
		clear(e.taken[label][:cells])
		clear(e.ended[label][:cells])
	}
	start := 0
	for stage, share := range stageShares {
		end := int(share * float64(len(e.words)))
		e.run(e.words[start:end])
		start = end
		energy, states := e.entropy(dfa, p, &result)
		limit := share*allowed + slack
		if end == len(e.words) {
			energy, limit = energy+p.stateCost*float64(states), allowed
		}
		result.energies[stage] = energy
		if energy-earlier.energies[stage] > limit {
			return result, false
		}
	}
	return result, true
}

func (e *evaluator) run(words []word) {
	for _, w := range words {
		taken, state := &e.taken[w.label], uint16(0)
		for _, symbol := range w.symbols {
			cell := (state + symbol) % maxCells
			taken[cell]++
			state = e.next[cell]
		}
		e.ended[w.label][state]++
		e.work += 1 + len(w.symbols)/2
	}
}

// entropy returns the nats that the labels take given the states in which the
// words end, and what the phase adds. It also sets all fields of the evaluation but its energies.
func (e *evaluator) entropy(dfa table, p phase, result *evaluation) (nats float64, states int) {
	result.wrong, result.used, result.final = 0, 0, 0
	for state := range maxStates {
		first := int(dfa.index(state))
		negative, positive := e.ended[0][first], e.ended[1][first]
		visits := negative + positive
		nats += e.nLogN[visits] - e.nLogN[negative] - e.nLogN[positive]
		for label := range e.taken {
			choices, leaving := e.choiceEntropy(e.taken[label][first : first+dfa.symbols])
			visits += leaving
			if p.walks {
				nats += choices
			}
		}
		result.wrong += int(min(negative, positive))
		if positive > negative {
			result.final |= 1 << state
		}
		if visits > 0 {
			result.used |= 1 << state
			states++
		}
	}
	e.work += len(dfa.next)
	return nats, states
}

func (e *evaluator) choiceEntropy(counts []int32) (nats float64, total int32) {
	for _, count := range counts {
		nats -= e.nLogN[count]
		total += count
	}
	return nats + e.nLogN[total], total
}
