// Package generate makes benchmark samples from regular expressions, by the
// method of section 4.1 of Wieczorek, Jastrzab and Unold (2020).
package generate

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"nfa-lsp/nfa"
)

// The defaults and limits of [Options].
const (
	DefaultAlphabet = "ab"
	DefaultSize     = 30
	MaxSize         = 200
	MaxWords        = 1_000_000
)

// The paper's limits on a sample.
const (
	fewestOfEach = 8
	mostWords    = 1000
)

// maxAttempts is how many random expressions are tried before giving up.
const maxAttempts = 2000

// Options say what sample to make. The same options give the same sample.
type Options struct {
	Seed uint64
	// Regex is in Go's syntax and must match a whole word. If it is empty, a random one is made.
	Regex string
	// Size is the number of symbols and operators in a random expression.
	Size int
	// Alphabet has the characters of a random expression, or more than those that Regex names.
	Alphabet string
	// Words is how many words to make. Zero stops when the sample is structurally complete.
	Words int
	// NearMiss makes negative words by one edit of a positive one, not by truncation.
	NearMiss bool
}

// A Benchmark is a sample with the language that it was drawn from.
type Benchmark struct {
	Regex string
	// DFA is the minimal one for Regex, with no dead state.
	DFA    *nfa.Automaton
	Sample nfa.Sample
	// Complete says that the sample is structurally complete for the DFA.
	Complete bool
}

// New makes a benchmark.
func New(o Options) (Benchmark, error) {
	if o.Words < 0 || o.Words == 1 || o.Words > MaxWords {
		return Benchmark{}, fmt.Errorf("the number of words must be from 2 to %d", MaxWords)
	}
	r := rand.New(rand.NewPCG(o.Seed, 0))
	if o.Regex != "" {
		return fromRegex(r, o)
	}
	return fromRandomRegex(r, o)
}

func fromRegex(r *rand.Rand, o Options) (Benchmark, error) {
	l, err := newLanguage(o.Regex, o.Alphabet)
	if err != nil {
		return Benchmark{}, err
	}
	d := newDrawing(r, l, o.NearMiss)
	if o.Words > 0 {
		d.stretchUntil(func() bool { return len(d.examples) >= o.Words })
	} else {
		d.stretchUntil(d.settled)
	}
	switch {
	case len(d.examples) == 0 && !o.NearMiss:
		return Benchmark{}, errors.New("truncating this expression's words gives no negative word; try near misses")
	case len(d.examples) == 0:
		return Benchmark{}, errors.New("no word one edit away from this expression's words is negative; try a larger alphabet")
	case len(d.examples) < o.Words:
		return Benchmark{}, fmt.Errorf("this expression gave only %d different words, not %d", len(d.examples), o.Words)
	}
	return d.benchmark(o.Words), nil
}

func fromRandomRegex(r *rand.Rand, o Options) (Benchmark, error) {
	alphabet, size := cmp.Or(o.Alphabet, DefaultAlphabet), cmp.Or(o.Size, DefaultSize)
	if size < 1 || size > MaxSize {
		return Benchmark{}, fmt.Errorf("the size of an expression must be from 1 to %d", MaxSize)
	}
	symbols, err := symbolsOf(alphabet)
	if err != nil {
		return Benchmark{}, err
	}
	for range maxAttempts {
		regex, used := randomRegex(r, size, symbols)
		if used < len(symbols) {
			continue
		}
		l, err := newLanguage(regex, "")
		if err != nil {
			continue // Its DFA is too large.
		}
		d := newDrawing(r, l, o.NearMiss)
		for more := true; more; {
			more = d.drawRound(d.settled) > 0
		}
		if !d.valid() {
			continue
		}
		if d.stretchUntil(func() bool { return len(d.examples) >= o.Words || d.strained() }); len(d.examples) >= o.Words {
			return d.benchmark(o.Words), nil
		}
	}
	return Benchmark{}, fmt.Errorf("none of %d random expressions of size %d over %d symbols gave a valid sample; try another size or fewer words",
		maxAttempts, size, len(symbols))
}

// Operators, from the one that binds most loosely.
const (
	union = iota
	concatenation
	star
	atom
)

// randomRegex returns an expression whose tree has the given number of nodes,
// and how many different symbols it uses.
func randomRegex(r *rand.Rand, size int, symbols []string) (regex string, used int) {
	var text strings.Builder
	var leaves []string
	var write func(size, outer int)
	write = func(size, outer int) {
		operator := []int{union, union, concatenation, concatenation, concatenation, concatenation, star}[r.IntN(7)]
		switch size {
		case 1:
			operator = atom
		case 2:
			operator = star
		}
		if operator < outer {
			text.WriteByte('(')
			defer text.WriteByte(')')
		}
		switch operator {
		case atom:
			leaves = append(leaves, symbols[r.IntN(len(symbols))])
			text.WriteString(regexp.QuoteMeta(leaves[len(leaves)-1]))
		case star:
			write(size-1, atom)
			text.WriteByte('*')
		default:
			left := 1 + r.IntN(size-2)
			write(left, operator)
			if operator == union {
				text.WriteByte('|')
			}
			write(size-1-left, operator)
		}
	}
	write(size, union)
	slices.Sort(leaves)
	return text.String(), len(slices.Compact(leaves))
}
