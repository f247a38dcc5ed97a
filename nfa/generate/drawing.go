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

// A drawing is a sample in the making.
type drawing struct {
	*language
	rand    *rand.Rand
	method  negativeMethod
	repeats int
	matcher *nfa.Matcher
	steps   int // of all walks

	examples  []nfa.Example // in the order drawn
	known     map[nfa.Word]bool
	positives int
	coverage  coverage
}

func newDrawing(r *rand.Rand, l *language, method negativeMethod) *drawing {
	d := &drawing{language: l, rand: r, method: method, repeats: paperRepeats, matcher: l.dfa.Matcher(), known: map[nfa.Word]bool{}}
	d.coverage = newCoverage(l.dfa, method)
	return d
}

// minority returns the number of words of the rarer kind.
func (d *drawing) minority() int {
	if d.method == noNegatives {
		return d.positives
	}
	return min(d.positives, len(d.examples)-d.positives)
}

// strained reports whether more words come only very long, or nearly all of one kind.
func (d *drawing) strained() bool {
	return d.repeats > 8*paperRepeats || len(d.examples) > mostWords && d.minority() < len(d.examples)/5
}

// valid reports whether the sample is structurally complete and within the paper's limits.
func (d *drawing) valid() bool {
	return d.coverage.isComplete() && len(d.examples) <= mostWords && d.minority() >= fewestOfEach
}

// settled reports whether the sample is valid, or cannot be expected to become so.
func (d *drawing) settled() bool {
	hasFewWords := d.pattern == nil && d.coverage.isComplete() && d.strained()
	return d.valid() || len(d.examples) >= mostWords || hasFewWords
}

// benchmark returns the first words drawn, or all for zero.
func (d *drawing) benchmark(words int) Benchmark {
	examples := d.examples
	if words > 0 {
		examples = examples[:words]
	}
	b := Benchmark{DFA: d.dfa, Sample: nfa.NewSample(examples), method: d.method}
	if d.pattern != nil {
		b.Regex = d.pattern.String()
	}
	b.Complete = b.isComplete()
	return b
}

// drawRound draws until done or for one round, and returns the number of new words.
func (d *drawing) drawRound(done func() bool) int {
	before := len(d.examples)
	for i := 0; i < round && !done(); i++ {
		d.drawPair()
	}
	return len(d.examples) - before
}

// stretchUntil draws until done or until no new word comes. Whenever new
// words grow rare, it lets stars repeat more often.
func (d *drawing) stretchUntil(ctx context.Context, done func() bool) {
	for !done() && ctx.Err() == nil {
		added := d.drawRound(done)
		if added == 0 && d.repeats == maxSteps || d.steps > baseSteps+stepsPerWord*len(d.examples) {
			return
		}
		if added < round/4 {
			d.repeats = min(d.repeats+d.repeats/4, maxSteps)
		}
	}
}

// drawPair adds a positive and a negative word, or as a rule neither.
func (d *drawing) drawPair() {
	positive, ok := d.drawPositive()
	if !ok {
		return
	}
	if d.method == noNegatives {
		d.add(positive, true)
		return
	}
	negative, ok := d.drawNegative(positive)
	switch {
	case ok:
		d.add(positive, true)
		d.add(negative, false)
	case d.pattern == nil && d.coverage.needs(nfa.NewWord(positive...)):
		// Some parts of an automaton are far from every negative word.
		d.add(positive, true)
	}
}

func (d *drawing) drawNegative(positive []string) (negative []string, ok bool) {
	if d.method == nearMiss {
		return d.edit(positive)
	}
	other, ok := d.drawPositive()
	if !ok {
		return nil, false
	}
	return d.truncate(other)
}

func (d *drawing) add(symbols []string, positive bool) {
	example := nfa.Example{Word: nfa.NewWord(symbols...), Positive: positive}
	if d.known[example.Word] {
		return
	}
	d.known[example.Word] = true
	d.examples = append(d.examples, example)
	d.coverage.add(example)
	if positive {
		d.positives++
	}
}

// longestRejected returns the length of the longest prefix that the DFA rejects, or -1.
func (d *drawing) longestRejected(word []string) int {
	longest, at := -1, d.matcher.Start()
	for length := 0; ; length++ {
		if !at.Final {
			longest = length
		}
		if length == len(word) {
			return longest
		}
		at = d.matcher.Step(at, word[length])
	}
}

func (d *drawing) accepts(word []string) bool { return d.longestRejected(word) < len(word) }

// truncate cuts as few symbols off a word as make it negative.
func (d *drawing) truncate(word []string) (negative []string, ok bool) {
	length := d.longestRejected(word)
	return word[:max(length, 0)], length >= 0
}

// edit inserts, deletes or replaces one symbol, so that the word is negative.
func (d *drawing) edit(word []string) (negative []string, ok bool) {
	const tries = 8
	for range tries {
		start := d.rand.IntN(len(word) + 1)
		end, put := start, []string{d.dfa.Alphabet[d.rand.IntN(len(d.dfa.Alphabet))]}
		if kind := d.rand.IntN(3); kind > 0 && start < len(word) {
			end, put = start+1, put[:kind-1]
		}
		negative = slices.Concat(word[:start], put, word[end:])
		if !d.accepts(negative) {
			return negative, true
		}
	}
	return nil, false
}
