package generate

import (
	"math/rand/v2"
	"regexp/syntax"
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

// A drawing is a sample in the making.
type drawing struct {
	*language
	rand     *rand.Rand
	nearMiss bool
	repeats  int
	matcher  *nfa.Matcher
	steps    int // of all walks

	examples  []nfa.Example // in the order drawn
	known     map[nfa.Word]bool
	positives int
	// missing holds the parts of the DFA that no example has shown yet.
	missing map[nfa.Transition]bool
}

func newDrawing(r *rand.Rand, l *language, nearMiss bool) *drawing {
	d := &drawing{language: l, rand: r, nearMiss: nearMiss, repeats: paperRepeats, matcher: l.dfa.Matcher(), known: map[nfa.Word]bool{}}
	d.missing = d.parts()
	return d
}

// ending stands for a word's ending in a state, among transitions.
func ending(state int) nfa.Transition { return nfa.Transition{From: state} }

// parts returns what a structurally complete sample shows: every transition,
// every final state, and every other state in which a truncated word can end.
func (d *drawing) parts() map[nfa.Transition]bool {
	parts := map[nfa.Transition]bool{}
	for _, state := range d.dfa.Final {
		parts[ending(state)] = true
	}
	for _, t := range d.dfa.Transitions {
		parts[t] = true
		if !d.nearMiss && d.dfa.IsFinal(t.To) {
			parts[ending(t.From)] = true
		}
	}
	return parts
}

// strike removes from parts those that an example shows.
func (d *drawing) strike(parts map[nfa.Transition]bool, example nfa.Example) {
	if len(parts) == 0 || d.nearMiss && !example.Positive {
		return
	}
	at := d.matcher.Start()
	for symbol := range example.Word.All() {
		next := d.matcher.Step(at, symbol)
		delete(parts, nfa.Transition{From: at.States[0], Symbol: symbol, To: next.States[0]})
		at = next
	}
	delete(parts, ending(at.States[0]))
}

// minority returns the number of words of the rarer kind.
func (d *drawing) minority() int { return min(d.positives, len(d.examples)-d.positives) }

// strained reports whether more words come only very long, or nearly all of one kind.
func (d *drawing) strained() bool {
	return d.repeats > 8*paperRepeats || len(d.examples) > mostWords && d.minority() < len(d.examples)/5
}

// valid reports whether the sample is structurally complete and within the paper's limits.
func (d *drawing) valid() bool {
	return len(d.missing) == 0 && len(d.examples) <= mostWords && d.minority() >= fewestOfEach
}

// settled reports whether the sample is valid, or too large to become so.
func (d *drawing) settled() bool { return d.valid() || len(d.examples) >= mostWords }

// benchmark returns the first words drawn, or all for zero.
func (d *drawing) benchmark(words int) Benchmark {
	examples, missing := d.examples, d.parts()
	if words > 0 {
		examples = examples[:words]
	}
	for _, example := range examples {
		d.strike(missing, example)
	}
	return Benchmark{Regex: d.pattern.String(), DFA: d.dfa, Sample: nfa.NewSample(examples), Complete: len(missing) == 0}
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
func (d *drawing) stretchUntil(done func() bool) {
	for !done() {
		added := d.drawRound(done)
		if added == 0 && d.repeats == maxSteps || d.steps > baseSteps+stepsPerWord*len(d.examples) {
			return
		}
		if added < round/4 {
			d.repeats = min(d.repeats+d.repeats/4, maxSteps)
		}
	}
}

// drawPair adds a positive and a negative word, or neither.
func (d *drawing) drawPair() {
	positive, ok := d.drawPositive()
	if !ok {
		return
	}
	var negative []string
	if d.nearMiss {
		negative, ok = d.edit(positive)
	} else if negative, ok = d.drawPositive(); ok {
		negative, ok = d.truncate(negative)
	}
	if ok {
		d.add(positive, true)
		d.add(negative, false)
	}
}

func (d *drawing) add(symbols []string, positive bool) {
	example := nfa.Example{Word: nfa.NewWord(symbols...), Positive: positive}
	if d.known[example.Word] {
		return
	}
	d.known[example.Word] = true
	d.examples = append(d.examples, example)
	d.strike(d.missing, example)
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
		if negative = slices.Concat(word[:start], put, word[end:]); !d.accepts(negative) {
			return negative, true
		}
	}
	return nil, false
}

// drawPositive walks the expression at random. The walk ignores assertions, so the DFA has the last word.
func (d *drawing) drawPositive() (word []string, ok bool) {
	w := walk{drawing: d, word: make([]string, 0, 32), end: d.steps + maxSteps}
	ok = w.visit(d.pattern.Tree())
	return w.word, ok && d.accepts(w.word)
}

type walk struct {
	*drawing
	word []string
	end  int // the last step allowed
}

// visit appends a word of the expression, and reports whether it could.
func (w *walk) visit(tree *syntax.Regexp) bool {
	if w.steps++; w.steps > w.end {
		return false
	}
	switch tree.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		for _, symbols := range w.choices(tree) {
			if len(symbols) == 0 {
				return false
			}
			w.word = append(w.word, symbols[w.rand.IntN(len(symbols))])
		}
		return true
	case syntax.OpAlternate:
		return w.visit(tree.Sub[w.rand.IntN(len(tree.Sub))])
	case syntax.OpStar:
		return w.repeat(tree.Sub[0], 0, -1)
	case syntax.OpPlus:
		return w.repeat(tree.Sub[0], 1, -1)
	case syntax.OpQuest:
		return w.repeat(tree.Sub[0], 0, 1)
	case syntax.OpRepeat:
		return w.repeat(tree.Sub[0], tree.Min, tree.Max)
	default:
		return !slices.ContainsFunc(tree.Sub, func(sub *syntax.Regexp) bool { return !w.visit(sub) })
	}
}

// repeat visits an expression from least to most times; -1 is no bound.
func (w *walk) repeat(tree *syntax.Regexp, least, most int) bool {
	if most < 0 {
		most = max(w.repeats, least+w.repeats-1)
	}
	for range least + w.rand.IntN(most-least+1) {
		if !w.visit(tree) {
			return false
		}
	}
	return true
}
