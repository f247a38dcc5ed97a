// Package constraint holds what users know of a language beyond single words:
// patterns that it never or always accepts, and that it is prefix-closed.
package constraint

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/regex"
)

// A Kind is the name of a constraint's directive and flag.
type Kind string

// The kinds.
const (
	Never        Kind = "never"         // no word that matches the pattern is accepted
	Always       Kind = "always"        // each word that matches the pattern is accepted
	PrefixClosed Kind = "prefix-closed" // each prefix of an accepted word is accepted
)

// A Constraint holds for words of any length.
type Constraint struct {
	Kind Kind
	// Pattern is nil for PrefixClosed.
	Pattern *regex.Pattern
	// Directive is the constraint's position among the directives of its file, from 1. It is 0 for a flag.
	Directive int
}

// String returns the constraint as a directive or a flag.
func (c Constraint) String() string {
	text := "@" + string(c.Kind)
	if c.Directive == 0 {
		text = "--" + string(c.Kind)
	}
	if c.Pattern != nil {
		text += " " + c.Pattern.String()
	}
	return text
}

// A Set holds constraints that are compiled for an alphabet. It is immutable. The nil Set has no constraints.
type Set struct {
	constraints []Constraint
	alphabet    []string
	classes     nfa.Classes
	languages   []*nfa.Automaton // by constraint; nil for PrefixClosed
}

// Compile returns the set of the constraints over a sample's symbols, or nil if
// there are none. An automaton cannot tell the members of a class apart. So if a
// pattern matches a word, it also holds for that word with other members of the same classes.
func Compile(constraints []Constraint, symbols []string, classes nfa.Classes) (*Set, error) {
	if len(constraints) == 0 {
		return nil, nil
	}
	s := &Set{constraints: constraints, alphabet: slices.Clone(symbols), classes: classes, languages: make([]*nfa.Automaton, len(constraints))}
	for _, c := range constraints {
		if c.Kind == Always {
			s.alphabet = append(s.alphabet, classes.Word(nfa.NewWord(c.Pattern.Symbols()...)).Symbols()...)
		}
	}
	slices.Sort(s.alphabet)
	s.alphabet = slices.Compact(s.alphabet)
	for i, c := range constraints {
		if c.Pattern == nil {
			continue
		}
		language, err := c.Pattern.Compile(nfa.NewBudget(context.Background(), nfa.QuickSteps), classes.Expand(s.alphabet))
		if err != nil {
			return nil, fmt.Errorf("%s is too large over %d symbols. Use fewer or smaller repetitions", c, len(s.alphabet))
		}
		s.languages[i] = classes.Collapse(language)
	}
	return s, nil
}

// Alphabet returns the sample's symbols, and those that must be accepted though no word has them.
func (s *Set) Alphabet() []string { return s.alphabet }

// All returns the constraints.
func (s *Set) All() []Constraint {
	if s == nil {
		return nil
	}
	return s.constraints
}

// Without returns the set without one of its constraints, over the same alphabet.
func (s *Set) Without(c Constraint) *Set {
	if len(s.constraints) == 1 {
		return nil
	}
	i := slices.Index(s.constraints, c)
	return &Set{slices.Concat(s.constraints[:i], s.constraints[i+1:]), s.alphabet, s.classes, slices.Concat(s.languages[:i], s.languages[i+1:])}
}

// String is the same for sets with the same constraints and classes.
func (s *Set) String() string {
	texts := []string{}
	for _, c := range s.All() {
		c.Directive = 0
		texts = append(texts, c.String())
	}
	if s != nil {
		texts = slices.AppendSeq(texts, maps.Values(s.classes))
	}
	slices.Sort(texts)
	return fmt.Sprintf("%q", slices.Compact(texts))
}

// Languages returns an automaton for each pattern of a kind.
func (s *Set) Languages(kind Kind) (languages []*nfa.Automaton) {
	for i, c := range s.All() {
		if c.Kind == kind {
			languages = append(languages, s.languages[i])
		}
	}
	return languages
}

// IsPrefixClosed reports whether the set has that constraint.
func (s *Set) IsPrefixClosed() bool { return len(s.Languages(PrefixClosed)) > 0 }

// A Violation shows that an automaton breaks a constraint. The automaton accepts
// Word under Never, rejects it under Always, and accepts it but not Prefix under PrefixClosed.
type Violation struct {
	Kind         Kind
	Word, Prefix nfa.Word
}

// Check returns a shortest violation of each constraint that an automaton breaks.
func (s *Set) Check(ctx context.Context, a *nfa.Automaton) (violations []Violation, err error) {
	for i, c := range s.All() {
		budget, v, found := nfa.NewBudget(ctx, nfa.DefaultSteps), Violation{Kind: c.Kind}, false
		switch c.Kind {
		case Never:
			v.Word, found, err = nfa.ShortestInBoth(budget, s.languages[i], a)
		case Always:
			v.Word, found, err = nfa.ShortestOnlyIn(budget, s.languages[i], a)
		case PrefixClosed:
			v.Prefix, found, err = nfa.ShortestOnlyIn(budget, withPrefixes(a), a)
			v.Word = shortestExtension(a, v.Prefix)
		}
		if err != nil {
			return nil, fmt.Errorf("%s could not be checked: %w", c, err)
		}
		if found {
			violations = append(violations, v)
		}
	}
	return violations, nil
}
