package generate

import (
	"fmt"
	"iter"
)

// Suite yields names and options for 40 samples with the alphabets and sizes
// of the paper's, under the names that it gives them. Each has a seed of its own.
func Suite(o Options) iter.Seq2[string, Options] {
	groups := []struct {
		alphabet  string
		firstSize int
	}{{"ab", 27}, {"abcd", 27}, {"abcdef", 27}, {"abcdefgh", 37}}
	const perGroup = 10
	count := len(groups) * perGroup
	return func(yield func(string, Options) bool) {
		for i := range count {
			each, group := o, groups[i/perGroup]
			each.Seed = o.Seed*uint64(count) + uint64(i)
			each.Alphabet, each.Size = group.alphabet, group.firstSize+i%perGroup
			if !yield(fmt.Sprintf("a%dwords%d", len(each.Alphabet), each.Size), each) {
				return
			}
		}
	}
}
