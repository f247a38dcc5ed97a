package facts

import (
	"slices"

	"nfa-lsp/nfa"
)

const (
	// relatedAmong is among how many of the shortest words related ones are sought.
	relatedAmong = 4096
	// maxNewSteps is the most that one related word may add to the halves.
	maxNewSteps = 30
)

// RelatedWords returns further examples that share the most with the halves of the
// given ones, until the halves have grown by a percentage. They cost an encoding
// that reads halves little, and a size that is only just ruled out takes far
// longer to refute than one that is ruled out many times over. The words are
// the sample's [nfa.Sample.Numbered].
func RelatedWords(s nfa.Sample, words [][]int32, given []nfa.Example, percent int) (related []nfa.Example) {
	h, taken := newHalves(), make([]bool, len(words))
	for _, example := range given {
		if i := s.Index(example); i >= 0 {
			h.cut(words[i], middle(words[i]))
			taken[i] = true
		}
	}
	limit := h.size() * (100 + percent) / 100
	for steps := 0; steps <= min(maxNewSteps, limit-h.size()); steps++ {
		for i, word := range words[:min(len(words), relatedAmong)] {
			if !taken[i] && h.newSteps(word) <= min(steps, limit-h.size()) {
				h.cut(word, middle(word))
				taken[i], related = true, append(related, s.Examples[i])
			}
		}
	}
	return related
}

func (h halves) size() int { return len(h.prefixes.Nodes) + len(h.suffixes.Nodes) }

// newSteps returns by how much a word would make the halves grow.
func (h halves) newSteps(word []int32) int {
	steps, node := len(word), int32(0)
	for _, symbol := range word[:middle(word)] {
		node = h.prefixes.Find(node, symbol)
		if node == 0 {
			break
		}
		steps--
	}
	node = 0
	for _, symbol := range slices.Backward(word[middle(word):]) {
		node = h.suffixes.Find(node, symbol)
		if node == 0 {
			break
		}
		steps--
	}
	return steps
}
