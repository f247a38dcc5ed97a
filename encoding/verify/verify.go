// Package verify tests an encoding against the default one on many small
// samples, and shrinks each sample on which it goes wrong.
package verify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/conc/pool"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/blame"
	"nfa-lsp/encoding/probe"
)

// Options say how to verify.
type Options struct {
	Solver *clingo.Solver
	// TimeLimit is for the work on each sample, and on each finding. Zero is the default limit.
	TimeLimit time.Duration
	// Thorough tries more and larger seeded samples.
	Thorough bool
	// Files are tried after the seeded samples, for the kinds of fault that those did not show.
	Files     []Case
	Constants map[string]string
	// Against, if set, makes the pass look only for automata that one of the two encodings allows and the other does not.
	Against *encoding.Encoding
	// Cache, if set, lets the pass reuse what earlier passes found.
	Cache *Cache
	// Progress, if set, is told how many samples are done, one call at a time.
	Progress func(done, total int)
}

// Run verifies an encoding. A limit, a crash or a cancel
// gives a report that is neither clean nor has a finding for it.
func Run(ctx context.Context, e *encoding.Encoding, options Options) *Report {
	report := &Report{Encoding: e, Against: options.Against}
	encodings := []*encoding.Encoding{e}
	if options.Against != nil {
		encodings = append(encodings, options.Against)
	}
	for _, each := range encodings {
		if !each.HasRules() {
			report.Err = fmt.Errorf("%s: %w", each.Name, probe.ErrNoProgram)
			return report
		}
		report.Obstacles = each.Obstacles(options.Solver.Config().AllowScripts)
		if len(report.Obstacles) > 0 {
			report.Err = encoding.ErrFaulty
			return report
		}
	}
	v := newVerifier(e, options)
	cases := seededCases(encodings, v.Thorough)
	v.total = len(cases) + len(v.Files)
	v.pass(ctx, report, cases)
	if report.Err == nil {
		v.pass(ctx, report, v.Files)
	}
	slices.SortFunc(report.Findings, func(a, b Finding) int { return slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind) })
	if faulty, ok := errors.AsType[faultyError](report.Err); ok {
		report.Obstacles = faulty.problems
	}
	report.Calls = int(v.calls.Load())
	return report
}

type verifier struct {
	Options
	encoding, reference *encoding.Encoding
	// rulesHash is the same for encodings that differ only in comments and blank lines.
	rulesHash [sha256.Size]byte
	calls     atomic.Int64

	mu          sync.Mutex
	done, total int
}

func newVerifier(e *encoding.Encoding, options Options) *verifier {
	if options.Cache == nil {
		options.Cache = NewCache()
	}
	v := &verifier{Options: options, encoding: e, reference: encoding.BuiltIn(encoding.Default)}
	v.rulesHash = sha256.Sum256(fmt.Appendf(nil, "%q %q %s", options.Solver.Config().Command, e.Arguments(v.instance(Case{}, 0)), e.Program.Splice(nil).Text))
	return v
}

// remainingKinds returns the kinds of fault that the encoding could have and is not yet known to.
func (v *verifier) remainingKinds(found []Finding) []Kind {
	return slices.DeleteFunc(slices.Clone(Kinds), func(kind Kind) bool {
		return !v.looksFor(kind) || slices.ContainsFunc(found, func(f Finding) bool { return f.Kind == kind })
	})
}

func (v *verifier) looksFor(kind Kind) bool {
	switch {
	case v.Against != nil:
		return kind == Different
	case kind == Incomplete:
		return !v.encoding.Restricted
	case kind == NotLazy:
		return v.encoding.Lazy && !v.encoding.Properties.MonotoneInWords
	}
	return kind == Unsound
}

// pass tries cases side by side, and takes each kind of fault from the first
// case that shows it, so that the report does not depend on timing.
func (v *verifier) pass(ctx context.Context, report *Report, cases []Case) {
	results := make([]caseResult, len(cases))
	group := pool.New().WithMaxGoroutines(v.Solver.Config().Jobs).WithContext(ctx).WithCancelOnError().WithFirstError()
	for i, c := range cases {
		group.Go(func(running context.Context) error {
			if running.Err() != nil {
				return context.Cause(running)
			}
			ctx, cancel := clingo.WithTimeLimit(running, v.TimeLimit)
			defer cancel()
			v.mu.Lock()
			kinds := v.remainingKinds(slices.Concat(report.Findings, findingsOf(results[:i])))
			v.mu.Unlock()
			result := v.examine(ctx, c, kinds)
			v.record(&results[i], result)
			// What stops a small sample would stop them all, but a file may just be hard.
			if c.Path != "" && (errors.Is(result.err, clingo.ErrTimeLimit) || errors.Is(result.err, clingo.ErrMemoryLimit)) {
				return nil
			}
			return result.err
		})
	}
	err := group.Wait()
	for i, result := range results {
		report.merge(result.tally)
		if result.err != nil && cases[i].Path != "" {
			report.Err = cmp.Or(report.Err, fmt.Errorf("%s: %w", cases[i].Path, result.err))
		}
	}
	report.Err = cmp.Or(err, report.Err)
	for _, finding := range findingsOf(results) {
		if slices.Contains(v.remainingKinds(report.Findings), finding.Kind) {
			report.Findings = append(report.Findings, v.explain(ctx, finding))
		}
	}
}

func findingsOf(results []caseResult) []Finding {
	var findings []Finding
	for _, result := range results {
		findings = append(findings, result.findings...)
	}
	return findings
}

func (v *verifier) record(slot *caseResult, result caseResult) {
	v.mu.Lock()
	defer v.mu.Unlock()
	*slot = result
	v.done++
	if v.Progress != nil {
		v.Progress(v.done, v.total)
	}
}

// explain shrinks a finding's sample and, where an automaton is missing, finds the rules to blame.
func (v *verifier) explain(parent context.Context, finding Finding) Finding {
	ctx, cancel := clingo.WithTimeLimit(parent, v.TimeLimit)
	defer cancel()
	err := shrink(finding.Case, func(c Case) (bool, error) {
		smaller, err := v.check(ctx, finding.Kind, c, &Tally{})
		if smaller != nil && err == nil {
			finding = *smaller
		}
		return smaller != nil, err
	})
	finding.Shrunk = err == nil
	if finding.Kind != Incomplete {
		return finding
	}
	ctx, cancel = clingo.WithTimeLimit(parent, v.TimeLimit)
	defer cancel()
	finding.Blame = new(blame.Find(ctx, v.Solver, blame.Blame{Encoding: v.encoding, Instance: v.instance(finding.Case, finding.States), Fitting: finding.Automaton}, nil))
	for size := finding.States + 1; size <= finding.States+spareStates && finding.Needs == 0; size++ {
		o, err := v.worstOutcome(ctx, finding.Case, size)
		if err != nil {
			break
		}
		if o.answered() {
			finding.Needs = size
		}
	}
	return finding
}
