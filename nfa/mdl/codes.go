package mdl

import (
	"math"
	"slices"
	"sync"
)

// logFactorials is a table that saves most calls of the slow log-gamma function.
var logFactorials = sync.OnceValue(func() *[1 << 12]float64 {
	table := new([1 << 12]float64)
	for n := 2; n < len(table); n++ {
		table[n] = table[n-1] + math.Log(float64(n))
	}
	return table
})

func logFactorial(n int) float64 {
	if table := logFactorials(); n < len(table) {
		return table[n]
	}
	// Beyond the table, Stirling's series is exact to the last digits.
	x := float64(n)
	return (x+0.5)*math.Log(x) - x + math.Log(2*math.Pi)/2 + 1/(12*x)
}

func logChoose(n, k int) float64 { return logFactorial(n) - logFactorial(k) - logFactorial(n-k) }

// logRising returns the logarithm of x·(x+1)···(x+n-1), of which the marginal
// likelihoods under Dirichlet priors are made.
func logRising(x float64, n int) float64 {
	const maxProduct = 8 // factors, which are quicker than two log-gammas
	if whole := int(x); float64(whole) == x {
		return logFactorial(whole+n-1) - logFactorial(whole-1)
	}
	if n <= maxProduct {
		product := 1.0
		for i := range n {
			product *= x + float64(i)
		}
		return math.Log(product)
	}
	upper, _ := math.Lgamma(x + float64(n))
	lower, _ := math.Lgamma(x)
	return upper - lower
}

// mixture returns the length under an even mixture of some codes. That is little more than the least of their lengths.
func mixture(lengths ...float64) float64 {
	least, sum := slices.Min(lengths), 0.0
	for _, length := range lengths {
		sum += math.Exp(least - length)
	}
	return least - math.Log(sum/float64(len(lengths)))
}

// mixtureOver is the mixture of the codes that the values of one parameter give.
func mixtureOver(values []float64, length func(value float64) float64) float64 {
	lengths := make([]float64, len(values))
	for i, value := range values {
		lengths[i] = length(value)
	}
	return mixture(lengths...)
}

// integerLength writes a number from 0 up, with the probability 1/((n+1)(n+2)).
func integerLength(n int) float64 { return logFactorial(n+2) - logFactorial(n) }

// subsetLength writes which k of n things are chosen: first k, and then the choice.
func subsetLength(k, n int) float64 { return logFactorial(n+1) - logFactorial(k) - logFactorial(n-k) }

// sequenceLength writes a sequence in which each value occurs as often as
// counted, under a uniform prior on the values' probabilities.
func sequenceLength(counts []int) (length float64) {
	total := 0
	for _, count := range counts {
		total += count
		length -= logFactorial(count)
	}
	if total == 0 {
		return 0
	}
	return length + logRising(float64(len(counts)), total)
}
