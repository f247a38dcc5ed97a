package certificate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/fooling"
)

// maxCuts is at how many places in the core's words a fooling set is sought.
const maxCuts = 8192

// addDirectArgument adds an argument that needs no solver, if the core has one, and returns the words that it uses.
func (b *builder) addDirectArgument(p *proof, core nfa.Sample) (needed []nfa.Example, found bool) {
	if b.task.Errors > 0 || p.OnlyForEncoding {
		return nil, false
	}
	words := core.Numbered()
	if needed := fooling.OneState(core, words); p.States == 1 && needed != nil {
		p.OneState = b.add("one-state.txt", b.oneStateText(core.With(needed)))
		return needed, true
	}
	graph := fooling.NewGraph(core, words, maxCuts)
	set := graph.Anchored()
	if len(set) <= p.States {
		set = graph.Largest()
	}
	if len(set) <= p.States {
		return nil, false
	}
	cuts := make([]cut, p.States+1)
	for i := range cuts {
		word := words[set[i].Example]
		cuts[i] = cut{core.Word(word[:set[i].At]), core.Word(word[set[i].At:])}
	}
	text, needed, err := b.cutsText(core, cuts, 1)
	if err != nil {
		return nil, false
	}
	p.FoolingSet = b.add("fooling-set.txt", text)
	return needed, true
}

// oneStateText takes positive words, and one negative word that has only their symbols.
func (b *builder) oneStateText(words nfa.Sample) string {
	positives, negative := words.Words(true), words.Words(false)[0]
	rows := [][]string{{"The one state is final, because of", b.spelling.example(nfa.Example{Word: positives[0], Positive: true})}}
	for _, symbol := range nfa.AlphabetOf([]nfa.Example{{Word: negative}}) {
		positive := positives[slices.IndexFunc(positives, func(w nfa.Word) bool { return slices.Contains(w.Symbols(), symbol) })]
		rows = append(rows, []string{"It has a loop on " + b.spelling.word(nfa.NewWord(symbol)) + ", because of", b.spelling.example(nfa.Example{Word: positive, Positive: true})})
	}
	return table(append(rows, []string{"So it accepts the negative word", b.spelling.example(nfa.Example{Word: negative})}))
}

// A cut divides a positive word. One with no prefix is the start, and stands for all positive words.
type cut struct{ prefix, suffix nfa.Word }

func (c cut) isStart() bool { return c.prefix == nfa.Word{} }

func join(prefix, suffix nfa.Word) nfa.Word { return prefix.Append(suffix.Symbols()...) }

// cutsText lists some cuts, numbered from first, and for each pair the negative word that keeps
// the two apart. It also returns the words that it names, and fails if the core lacks any.
func (b *builder) cutsText(core nfa.Sample, cuts []cut, first int) (text string, named []nfa.Example, err error) {
	name := func(word nfa.Word, positive bool) string {
		named = append(named, nfa.Example{Word: word, Positive: positive})
		return b.spelling.example(named[len(named)-1])
	}
	places := [][]string{{"cut", "prefix", "suffix", "together"}}
	for i, c := range cuts {
		row := []string{strconv.Itoa(first + i), b.spelling.word(c.prefix), "any", "any positive word"}
		if !c.isStart() {
			row = append(row[:2], b.spelling.word(c.suffix), name(join(c.prefix, c.suffix), true))
		}
		places = append(places, row)
	}
	pairs, positives := [][]string{{"prefix of", "suffix of", "together"}}, core.Words(true)
	for i := range cuts {
		for j := range i {
			from, to := j, i
			suffix, found := crossing(core, positives, cuts[from], cuts[to])
			if !found {
				from, to = to, from
				suffix, _ = crossing(core, positives, cuts[from], cuts[to])
			}
			row := []string{strconv.Itoa(first + from), strconv.Itoa(first + to), name(join(cuts[from].prefix, suffix), false)}
			if cuts[to].isStart() {
				row = append(row, "with the suffix "+name(suffix, true))
			}
			pairs = append(pairs, row)
		}
	}
	return table(places) + "\n" + table(pairs), named, b.checkAmong(core, named)
}

// crossing returns the suffix of one cut, and whether it makes a negative word of the prefix of another.
func crossing(core nfa.Sample, positives []nfa.Word, from, to cut) (suffix nfa.Word, found bool) {
	suffixes := []nfa.Word{to.suffix}
	if to.isStart() {
		suffixes = positives
	}
	for _, suffix = range suffixes {
		if core.Has(nfa.Example{Word: join(from.prefix, suffix)}) {
			return suffix, true
		}
	}
	return suffix, false
}

func (b *builder) checkAmong(core nfa.Sample, examples []nfa.Example) error {
	for _, example := range examples {
		if !core.Has(example) {
			return fmt.Errorf("the proof needs the word %s, which is not among its words", b.spelling.example(example))
		}
	}
	return nil
}

// distinctText lists some prefixes, and for each pair the two words that keep them apart in a DFA.
func (b *builder) distinctText(core nfa.Sample, prefixes []nfa.Word) (string, error) {
	places, pairs := [][]string{{"state", "prefix"}}, [][]string{{"states", "suffix", "after the first prefix", "after the second"}}
	for i, prefix := range prefixes {
		places = append(places, []string{strconv.Itoa(i), b.spelling.word(prefix)})
		rests := restsAfter(core, prefix)
		for j, other := range prefixes[:i] {
			opposite := func(rest nfa.Example) nfa.Example {
				return nfa.Example{Word: join(other, rest.Word), Positive: !rest.Positive}
			}
			at := slices.IndexFunc(rests, func(rest nfa.Example) bool { return core.Has(opposite(rest)) })
			if at < 0 {
				return "", fmt.Errorf("no word keeps the prefixes %s and %s apart", b.spelling.word(other), b.spelling.word(prefix))
			}
			own := nfa.Example{Word: join(prefix, rests[at].Word), Positive: rests[at].Positive}
			pairs = append(pairs, []string{fmt.Sprint(j, i), b.spelling.word(rests[at].Word), b.spelling.example(opposite(rests[at])), b.spelling.example(own)})
		}
	}
	return table(places) + "\n" + table(pairs), nil
}

// restsAfter returns the examples that start with a prefix, without it.
func restsAfter(s nfa.Sample, prefix nfa.Word) (rests []nfa.Example) {
	for _, example := range s.Examples {
		if rest, found := example.Word.CutPrefix(prefix); found {
			rests = append(rests, nfa.Example{Word: rest, Positive: example.Positive})
		}
	}
	return rests
}

func table(rows [][]string) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(columns, strings.Join(row, "\t"))
	}
	_ = columns.Flush() // A Builder takes everything.
	return text.String()
}
