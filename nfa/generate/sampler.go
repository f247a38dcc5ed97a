package generate

import (
	"context"
	"math/rand/v2"
	"slices"

	"nfa-lsp/nfa"
)

const (
	// paperRepeats is how often a star repeats at most, in the paper.
	paperRepeats = 4
	// maxSteps bounds the walk for one word, and with it the word's length.
	maxSteps = 4096
	// round is how many draws are judged together.
	round = 200
	// The steps of all walks are bounded too, since a language may have few short words.
	baseSteps, stepsPerWord = 20_000_000, 250
)

// A negativeMethod is a way to make negative words.
type negativeMethod int

const (
	truncation  negativeMethod = iota // cut a positive word short
	nearMiss                          // edit one symbol of a positive word
	noNegatives                       // the language has all words
)

// A sampler draws words from a language, and keeps the sample so far.
type sampler struct {
	*language
	rand    *rand.Rand
	method  negativeMethod
	repeats int
	matcher *nfa.Matcher
	steps   int // of all walks

	examples  []nfa.Example // in the order drawn
	known     map[nfa.Word]bool
	positives int
	coverage  *coverage
}

func newSampler(r *rand.Rand, l *language, method negativeMethod) *sampler {
	s := &sampler{language: l, rand: r, method: method, repeats: paperRepeats, matcher: l.dfa.Matcher(), known: map[nfa.Word]bool{}}
	s.coverage = newCoverage(l.dfa, method)
	return s
}

// minority returns the number of words of the rarer kind.
func (s *sampler) minority() int {
	if s.method == noNegatives {
		return s.positives
	}
	return min(s.positives, len(s.examples)-s.positives)
}

// isExhausted reports whether more words come only very long, or nearly all of one kind.
func (s *sampler) isExhausted() bool {
	const maxRepeats, maxImbalance = 8 * paperRepeats, 5
	isOneSided := len(s.examples) > mostWords && s.minority() < len(s.examples)/maxImbalance
	return s.repeats > maxRepeats || isOneSided
}

// isValid reports whether the sample is structurally complete and within the paper's limits.
func (s *sampler) isValid() bool {
	return s.coverage.isComplete() && len(s.examples) <= mostWords && s.minority() >= fewestOfEach
}

// isFinished reports whether the sample is valid, or cannot be expected to become so.
func (s *sampler) isFinished() bool {
	hasFewWords := s.pattern == nil && s.coverage.isComplete() && s.isExhausted()
	return s.isValid() || len(s.examples) >= mostWords || hasFewWords
}

// benchmark returns the first words drawn, or all for zero.
func (s *sampler) benchmark(words int) Benchmark {
	examples := s.examples
	if words > 0 {
		examples = examples[:words]
	}
	b := Benchmark{DFA: s.dfa, Sample: nfa.NewSample(examples), method: s.method}
	if s.pattern != nil {
		b.Regex = s.pattern.String()
	}
	b.Complete = b.isComplete()
	return b
}

// drawRound draws until done or for one round, and returns the number of new words.
func (s *sampler) drawRound(done func() bool) int {
	before := len(s.examples)
	for i := 0; i < round && !done(); i++ {
		s.drawPair()
	}
	return len(s.examples) - before
}

// drawUntil draws until done or until no new word comes. Whenever new
// words grow rare, it lets stars repeat more often.
func (s *sampler) drawUntil(ctx context.Context, done func() bool) {
	for !done() && ctx.Err() == nil {
		added := s.drawRound(done)
		hasNoMoreWords := added == 0 && s.repeats == maxSteps
		isOverBudget := s.steps > baseSteps+stepsPerWord*len(s.examples)
		if hasNoMoreWords || isOverBudget {
			return
		}
		if added < round/4 {
			s.repeats = min(s.repeats+s.repeats/4, maxSteps)
		}
	}
}

// drawPair adds a positive and a negative word. If it finds no negative one, it mostly adds neither.
func (s *sampler) drawPair() {
	positive, ok := s.drawPositive()
	if !ok {
		return
	}
	if s.method == noNegatives {
		s.add(positive, true)
		return
	}
	negative, ok := s.drawNegative(positive)
	switch {
	case ok:
		s.add(positive, true)
		s.add(negative, false)
	case s.pattern == nil && s.coverage.needs(nfa.NewWord(positive...)):
		// Some parts of an automaton are far from every negative word.
		s.add(positive, true)
	}
}

func (s *sampler) drawNegative(positive []string) (negative []string, ok bool) {
	if s.method == nearMiss {
		return s.edit(positive)
	}
	other, ok := s.drawPositive()
	if !ok {
		return nil, false
	}
	return s.truncate(other)
}

func (s *sampler) add(symbols []string, positive bool) {
	example := nfa.Example{Word: nfa.NewWord(symbols...), Positive: positive}
	if s.known[example.Word] {
		return
	}
	s.known[example.Word] = true
	s.examples = append(s.examples, example)
	s.coverage.add(example)
	if positive {
		s.positives++
	}
}

// longestRejected returns the length of the longest prefix that the DFA rejects, or -1.
func (s *sampler) longestRejected(word []string) int {
	longest, at := -1, s.matcher.Start()
	for length := 0; ; length++ {
		if !at.Final {
			longest = length
		}
		if length == len(word) {
			return longest
		}
		at = s.matcher.Step(at, word[length])
	}
}

func (s *sampler) accepts(word []string) bool { return s.longestRejected(word) < len(word) }

// truncate cuts as few symbols off a word as make it negative.
func (s *sampler) truncate(word []string) (negative []string, ok bool) {
	length := s.longestRejected(word)
	return word[:max(length, 0)], length >= 0
}

// The kinds of edit.
const (
	insertion = iota
	deletion
	replacement
	editKinds
)

// edit inserts, deletes or replaces one symbol, so that the word is negative.
func (s *sampler) edit(word []string) (negative []string, ok bool) {
	const tries = 8
	for range tries {
		start := s.rand.IntN(len(word) + 1)
		end, put := start, []string{s.dfa.Alphabet[s.rand.IntN(len(s.dfa.Alphabet))]}
		switch kind := s.rand.IntN(editKinds); {
		case kind == insertion || start == len(word):
		case kind == deletion:
			end, put = start+1, nil
		case kind == replacement:
			end = start + 1
		}
		negative = slices.Concat(word[:start], put, word[end:])
		if !s.accepts(negative) {
			return negative, true
		}
	}
	return nil, false
}
