package verify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gonum.org/v1/gonum/stat/combin"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa"
)

const (
	// maxListed is how many of an encoding's automata are listed for one sample and size.
	maxListed = 1100
	// maxCanonicalStates is the largest size at which all numberings of each automaton are tried.
	maxCanonicalStates = 5
	// maxConfirmed is how many automata are put to the other encoding when its list is not whole.
	maxConfirmed = 3
	// spareSizeUpTo is the largest size that is tried above the minimum.
	spareSizeUpTo = 3
)

// A listing is automata that an encoding allows, by their canonical form.
type listing struct {
	encoding *encoding.Encoding
	automata map[string]*nfa.Automaton
	isWhole  bool
}

// compare looks for an automaton that only one of the two encodings allows, up to the numbers of its states.
func (v *verifier) compare(ctx context.Context, c Case, minimum int, tally *Tally) (*Finding, error) {
	for size := 1; size <= max(minimum, min(minimum+1, spareSizeUpTo)); size++ {
		ours, err := v.list(ctx, v.encoding, v.instance(c, size))
		if err != nil {
			return nil, err
		}
		theirs, err := v.list(ctx, v.Against, v.instance(c, size))
		if err != nil {
			return nil, err
		}
		tally.Sizes++
		if len(ours.automata)+len(theirs.automata) > 0 {
			tally.Answered++
		}
		if !ours.isWhole || !theirs.isWhole {
			tally.CutShort++
		}
		for _, pair := range [][2]listing{{ours, theirs}, {theirs, ours}} {
			a, err := v.onlyIn(ctx, pair[0], pair[1], v.instance(c, size))
			if a != nil || err != nil {
				return &Finding{Kind: Different, Case: c, States: size, Automaton: a, AllowedBy: pair[0].encoding.Name, RefusedBy: pair[1].encoding.Name}, err
			}
		}
	}
	return nil, nil
}

// list returns an encoding's automata for an instance. If it optimises, only the optimal ones count.
func (v *verifier) list(ctx context.Context, e *encoding.Encoding, instance encoding.Instance) (listing, error) {
	query := encoding.Query{Instance: instance, AllModels: true, Args: []string{"--project", "--models=" + strconv.Itoa(maxListed)}}
	if e.Optimizes() {
		query.Args = append(query.Args, "--opt-mode=optN")
	}
	v.calls.Add(1)
	answer, err := e.Solve(ctx, v.Solver, query)
	if errors.Is(err, encoding.ErrFaulty) {
		err = faultyError{answer.Problems}
	}
	l := listing{e, map[string]*nfa.Automaton{}, len(answer.Models) < maxListed && instance.States <= maxCanonicalStates}
	for _, model := range answer.Models {
		// An answer set that is no automaton is a fault of its own, which the usual pass reports.
		if a, fault := encoding.Decode(model, instance); fault == nil && slices.Equal(model.Cost, answer.Cost()) {
			l.automata[canonical(a)] = a
		}
	}
	l.isWhole = l.isWhole || len(answer.Models) == 0
	return l, err
}

// onlyIn returns an automaton of one listing that the other's encoding does not allow, or nil.
func (v *verifier) onlyIn(ctx context.Context, ours, theirs listing, instance encoding.Instance) (*nfa.Automaton, error) {
	var unlisted []*nfa.Automaton
	for _, form := range slices.Sorted(maps.Keys(ours.automata)) {
		if theirs.automata[form] == nil {
			unlisted = append(unlisted, ours.automata[form])
		}
	}
	if len(unlisted) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(unlisted, func(a, b *nfa.Automaton) int { return len(a.Transitions) - len(b.Transitions) })
	if theirs.isWhole {
		return unlisted[0], nil
	}
	// The sparsest and the densest automata are the likeliest to be ruled out.
	for i := range min(len(unlisted), maxConfirmed) {
		a := unlisted[i*(len(unlisted)-1)/(maxConfirmed-1)]
		v.calls.Add(1)
		answer, err := theirs.encoding.Solve(ctx, v.Solver, encoding.Query{Instance: instance, Only: a, Renumber: true})
		if err != nil || answer.Verdict == clingo.Unsatisfiable {
			return a, err
		}
	}
	return nil, nil
}

// canonical returns a text that is the same for all numberings of a small automaton's states other than 0.
func canonical(a *nfa.Automaton) string {
	if a.States > maxCanonicalStates {
		return fmt.Sprint(a.Final, a.Transitions)
	}
	// A form has a set of states, as bits, for the final ones and for each symbol and state.
	form := make([]byte, 1+len(a.Alphabet)*a.States)
	var least []byte
	for _, number := range numberings()[a.States] {
		clear(form)
		for _, state := range a.Final {
			form[0] |= 1 << number[state]
		}
		for _, t := range a.Transitions {
			symbol, _ := slices.BinarySearch(a.Alphabet, t.Symbol)
			form[1+symbol*a.States+number[t.From]] |= 1 << number[t.To]
		}
		if least == nil || bytes.Compare(form, least) < 0 {
			least = append(least[:0], form...)
		}
	}
	// An encoding may use symbols that the sample lacks. No symbol has a NUL.
	return strings.Join(a.Alphabet, "\x00") + "\x00\x00" + string(least)
}

// numberings returns, for each small size, the permutations of the states that keep 0 in its place.
var numberings = sync.OnceValue(func() (bySize [maxCanonicalStates + 1][][]int) {
	for size := 1; size <= maxCanonicalStates; size++ {
		bySize[size] = slices.DeleteFunc(combin.Permutations(size, size), func(number []int) bool { return number[0] != 0 })
	}
	return bySize
})
