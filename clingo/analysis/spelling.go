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

// Names shorter than these are close to one another by chance. A name that
// occurs only once is more likely a typo, so it may be shorter.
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

// derivedIn returns a function that lists the predicates that some statements derive, when it is first called.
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
// same arity with a typo in its name, or of the same name. It may return nil.
func nearest(to *Predicate, predicates []*Predicate, shortest int, wanted func(*Predicate) bool) *Predicate {
	const costOfTypo = 2 // A missing or extra argument costs 1.
	var best *Predicate
	bestCost := 0
	for _, p := range predicates {
		// An optional input that the program never mentions is not meant by its name with another arity.
		unasked := p.Input != nil && p.Input.Optional && p.Roles == 0
		sameSign := strings.HasPrefix(p.Name, "-") == strings.HasPrefix(to.Name, "-")
		cost := 0
		switch {
		case !wanted(p) || !sameSign:
			continue
		case p.Name == to.Name && !unasked:
			cost = max(p.Arity-to.Arity, to.Arity-p.Arity)
		case p.Arity == to.Arity:
			cost = costOfTypo * typoDistance(to.Name, p.Name, shortest)
		}
		if cost > 0 && (best == nil || cost < bestCost) {
			best, bestCost = p, cost
		}
	}
	return best
}

// typoDistance returns the edit distance of two names, or 0 if that is too large for
// a typo. Names that differ only in digits, primes, underscores or
// capitals at their ends differ on purpose.
func typoDistance(a, b string, shortest int) int {
	const (
		affixes      = "0123456789'_-ABCDEFGHIJKLMNOPQRSTUVWXYZ"
		maxDistance  = 2
		longName     = 8   // From this length on, a name may have two typos.
		tooLongToTry = 100 // The distance takes quadratic time.
	)
	shorter, longer := min(len(a), len(b)), max(len(a), len(b))
	switch {
	case longer < shortest, longer > tooLongToTry, longer-shorter > maxDistance:
		return 0
	case strings.Trim(a, affixes) == strings.Trim(b, affixes):
		return 0
	}
	allowed := 1
	if longer >= longName || swapped(a, b) {
		allowed = maxDistance
	}
	if distance := levenshtein.ComputeDistance(a, b); distance <= allowed {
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
