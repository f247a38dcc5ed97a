package analysis

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
)

// Shorter names than these are close to one another by chance. A name that
// occurs only once is more likely a slip, so less is asked of it.
const (
	shortestName     = 4
	shortestLoneName = 2
)

// A spelling looks for evidence that an undefined predicate is a mistake, and not input.
type spelling struct {
	analysis          *Analysis
	nearby, unclaimed func() []*Predicate
}

func newSpelling(a *Analysis) spelling {
	return spelling{a, derivedIn(a.Contract.Family.Nearby), derivedIn(a.Contract.Family.Unclaimed)}
}

func derivedIn(statements func() []syntax.Node) func() []*Predicate {
	return sync.OnceValue(func() (predicates []*Predicate) {
		if statements == nil {
			return nil
		}
		seen := map[program.Signature]bool{}
		for _, statement := range statements() {
			program.Occurrences(statement, func(o program.Occurrence) {
				if o.Role == program.Derived && !seen[o.Signature] {
					seen[o.Signature] = true
					predicates = append(predicates, &Predicate{Signature: o.Signature, Elsewhere: o.Role, Definition: o.Node})
				}
			})
		}
		return predicates
	})
}

// meant returns the predicate that an undefined one is most likely a mistake for, or nil.
func (s spelling) meant(p *Predicate) *Predicate {
	a := s.analysis
	if a.Contract.Closed {
		return nearest(p, a.Predicates, shortestName, (*Predicate).Defined)
	}
	if slices.ContainsFunc(s.nearby(), func(other *Predicate) bool { return other.Signature == p.Signature }) {
		return nil
	}
	isLone, shortest := p.mentions == 1, shortestName
	if isLone {
		shortest = shortestLoneName
	}
	// Among input and in unrelated programs, another arity is usual, and only a near name counts.
	hasOtherName := func(other *Predicate) bool { return isLone && other.Name != p.Name }
	isKnown := func(other *Predicate) bool { return other.Defined() || other.mentions > 1 && hasOtherName(other) }
	return cmp.Or(
		nearest(p, a.Predicates, shortest, isKnown),
		nearest(p, s.unclaimed(), shortestName, (*Predicate).Defined),
		nearest(p, s.nearby(), shortestName, hasOtherName),
	)
}

// nearest returns the wanted predicate that is most like another: one of the
// same arity with a slip in its name, or of the same name. It may return nil.
func nearest(to *Predicate, predicates []*Predicate, shortest int, wanted func(*Predicate) bool) *Predicate {
	var best *Predicate
	bestCost := 0
	for _, p := range predicates {
		// A short name is no slip for an input that the program never asked for.
		unasked := p.Input != nil && p.Input.Optional && p.Roles == 0
		cost := 0
		switch {
		case !wanted(p) || (p.Name[0] == '-') != (to.Name[0] == '-'):
			continue
		case p.Name == to.Name && !unasked:
			cost = max(p.Arity-to.Arity, to.Arity-p.Arity)
		case p.Arity == to.Arity:
			cost = 2 * slips(to.Name, p.Name, shortest)
		}
		if cost > 0 && (best == nil || cost < bestCost) {
			best, bestCost = p, cost
		}
	}
	return best
}

// slips returns the edit distance of two names, or 0 if that is too large for
// a typing slip. Names that differ only in digits, primes, underscores or
// capitals at their ends differ on purpose.
func slips(a, b string, shortest int) int {
	const affixes = "0123456789'_-ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	longer := max(len(a), len(b))
	if longer < shortest || longer > 100 || longer-min(len(a), len(b)) > 2 || strings.Trim(a, affixes) == strings.Trim(b, affixes) {
		return 0
	}
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 1 || distance == 2 && (longer >= 8 || swapped(a, b)) {
		return distance
	}
	return 0
}

// swapped reports whether two neighbouring letters changed places.
func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
