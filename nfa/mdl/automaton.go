package mdl

import (
	"math"
	"slices"
)

// targetSpreads are the concentrations of the prior on the states that one
// symbol leads to. In a protocol a message leads to few states from anywhere,
// and in a random automaton to all alike.
var targetSpreads = []float64{0.5, 2, 8, 1 << 10}

// automatonLength writes the number of states, which are final, and for each
// symbol which states have transitions on it and where those lead.
func automatonLength(t Tally, symbols int) float64 {
	states := len(t.Endings)
	length := integerLength(states-1) + subsetLength(t.finalStates(), states)

	// A row is the transitions of one state on one symbol.
	rows, rowSize, allRows := make([]int, symbols), 0, 0
	for i, e := range t.Edges {
		rowSize++
		if i == 0 || e.From != t.Edges[i-1].From || e.Symbol != t.Edges[i-1].Symbol {
			rows[e.Symbol]++
			allRows++
			rowSize = 1
		}
		if rowSize > 1 {
			length -= math.Log(float64(rowSize)) // The order within a row tells nothing.
		}
	}
	for _, count := range rows {
		length += subsetLength(count, states)
	}
	length += subsetLength(allRows, len(t.Edges)) // Which transitions end their row.

	// All ways to number the states after the initial one give the same automaton.
	return length + targetsLength(t, symbols) - logFactorial(states-1)
}

// targetsLength writes which transitions are loops, and the targets of the others.
func targetsLength(t Tally, symbols int) float64 {
	states := len(t.Endings)
	if states == 1 {
		return 0
	}
	loops, others := make([]int, symbols), make([]int, symbols)
	pairs := make([]int, 0, len(t.Edges)) // of symbol and target
	for _, e := range t.Edges {
		if e.From == e.To {
			loops[e.Symbol]++
		} else {
			others[e.Symbol]++
			pairs = append(pairs, int(e.Symbol)*states+int(e.To))
		}
	}
	loopsBySymbol := 0.0
	for symbol := range symbols {
		loopsBySymbol += subsetLength(loops[symbol], loops[symbol]+others[symbol])
	}
	loopsLength := mixture(loopsBySymbol, subsetLength(len(pairs), len(t.Edges)))

	repeats := countRepeats(pairs)
	return loopsLength + mixtureOver(targetSpreads, func(spread float64) (length float64) {
		for _, count := range others {
			length += logRising(spread, count)
		}
		for times, count := range repeats {
			if count > 0 {
				length -= float64(count) * logRising(spread/float64(states-1), times)
			}
		}
		return length
	})
}

// countRepeats sorts the values, and returns for each n how many of them occur n times.
func countRepeats(values []int) (repeats []int) {
	slices.Sort(values)
	for start, end := 0, 0; start < len(values); start = end {
		for end < len(values) && values[end] == values[start] {
			end++
		}
		for len(repeats) <= end-start {
			repeats = append(repeats, 0)
		}
		repeats[end-start]++
	}
	return repeats
}
