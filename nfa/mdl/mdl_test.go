package mdl_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/mdl"
	"nfa-lsp/nfa/nfatest"
)

// automaton reads transitions such as "0a1", and final states such as "1".
func automaton(text string) *nfa.Automaton {
	states := 1
	state := func(digit string) int {
		n, _ := strconv.Atoi(digit)
		states = max(states, n+1)
		return n
	}
	var final []int
	var transitions []nfa.Transition
	for part := range strings.FieldsSeq(text) {
		if len(part) == 1 {
			final = append(final, state(part))
		} else {
			transitions = append(transitions, nfa.Transition{From: state(part[:1]), Symbol: part[1:2], To: state(part[2:])})
		}
	}
	return nfa.New(states, nil, final, transitions)
}

func scorer(s nfa.Sample, times int) *mdl.Scorer {
	return mdl.New(s, s.Numbered(), slices.Repeat([]int{times}, len(s.Examples)))
}

func TestTheBetterExplanationIsShorter(t *testing.T) {
	const loop, finite = "0a1 1a1 1", "0a1 1a2 2a3 1 2 3"
	for _, c := range []struct {
		name, sample  string
		times         int
		better, worse string
	}{
		{"structure", "+ab +abab +ababab +abababab", 1, "0a1 1b0 0", "0a0 0b0 0"},
		{"few words generalise", "+a +aa +aaa", 1, loop, finite},
		{"one word again and again", "+aaa", 15, "0a1 1a2 2a3 3", "0a0 0"},
		{"three words show an order", "+ab +aab +aaab", 1, "0a0 0b1 1", "0a0 0b0 0"},
		{"doubled lines change nothing", "+a +aa +aaa", 2, loop, finite},
		{"many repeats rule out longer words", "+a +aa +aaa", 200, finite, loop},
		{"traces stop anywhere", "+ab +abca +abcab +abcabcab", 1, "0a1 1b2 2c0 0 1 2", "0a1 1b2 2c0 0a0 0 1 2"},
		{"a wrong word costs", "+a +aa +aaa +aaaa -b -ab -ba -bb -aab", 1, "0a0 0", "0a0 0b0 0"},
		{"a useless transition costs", "+ab +abab", 1, "0a1 1b0 0", "0a1 0a0 1b0 0"},
	} {
		s := scorer(nfatest.Sample(c.sample), c.times)
		if better, worse := s.Score(automaton(c.better)), s.Score(automaton(c.worse)); better.Bits >= worse.Bits {
			t.Errorf("%s: %v is not below %v", c.name, better, worse)
		}
	}
}

func TestTheWordsChooseBetweenWalksAndLabels(t *testing.T) {
	r := nfatest.Rand(1)
	evenAs, cycle := automaton("0a1 1a0 0b0 1b1 0"), automaton("0a1 1b2 2a0 2b2 0 1 2")
	var uniform, traces []nfa.Example
	for range 300 {
		word := nfatest.RandomWord(r, "ab", 30)
		uniform = append(uniform, nfa.Example{Word: word, Positive: evenAs.Accepts(word)})
		traces = append(traces, nfa.Example{Word: word, Positive: cycle.Accepts(word)}, nfa.Example{Word: nfatest.RandomWalk(r, cycle, 1+r.IntN(30)), Positive: true})
	}
	for a, examples := range map[*nfa.Automaton][]nfa.Example{evenAs: uniform, cycle: traces} {
		s := scorer(nfa.NewSample(examples), 1)
		if score := s.Score(a); score.ByWalks() != (a == cycle) || score.AutomatonBits >= s.SavedBits(score) {
			t.Errorf("%v: %+v, and %f bits saved", a, score, s.SavedBits(score))
		}
	}
}

func TestMemorisingSavesNothing(t *testing.T) {
	s := nfatest.RandomSample(nfatest.Rand(2), "ab", 200, 12)
	var final []int
	var transitions []nfa.Transition
	trie := nfa.NewTrie()
	for i, word := range s.Numbered() {
		if s.Examples[i].Positive {
			final = append(final, int(trie.Add(word)))
		}
	}
	for i, node := range trie.Nodes[1:] {
		transitions = append(transitions, nfa.Transition{From: int(node.Parent), Symbol: s.Alphabet[node.Symbol], To: i + 1})
	}
	scores := scorer(s, 1)
	if score := scores.Score(nfa.New(len(trie.Nodes), nil, final, transitions)); score.AutomatonBits <= scores.SavedBits(score) {
		t.Errorf("the tree takes %f bits, and saves %f", score.AutomatonBits, scores.SavedBits(score))
	}
}

// The lengths belong to a code only if Kraft's inequality holds.
func TestTheAutomataHaveAProbabilityOfAtMostOne(t *testing.T) {
	empty := nfa.Sample{Alphabet: []string{"a", "b"}}
	s, sum := mdl.New(empty, nil, nil), 0.0
	for states := 1; states <= 2; states++ {
		for a := range nfatest.Fitting(empty, states, 0) {
			sum += math.Exp2(-s.Score(a).AutomatonBits)
		}
	}
	// One and two states have the prior probabilities 1/2 and 1/6.
	if sum > 2.0/3 || sum < 0.1 {
		t.Errorf("the sum is %f", sum)
	}
}

func TestUsageCountsOnePathForEachOccurrence(t *testing.T) {
	s := nfatest.Sample("+ab +aab -b")
	counts := make([]int, 3)
	for i, example := range s.Examples {
		counts[i] = 10 * example.Word.Len()
	}
	got := map[string]int{}
	for transition, count := range mdl.New(s, s.Numbered(), counts).Usage(automaton("0a0 0a1 1b2 2b2 2")) {
		got[fmt.Sprintf("%d%s%d", transition.From, transition.Symbol, transition.To)] = count
	}
	if want := map[string]int{"0a0": 30, "0a1": 50, "1b2": 50, "2b2": 0}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnyAutomatonHasALength(t *testing.T) {
	for seed := range 500 {
		r := nfatest.Rand(seed)
		s, a := nfatest.RandomSample(r, "ab", seed%20, 6), nfatest.RandomAutomaton(r, "abc", 1+seed%5)
		scores := scorer(s, 1+seed%3)
		score := scores.Score(a)
		if !(score.Bits >= score.AutomatonBits && score.AutomatonBits > 0) || math.IsInf(score.Bits, 0) {
			t.Fatalf("%v on %v: %+v", a, s.Examples, score)
		}
		if wrong := scores.Tally(a, mdl.EachWord).Wrong; wrong != len(a.Misclassified(s)) {
			t.Fatalf("%v on %v: %d wrong", a, s.Examples, wrong)
		}
	}
}

func TestAFixedCountSavesWhatTheOtherWalksHad(t *testing.T) {
	const times = 12
	s, loop := scorer(nfatest.Sample("+aaab"), times), automaton("0a0 0b1 1")
	own := s.Score(loop)
	restricted, score := s.WithFixedCount(loop, own)
	if restricted == nil || restricted.Misclassified(nfatest.Sample("+aaab -aab -aaaab -aaa")) != nil {
		t.Fatal(restricted)
	}
	// A walk loops three times with the chance (3/4)³ · 1/4.
	naming := score.AutomatonBits - own.AutomatonBits
	if saved, want := own.Bits-score.Bits+naming, -times*math.Log2(27.0/256); math.Abs(saved-want) > 0.1 {
		t.Errorf("%.2f bits are saved, want %.2f", saved, want)
	}
	varied := scorer(nfatest.Sample("+aaab +ab"), times)
	if restricted, _ := varied.WithFixedCount(loop, varied.Score(loop)); restricted != nil {
		t.Error(restricted)
	}
}
