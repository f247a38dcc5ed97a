package search

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
	"nfa-lsp/nfa/merge"
)

// workPerRound is how much the heuristics do before their progress is reported.
const workPerRound = 20e6

// To start the heuristics anew costs this much work, and so much more for each symbol of the words.
const (
	workPerRestart       = 10e3
	workPerRestartSymbol = 5
)

// maxPrefixSymbols bounds the prefixes that @prefix-closed adds as words at the start.
const maxPrefixSymbols = 300_000

// workingWords are a task's words together with those that its constraints
// imply, as far as they have come up. Only note may be called while heuristics run.
type workingWords struct {
	task     Task
	all      *nfa.Sample
	numbers  [][]int32
	mu       sync.Mutex
	upcoming []nfa.Example
}

func newWorkingWords(task Task) *workingWords { return &workingWords{task: task} }

// sample returns all the words. Of a labelled word and an implied one that contradict each other, it has the implied one.
func (w *workingWords) sample() nfa.Sample {
	if w.all == nil {
		w.all = &w.task.Sample
		w.note(w.task.Constraints.Prefixes(w.task.Sample, maxPrefixSymbols))
		w.takeUp()
	}
	return *w.all
}

// numbered returns the [nfa.Sample.Numbered] words of sample.
func (w *workingWords) numbered() [][]int32 {
	if words := w.sample(); w.numbers == nil {
		w.numbers = words.Numbered()
	}
	return w.numbers
}

// binding returns the words that count for an automaton's errors. Where errors
// are allowed, no implied word is among them: one that follows from a pattern
// cannot be excused, and one that follows from a label may be false.
func (w *workingWords) binding() nfa.Sample {
	if w.task.Errors > 0 {
		return w.task.Sample
	}
	return w.sample()
}

// forSolver returns a sample of those examples that are binding.
func (w *workingWords) forSolver(examples []nfa.Example) nfa.Sample {
	binding := w.binding()
	return binding.With(within(binding, examples))
}

// within returns those of the examples that a sample has.
func within(s nfa.Sample, examples []nfa.Example) []nfa.Example {
	return slices.DeleteFunc(slices.Clone(examples), func(e nfa.Example) bool { return !s.Has(e) })
}

// note keeps implied words for the next takeUp.
func (w *workingWords) note(implied []nfa.Example) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, example := range implied {
		if !w.all.Has(example) {
			w.upcoming = append(w.upcoming, example)
		}
	}
}

func (w *workingWords) hasUpcoming() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.upcoming) > 0
}

// takeUp adds the noted words, and reports whether there were any.
func (w *workingWords) takeUp() bool {
	if !w.hasUpcoming() {
		return false
	}
	contradicted := slices.Clone(w.upcoming)
	for i := range contradicted {
		contradicted[i].Positive = !contradicted[i].Positive
	}
	edited := w.all.Edited(w.upcoming, contradicted)
	edited.Alphabet = w.task.Sample.Alphabet
	w.all, w.numbers, w.upcoming = &edited, nil, nil
	return true
}

// tryCandidate prunes an automaton, and keeps it if it then fits and is the best
// so far. If it breaks a constraint, the words that show this are noted, and
// the violations are returned. It may be called while heuristics run.
func (p *nfaProver) tryCandidate(ctx context.Context, whole *nfa.Automaton) ([]constraint.Violation, error) {
	task := p.job.task
	needed := p.words.sample().Words(true)
	if p.likeliest != nil {
		p.likeliest.addCheck()
	}
	for {
		pruned := whole.Prune(ctx, needed)
		a := task.Constraints.Closed(nfa.New(pruned.States, task.Sample.Alphabet, pruned.Final, pruned.Transitions))
		violations, err := task.Constraints.Check(ctx, a)
		if err != nil {
			return nil, err
		}
		// Pruning may have taken what only @always needs.
		count := len(needed)
		for _, v := range violations {
			if v.Kind == constraint.Always && task.Constraints.Closed(whole).Accepts(v.Word) && !slices.Contains(needed, v.Word) {
				needed = append(needed, v.Word)
				whole = task.Constraints.Closed(whole)
			}
		}
		if len(needed) > count {
			continue
		}
		if wrong := a.Misclassified(task.Sample); len(wrong) <= task.Errors && len(violations) == 0 {
			p.storeIfBetter(solution{automaton: a, wrong: wrong})
		} else {
			p.words.note(task.Constraints.Counterexamples(pruned, violations, task.Sample))
		}
		return violations, nil
	}
}

// storeIfBetter keeps a fitting solution if it is the smallest so far, or the likeliest.
func (p *nfaProver) storeIfBetter(s solution) {
	if p.likeliest != nil {
		p.likeliest.storeIfBetter(s)
	}
	p.bounds.storeIfBetter(s)
}

// startHeuristics returns the heuristics, which start anew whenever there are more words.
func (p *nfaProver) startHeuristics(ctx context.Context) *heuristics {
	p.words.sample()
	if hasMore := p.words.takeUp(); p.heuristics != nil && !hasMore {
		return p.heuristics
	}
	p.heuristics = newHeuristics(heuristicsInput{
		sample: p.words.sample(), words: p.words.numbered(), errors: p.job.task.Errors, gap: p.gap,
		best:  p.bounds.firstBest,
		given: func() []nfa.Example { return within(p.words.sample(), p.given) },
		found: func(ctx context.Context, a *nfa.Automaton) {
			violations, _ := p.tryCandidate(ctx, a) // A candidate that cannot be checked is passed over.
			if len(violations) > 0 && p.likeliest != nil {
				p.tryEnforced(ctx, a)
			}
		},
		newRefiner: p.newRefiner, likeliest: p.likeliest,
	})
	if p.earlier != nil && p.best().automaton == nil && ctx.Err() == nil {
		// Mending the automaton from before an edit changes the picture least.
		p.heuristics.mend(p.earlier)
	}
	return p.heuristics
}

func (p *nfaProver) newRefiner(seed int) *merge.Refiner {
	task := p.job.task
	words, numbered := p.words.sample(), p.words.numbered()
	options := merge.RefineOptions{Errors: task.Errors, PrefixClosed: task.Constraints.IsPrefixClosed(), Seed: seed}
	if p.likeliest != nil {
		options.MaxStates = task.Sizes.Max
	}
	if options.PrefixClosed {
		// The prefixes were never drawn, so they are no evidence.
		isImplied := func(e nfa.Example) bool { return e.Positive && !task.Sample.Has(e) }
		words.Examples = slices.DeleteFunc(slices.Clone(words.Examples), isImplied)
		numbered = words.Numbered()
	}
	return merge.NewRefiner(words, numbered, task.counts(words), options)
}

// improve runs the heuristics until the work is spent or wanted returns false.
// Unless the sample is huge, there is some automaton afterwards, even if ctx has ended.
func (p *nfaProver) improve(ctx context.Context, work, jobs int, wanted func() bool) {
	size := len(p.words.sample().Examples)
	jobs = min(jobs, runtime.GOMAXPROCS(0)) // The other jobs are on a cluster.
	for goOn := true; goOn; {
		round := min(work, workPerRound)
		work -= p.startHeuristics(ctx).run(ctx, round, jobs, func() bool { return wanted() && !p.words.hasUpcoming() })
		if p.words.hasUpcoming() {
			work -= workPerRestart + workPerRestartSymbol*p.words.sample().Length()
		}
		goOn = work > 0 && wanted() && ctx.Err() == nil
		if goOn && !p.words.hasUpcoming() {
			p.reportProgress(ctx)
		}
	}
	if len(p.words.sample().Examples) > size && ctx.Err() == nil {
		p.raiseLowerBound()
	}
	if p.best().automaton == nil {
		p.tryLastResort(ctx)
	}
}

// tryLastResort tries an automaton that takes no search to find, and is as large as the sample.
func (p *nfaProver) tryLastResort(ctx context.Context) {
	task := p.job.task
	var a *nfa.Automaton
	switch {
	case task.Constraints != nil:
		a = task.Constraints.Least(task.Sample)
	case ctx.Err() != nil:
		a = merge.DFA(ctx, task.Sample)
	}
	if a == nil {
		return
	}
	_, err := p.tryCandidate(ctx, a)
	if err == nil || ctx.Err() == nil {
		return // If it cannot be checked, there is no automaton yet.
	}
	// Pruning has no budget, so a stopped search goes without it. The check has one.
	violations, err := task.Constraints.Check(context.WithoutCancel(ctx), a)
	wrong := a.Misclassified(task.Sample)
	if err == nil && len(violations) == 0 && len(wrong) <= task.Errors {
		p.storeIfBetter(solution{automaton: a, wrong: wrong})
	}
}
