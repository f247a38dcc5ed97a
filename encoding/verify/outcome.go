package verify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/probe"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/source"
)

// cacheSize is how many answers a Cache holds: those of a few thorough passes.
const cacheSize = 8192

// A Cache keeps the solver's answers, so that a later pass asks only what is
// new. It is bounded, and safe for concurrent use.
type Cache struct {
	outcomes *lru.Cache[[sha256.Size]byte, outcome]
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	outcomes, _ := lru.New[[sha256.Size]byte, outcome](cacheSize) // It fails only for a size that is not positive.
	return &Cache{outcomes}
}

// getOrSolve returns the outcome that is kept for a question, or else solves and keeps it.
func (c *Cache) getOrSolve(question string, solve func() (outcome, error)) (outcome, error) {
	key := sha256.Sum256([]byte(question))
	if known, found := c.outcomes.Get(key); found {
		return known, nil
	}
	o, err := solve()
	if err == nil {
		c.outcomes.Add(key, o)
	}
	return o, err
}

// An outcome is what an encoding makes of a case at one size.
type outcome struct {
	automaton *nfa.Automaton
	wrong     []nfa.Example
	// malformed says why the answer set is no automaton at all.
	malformed string
	cutShort  bool
}

func (o outcome) answered() bool { return o.automaton != nil || o.malformed != "" }
func (o outcome) unsound() bool  { return o.wrong != nil || o.malformed != "" }

// smallest returns the default encoding's automaton for a case.
func (v *verifier) smallest(ctx context.Context, c Case) (*nfa.Automaton, error) {
	o, err := v.Cache.getOrSolve(c.key(), func() (outcome, error) {
		task := search.Task{Sample: c.Sample, Errors: c.Errors, Encoding: v.reference}
		result := search.Learn(ctx, task, search.Options{Solver: v.Solver, TimeLimit: v.TimeLimit, Jobs: 1})
		v.calls.Add(int64(result.Stats.Calls))
		if result.Status != search.Minimal {
			return outcome{}, cmp.Or(result.Err, errors.New(result.Message))
		}
		return outcome{automaton: result.Automaton}, nil
	})
	return o.automaton, err
}

// worstOutcome returns a wrong answer of the encoding for a case at one size if it has one, and otherwise any answer.
func (v *verifier) worstOutcome(ctx context.Context, c Case, size int) (outcome, error) {
	return v.Cache.getOrSolve(fmt.Sprintf("worst %x %d %s", v.rulesHash, size, c.key()), func() (outcome, error) {
		v.calls.Add(1)
		found, err := probe.FindWrongAnswer(ctx, v.Solver, v.encoding, encoding.Query{Instance: v.instance(c, size)})
		o, err := outcomeOf(found.Answer, v.instance(c, size), err)
		if err == nil && found.CutShort && !o.answered() {
			o, err = v.firstOutcome(ctx, c, size)
		}
		o.cutShort = found.CutShort
		return o, err
	})
}

// firstOutcome returns the encoding's first answer, which is far cheaper than its worst.
func (v *verifier) firstOutcome(ctx context.Context, c Case, size int) (outcome, error) {
	return v.Cache.getOrSolve(fmt.Sprintf("any %x %d %s", v.rulesHash, size, c.key()), func() (outcome, error) {
		v.calls.Add(1)
		answer, err := v.encoding.Solve(ctx, v.Solver, encoding.Query{Instance: v.instance(c, size)})
		return outcomeOf(answer, v.instance(c, size), err)
	})
}

func outcomeOf(answer encoding.Answer, instance encoding.Instance, err error) (outcome, error) {
	if i := slices.IndexFunc(answer.Problems, func(p source.Problem) bool { return p.Code == "answer" }); i >= 0 {
		return outcome{malformed: answer.Problems[i].Message}, nil
	}
	if errors.Is(err, encoding.ErrFaulty) {
		err = faultyError{answer.Problems}
	}
	return outcome{automaton: answer.Automaton, wrong: probe.Misclassified(answer.Automaton, instance)}, err
}

func (v *verifier) instance(c Case, size int) encoding.Instance {
	return encoding.Instance{Sample: c.Sample, States: size, Errors: c.Errors, Constants: v.Constants}
}

// A faultyError is [encoding.ErrFaulty] with clingo's reasons.
type faultyError struct{ problems []source.Problem }

func (faultyError) Error() string { return encoding.ErrFaulty.Error() }
func (faultyError) Unwrap() error { return encoding.ErrFaulty }
