package generate

import (
	"fmt"
	"iter"
)

// Suite yields names and options for 40 samples with the alphabets and sizes
// of the paper's, under the names that it gives them. Each has a seed of its own.
func Suite(o Options) iter.Seq2[string, Options] {
	const count = 40
	return func(yield func(string, Options) bool) {
		for i := range count {
			each := o
			each.Seed, each.Alphabet, each.Size = o.Seed*count+uint64(i), "abcdefgh"[:2+i/10*2], 27+i%10+i/30*10
			if !yield(fmt.Sprintf("a%dwords%d", len(each.Alphabet), each.Size), each) {
				return
			}
		}
	}
}
