package export

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/regex"
	"nfa-lsp/nfa/sample"
)

// maxRegexLength limits an exported expression, which can be exponentially longer than its automaton.
const maxRegexLength = 100_000

// The limits on what a hover describes. More would be too long to read.
const (
	maxHoverRegexLength = 160
	maxHoverTransitions = 400
	maxHoverWords       = 6
)

// DFA returns the smallest deterministic automaton for the language. A
// complete one has a dead state if it needs one, and any other has none.
func DFA(ctx context.Context, a *nfa.Automaton, complete bool) (*nfa.Automaton, error) {
	budget := nfa.NewBudget(ctx, nfa.DefaultSteps)
	dfa, err := a.MinimalDFA(budget, math.MaxInt)
	if err != nil {
		return nil, tooLarge(err, "the DFA of this automaton is too large to build. Leave it as an NFA")
	}
	if !complete {
		return dfa, nil
	}
	completed, err := dfa.Completed(budget)
	return completed, tooLarge(err, fmt.Sprintf("the complete DFA is too large to build, with %d symbols for each of %d states. Leave out the dead state",
		len(dfa.Alphabet), dfa.States+1))
}

// tooLarge puts a message in the place of [nfa.ErrBudget], and returns any other error as it is.
func tooLarge(err error, message string) error {
	if errors.Is(err, nfa.ErrBudget) {
		return errors.New(message)
	}
	return err
}

// regexFor returns an anchored expression of about limit bytes at most. If a
// symbol is longer than one character, it matches symbols that are one space apart.
func regexFor(budget *nfa.Budget, a *nfa.Automaton, limit int) (string, error) {
	separator := ""
	if symbols := a.Classes.Expand(a.Alphabet); sample.ModeFor(symbols) == sample.Words {
		separator = " "
		for _, symbol := range symbols {
			if strings.Contains(symbol, separator) {
				return "", fmt.Errorf("a regular expression cannot tell the space in %q from the spaces between symbols. Rename the symbol, or choose another format", symbol)
			}
		}
	}
	e, err := regex.From(budget, a, separator, limit)
	if errors.Is(err, regex.ErrTooLong) {
		return "", fmt.Errorf("%w: over %d bytes. Choose another format", err, limit)
	}
	if err != nil {
		return "", tooLarge(err, "the automaton is too large to turn into a regular expression. Choose another format")
	}
	return e.Anchored(), nil
}

func regexLine(ctx context.Context, a *nfa.Automaton) ([]byte, error) {
	text, err := regexFor(nfa.NewBudget(ctx, nfa.DefaultSteps), a, maxRegexLength)
	if err != nil {
		return nil, err
	}
	return []byte(text + "\n"), nil
}

// Describe returns Markdown paragraphs on what an automaton accepts: a regular
// expression, unless it is too long to help, and the shortest accepted words
// that the sample does not have. It does little work, and fails only if the context ends.
func Describe(ctx context.Context, a *nfa.Automaton, s nfa.Sample, mode sample.Mode) (string, error) {
	var text string
	if len(a.Transitions) <= maxHoverTransitions {
		if expression, err := regexFor(nfa.NewBudget(ctx, nfa.QuickSteps), a, maxHoverRegexLength); err == nil {
			text = "As a regular expression: " + Code(expression) + "\n\n"
		}
	}
	words, err := NewWords(ctx, a, s, func(w nfa.Word) string { return Code(mode.Abridge(w)) })
	return text + words, err
}

// NewWords returns a sentence with the shortest accepted words that the sample
// does not have. It does little work, and fails only if the context ends.
func NewWords(ctx context.Context, a *nfa.Automaton, s nfa.Sample, spell func(nfa.Word) string) (string, error) {
	words, err := newWords(nfa.NewBudget(ctx, nfa.QuickSteps), a, s, maxHoverWords+1)
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case len(words) == 0 && err != nil:
		return "The automaton is too large to list the words that it accepts beyond the sample.", nil
	case len(words) == 0 && len(a.Classes) > 0:
		return "It accepts the sample's words with any members of their classes, and no other word.", nil
	case len(words) == 0:
		return "It accepts no word beyond the sample.", nil
	}
	var shown []string
	for _, word := range words[:min(len(words), maxHoverWords)] {
		shown = append(shown, spell(a.Classes.Instance(word)))
	}
	if len(words) > maxHoverWords || err != nil {
		shown = append(shown, "…")
	}
	if len(a.Classes) > 0 {
		return "The shortest accepted words of a form that is not in the sample: " + strings.Join(shown, ", "), nil
	}
	return "The shortest accepted words that are not in the sample: " + strings.Join(shown, ", "), nil
}

// newWords returns up to limit of the first accepted words that are not in the
// sample. If the budget ends, it returns those found so far, and the error.
func newWords(budget *nfa.Budget, a *nfa.Automaton, s nfa.Sample, limit int) ([]nfa.Word, error) {
	var words []nfa.Word
	known := s.Examples
	for word, err := range a.AcceptedWords(budget) {
		if err != nil {
			return words, err
		}
		for len(known) > 0 && known[0].Word != word && nfa.Compare(known[0].Word, word) < 0 {
			known = known[1:]
		}
		if len(known) == 0 || known[0].Word != word {
			words = append(words, word)
		}
		if len(words) == limit {
			break
		}
	}
	return words, nil
}
