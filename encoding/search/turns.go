package search

// The heuristics get the work on the cases, divided by one of these.
const (
	// If the local search needs most words, it is the likelier way to an automaton.
	divisorIfMostWords = 1
	divisorIfNotLast   = 2 // A larger size is open too.
	// For the last open size it rises with each turn, since the best automaton is ever more likely to be the smallest.
	firstDivisor   = 8
	divisorPerTurn = 6
	maxDivisor     = 64
)

// heuristicsTurns say when the heuristics get a turn of [workPerRound] beside the cases of a proof.
type heuristicsTurns struct {
	owedWork       int
	turns          int // that count towards the divisor
	isRunning      bool
	isLastSize     bool
	needsMostWords bool
}

func (h *heuristicsTurns) isDue() bool { return h.owedWork >= workPerRound && !h.isRunning }

func (h *heuristicsTurns) begin() {
	h.owedWork -= workPerRound
	h.isRunning = true
}

func (h *heuristicsTurns) end(needsMostWords bool) {
	h.isRunning, h.needsMostWords = false, needsMostWords
	if h.isLastSize {
		h.turns++
	}
}

// addCaseWork gives the heuristics their share of some work that was done on a case.
func (h *heuristicsTurns) addCaseWork(work int, isLargerSizeOpen bool) {
	h.isLastSize = !isLargerSizeOpen
	switch {
	case h.needsMostWords:
		h.owedWork += work / divisorIfMostWords
	case isLargerSizeOpen:
		h.owedWork += work / divisorIfNotLast
	default:
		h.owedWork += work / min(firstDivisor+divisorPerTurn*h.turns, maxDivisor)
	}
}
