package mdl

import "math"

// These are the strengths of the priors that a walk takes all transitions of a
// state equally often, and that it stops equally often in all final states.
var (
	choiceStrengths = []float64{1, 4, 16, 128}
	stopStrengths   = []float64{2, 16, 128, 1 << 14}
)

// walksLength writes the accepted positive words as walks: where each stops, and which transitions it takes.
func (s *Scorer) walksLength(t Tally) float64 {
	degrees, leaving := t.degrees()
	stops := stopsLength(t, degrees, leaving)
	if t.finalStates() == len(t.Endings) {
		// A trace of a running system is cut off at a length that has nothing to do with its state.
		lengths := len(s.positive.counted[EachWord].lengths) // All up to the longest are equally likely.
		cuts := integerLength(lengths) + float64(t.walks())*math.Log(float64(max(lengths, 1)))
		stops = mixture(stops, cuts)
	}
	return stops + choicesLength(t, degrees, leaving)
}

// degrees returns for each state how many transitions leave it, and how many times walks do.
func (t Tally) degrees() (degrees, leaving []int) {
	degrees, leaving = make([]int, len(t.Endings)), make([]int, len(t.Endings))
	for _, e := range t.Edges {
		degrees[e.From]++
		leaving[e.From] += e.Count
	}
	return degrees, leaving
}

func (t Tally) walks() (walks int) {
	for _, ending := range t.Endings {
		walks += ending.Count
	}
	return walks
}

// choicesLength writes the transitions taken, under a symmetric Dirichlet prior in each state.
func choicesLength(t Tally, degrees, leaving []int) float64 {
	return mixtureOver(choiceStrengths, func(strength float64) (length float64) {
		for state, degree := range degrees {
			if degree > 0 {
				length += logRising(strength*float64(degree), leaving[state])
			}
		}
		for _, e := range t.Edges {
			length -= logRising(strength, e.Count)
		}
		return length
	})
}

// stopsLength writes, for each visit to a final state that has transitions,
// whether the walk stops. The beta prior is centred on the share of all such visits that do.
func stopsLength(t Tally, degrees, leaving []int) float64 {
	var open []int
	stops, visits := 0, 0
	for state, ending := range t.Endings {
		if ending.Final && degrees[state] > 0 {
			open = append(open, state)
			stops += ending.Count
			visits += ending.Count + leaving[state]
		}
	}
	share := (float64(stops) + 0.5) / float64(visits+1)
	shareLength := math.Log(float64(visits+1)) / 2 // It is written to the precision that the visits give it.
	return shareLength + mixtureOver(stopStrengths, func(strength float64) (length float64) {
		for _, state := range open {
			stopping, going := t.Endings[state].Count, leaving[state]
			length += logRising(strength, stopping+going) - logRising(strength*share, stopping) - logRising(strength*(1-share), going)
		}
		return length
	})
}
