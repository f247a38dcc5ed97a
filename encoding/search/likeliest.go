package search

import (
	"context"
	"math"
	"sync"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/mdl"
	"nfa-lsp/nfa/merge"
)

// The search for the likeliest automaton ends when it has not improved for as
// much work as it took to get there, and for at least its patience.
const (
	patiencePerSymbol = 15_000
	minPatience       = 1e6
	maxPatience       = 400e6
	// Where only the labels carry evidence, a smaller automaton is as a rule a
	// likelier one, and takes long to find. The patience is then this many times greater.
	labelsPatience = 4
	// minGain is the least improvement, in bits, that renews the patience.
	minGain = 1
)

const checkWorkPerSymbol = 25

// maxSolvedGap is the widest gap at which the solver joins the search for the likeliest automaton.
const maxSolvedGap = 2

// maxExtremesSymbols is the size of the largest sample for [nfaProver.tryExtremes].
const maxExtremesSymbols = 2000

// likeliest holds the fitting automaton with the shortest description so far. It is safe for concurrent use.
type likeliest struct {
	job     job
	symbols int // in all words

	mu       sync.Mutex
	solution solution
	score    mdl.Score
	// result is the solution, or its restriction to a fixed count if that is what the score is for.
	result solution
	// work is all that the heuristics have done, and workAtGain what they had at the last gain.
	work, workAtGain int
}

func newLikeliest(j job) *likeliest {
	return &likeliest{job: j, symbols: j.task.Sample.Length()}
}

// storeIfBetter keeps a fitting solution of an allowed size if its description is the shortest.
func (l *likeliest) storeIfBetter(s solution) {
	if s.automaton.States > l.job.allowed.high {
		return
	}
	result, score := l.withFixedCount(s, l.job.scorer().Score(s.automaton))
	l.mu.Lock()
	gain := l.score.Bits - score.Bits
	isFirst := l.solution.automaton == nil
	isBetter := isFirst || gain > mdl.Tolerance
	if isBetter {
		l.solution, l.result, l.score = s, result, score
	}
	if isFirst || gain >= minGain {
		l.workAtGain = l.work
	}
	l.mu.Unlock()
	if isBetter {
		l.job.progress.changed()
	}
}

// withFixedCount returns a solution's restriction to a fixed count of some symbol, if that is likelier and fits too.
func (l *likeliest) withFixedCount(s solution, score mdl.Score) (solution, mdl.Score) {
	a, restrictedScore := l.job.scorer().WithFixedCount(s.automaton, score)
	if a == nil || a.States > l.job.allowed.high {
		return s, score
	}
	wrong, fits := l.job.task.judge(context.Background(), a) // The check has a budget of its own.
	if !fits {
		return s, score
	}
	return solution{automaton: a, wrong: wrong}, restrictedScore
}

// best returns the solution that the search goes on from.
func (l *likeliest) best() solution {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.solution
}

// outcome returns the solution to show, and its score.
func (l *likeliest) outcome() (solution, mdl.Score) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.result, l.score
}

// byWalks reports whether the best automaton explains the positive words as walks.
func (l *likeliest) byWalks() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.solution.automaton != nil && l.score.ByWalks()
}

func (l *likeliest) addWork(work int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.work += work
}

// addCheck counts the work of checking and scoring one candidate.
func (l *likeliest) addCheck() { l.addWork(checkWorkPerSymbol * l.symbols) }

// hasPatience reports whether the search goes on, given whether a smaller automaton may exist.
func (l *likeliest) hasPatience(anySizeOpen bool) bool {
	patience := min(max(patiencePerSymbol*l.symbols, minPatience), maxPatience)
	if anySizeOpen && !l.byWalks() {
		patience *= labelsPatience
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.work-l.workAtGain < max(patience, l.workAtGain)
}

// seekLikeliest runs the search for the smallest automaton, with all its
// candidates scored by their description, until the best of them stops improving.
func (p *nfaProver) seekLikeliest(ctx context.Context) error {
	hasPatience := func() bool { return p.likeliest.hasPatience(p.anyOpen()) }
	p.prepare(ctx, stages[0], hasPatience)
	p.tryExtremes(ctx)
	solverFailed := false
	for ctx.Err() == nil {
		switch {
		case !solverFailed && p.solverMayHelp():
			// The likeliest automaton needs no proof, so the search goes on without clingo.
			solverFailed = p.attempt(ctx, p.gap()) != nil
		case hasPatience():
			p.improve(ctx, workPerRound, p.job.options.Jobs, hasPatience)
		case p.likeliest.best().automaton != nil || !p.anyOpen():
			return nil
		default: // Only the solver can tell whether an allowed size has an automaton.
			if err := p.attempt(ctx, p.gap()); err != nil {
				return err
			}
		}
	}
	return context.Cause(ctx)
}

// tryExtremes tries two automata that merging by likelihood passes over where words repeat, as they do once
// classes have made them the same. One accepts just the positive words, which suits long identifiers of
// one form. The other knows only which symbol may follow which, and suits a fixed count of like fields.
func (p *nfaProver) tryExtremes(ctx context.Context) {
	task := p.job.task
	if len(task.Repeats) == 0 || task.Sample.Length() > maxExtremesSymbols {
		return
	}
	for _, a := range []*nfa.Automaton{merge.Tree(task.Sample), merge.Local(task.Sample)} {
		if dfa, err := a.MinimalDFA(nfa.NewBudget(ctx, nfa.QuickSteps), math.MaxInt); err == nil {
			_, _ = p.tryCandidate(ctx, dfa) // A candidate that cannot be checked is passed over.
		}
	}
}

// solverMayHelp reports whether a limited call may find a likelier automaton, or prove the likeliest one minimal.
func (p *nfaProver) solverMayHelp() bool {
	g, likeliest := p.gap(), p.likeliest.best().automaton
	if !g.isOpen() || g.width() > maxSolvedGap || p.isAtLastStage() || !p.encoding.HasRules() {
		return false
	}
	return !p.likeliest.byWalks() || likeliest.States == g.high+1
}

// tryEnforced tries an automaton that breaks a constraint, with the words at
// fault put right. Learning the constraint from words may take long, and the result may be less likely.
func (p *nfaProver) tryEnforced(ctx context.Context, a *nfa.Automaton) {
	if enforced, err := p.job.task.Constraints.Enforced(ctx, a); err == nil {
		_, _ = p.tryCandidate(ctx, enforced) // A candidate that cannot be checked is passed over.
	}
}
