// Package generate makes benchmark samples from regular expressions and
// automata, by the method of section 4.1 of Wieczorek, Jastrzab and Unold (2020).
package generate

import (
	"cmp"
	"context"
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
	// WordSymbols says that blanks separate the symbols of Regex and Alphabet.
	WordSymbols bool
	// Automaton, if set, gives the language in place of Regex.
	Automaton *nfa.Automaton
	// Size is the number of symbols and operators in a random expression.
	Size int
	// Alphabet has the characters of a random expression, or more than those that Regex names.
	Alphabet string
	// Words is how many words to make. Zero stops when the sample is structurally complete.
	Words int
	// NearMiss makes negative words by one edit of a positive one, not by truncation.
	// A language that holds all prefixes of its words gets near misses in any case.
	NearMiss bool
}

// A Benchmark is a sample with the language that it was drawn from.
type Benchmark struct {
	// Regex is empty if an automaton was given.
	Regex string
	// DFA is the minimal one for the language, with no dead state.
	DFA    *nfa.Automaton
	Sample nfa.Sample
	// Complete says that the sample is structurally complete for the DFA.
	Complete bool
	// NFAStates is the size of the smallest fit, once [Benchmark.MakeExact] has proved its language the only one.
	NFAStates int
	// Counterexamples is how many words that has added.
	Counterexamples int

	method negativeMethod
}

// New makes a benchmark.
func New(ctx context.Context, o Options) (Benchmark, error) {
	if o.Words < 0 || o.Words == 1 || o.Words > MaxWords {
		return Benchmark{}, fmt.Errorf("the number of words must be from 2 to %d", MaxWords)
	}
	r := rand.New(rand.NewPCG(o.Seed, 0))
	draw := fromLanguage
	if o.Regex == "" && o.Automaton == nil {
		draw = fromRandomRegex
	}
	b, err := draw(ctx, r, o)
	if ctx.Err() != nil {
		return Benchmark{}, context.Cause(ctx)
	}
	return b, err
}

func fromLanguage(ctx context.Context, r *rand.Rand, o Options) (Benchmark, error) {
	l, err := languageOf(ctx, o)
	if err != nil {
		return Benchmark{}, err
	}
	s := newSampler(r, l, methodFor(l.dfa, o.NearMiss))
	if o.Words > 0 {
		s.drawUntil(ctx, func() bool { return len(s.examples) >= o.Words })
	} else {
		s.drawUntil(ctx, s.isFinished)
	}
	switch {
	case len(s.examples) == 0:
		return Benchmark{}, fmt.Errorf("no word could be drawn within %d steps, because the language's words are too long or too rare", maxSteps)
	case len(s.examples) < o.Words:
		return Benchmark{}, fmt.Errorf("this language gave only %d different words, not %d", len(s.examples), o.Words)
	}
	return s.benchmark(o.Words), nil
}

// methodFor returns the method that was asked for, unless it can give no negative word.
func methodFor(dfa *nfa.Automaton, wantsNearMiss bool) negativeMethod {
	prefixClosed := len(dfa.Final) == dfa.States
	switch {
	case prefixClosed && len(dfa.Transitions) == dfa.States*len(dfa.Alphabet):
		return noNegatives
	case prefixClosed || wantsNearMiss:
		return nearMiss
	}
	return truncation
}

func fromRandomRegex(ctx context.Context, r *rand.Rand, o Options) (Benchmark, error) {
	alphabet, size := cmp.Or(o.Alphabet, DefaultAlphabet), cmp.Or(o.Size, DefaultSize)
	if size < 1 || size > MaxSize {
		return Benchmark{}, fmt.Errorf("the size of an expression must be from 1 to %d", MaxSize)
	}
	symbols, err := symbolsOf(alphabet)
	if err != nil {
		return Benchmark{}, err
	}
	method := truncation
	if o.NearMiss {
		method = nearMiss
	}
	for range maxAttempts {
		if ctx.Err() != nil {
			break
		}
		regex, used := randomRegex(r, size, symbols)
		if used < len(symbols) {
			continue
		}
		l, err := languageOf(ctx, Options{Regex: regex})
		if err != nil {
			continue // Its DFA is too large.
		}
		s := newSampler(r, l, method)
		for more := true; more; {
			more = s.drawRound(s.isFinished) > 0
		}
		if !s.isValid() {
			continue
		}
		s.drawUntil(ctx, func() bool { return len(s.examples) >= o.Words || s.isExhausted() })
		if len(s.examples) >= o.Words {
			return s.benchmark(o.Words), nil
		}
	}
	return Benchmark{}, fmt.Errorf("none of %d random expressions of size %d over %d symbols gave a valid sample. Try another size or fewer words",
		maxAttempts, size, len(symbols))
}

// Operators, from the one that binds most loosely.
const (
	union = iota
	concatenation
	star
	atom
)

// weightedOperators has each operator as often as it is to be drawn.
var weightedOperators = []int{union, union, concatenation, concatenation, concatenation, concatenation, star}

// randomRegex returns an expression whose tree has the given number of nodes,
// and how many different symbols it uses.
func randomRegex(r *rand.Rand, size int, symbols []string) (regex string, used int) {
	var text strings.Builder
	var leaves []string
	var write func(size, outer int)
	write = func(size, outer int) {
		operator := weightedOperators[r.IntN(len(weightedOperators))]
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
