package search

import (
	"context"
	"slices"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/exact"
)

// Knowledge is what a search has found, in the form that can outlast an edit.
// It is immutable, and the zero value knows nothing.
type Knowledge struct {
	// Sample has the words for which it was found.
	Sample nfa.Sample

	// question is the task's key without its words.
	question Key
	// fitting stands for the settings that decide which NFAs fit.
	fitting   string
	nfas, own findings
	// proof is the unfinished proof by cases, or nil.
	proof *exact.Proof
	// likeliest is nil unless that was the goal.
	likeliest *nfa.Automaton
	// isFinal says that it was restored from a search for the very same task, which ended by itself.
	isFinal bool
}

// findings are what one prover knows.
type findings struct {
	refutations []refutation
	best        solution
	// given are the examples that the solver has needed so far.
	given []nfa.Example
	// isUnchecked says that the best solution is not known to fit, or to need all its transitions.
	isUnchecked bool
}

// maxKeptWords bounds the proofs and the given words, so that knowledge keeps no large sample alive.
const maxKeptWords = 4096

func (s *search) knowledge() Knowledge {
	task := s.job.task
	k := Knowledge{Sample: task.Sample, question: task.question(), fitting: task.fittingKey()}
	if s.nfas != nil {
		k.nfas = s.nfas.bounds.findings(task)
		k.nfas.given = task.proofOf(s.nfas.given)
		k.proof = s.nfas.unfinishedProof()
	}
	if s.likeliest() != nil {
		k.likeliest = s.likeliest().best().automaton
	}
	if s.own != nil {
		k.own = s.own.bounds.findings(task)
		k.own.given = task.proofOf(s.own.given)
	}
	return k
}

// An edit is how a task's words differ from those of earlier knowledge.
type edit struct {
	added, removed []nfa.Example
	sameAlphabet   bool
}

func (e edit) isEmpty() bool { return len(e.added)+len(e.removed) == 0 && e.sameAlphabet }

// spares reports whether the words on which a refutation rests are all still there.
func (e edit) spares(r refutation) bool {
	if r.examples == nil {
		return len(e.removed) == 0
	}
	return !slices.ContainsFunc(r.examples, nfa.Sample{Examples: e.removed}.Has)
}

// resume takes over what still holds.
func (s *search) resume(ctx context.Context, earlier Knowledge) {
	task := s.job.task
	if earlier.fitting != task.fittingKey() {
		return
	}
	e := edit{sameAlphabet: slices.Equal(task.Sample.Alphabet, earlier.Sample.Alphabet)}
	e.added, e.removed = task.Sample.Changes(earlier.Sample)
	if s.likeliest() != nil && earlier.likeliest != nil {
		// It is scored anew, and stays unless another is likelier.
		_, _ = s.nfas.tryCandidate(ctx, earlier.likeliest) // If it cannot be checked, the search starts without it.
	}
	if s.nfas != nil {
		s.nfas.resume(ctx, earlier.nfas, e)
	}
	if s.nfas != nil && earlier.proof != nil && earlier.proof.HoldsFor(task.Sample) {
		s.job.progress.setProof(earlier.proof)
	}
	if s.own != nil {
		s.own.resume(ctx, earlier.own, e, earlier.question == task.question())
	}
}

func (p *nfaProver) resume(ctx context.Context, earlier findings, e edit) {
	task := p.job.task
	p.given = within(task.Sample, earlier.given)
	for _, r := range earlier.refutations {
		if e.spares(r) {
			p.bounds.refute(r.size, r.examples)
		}
	}
	a := earlier.best.automaton
	if a == nil {
		return
	}
	p.earlier = a
	lostPositive := slices.ContainsFunc(e.removed, func(example nfa.Example) bool { return example.Positive })
	if !lostPositive && !earlier.isUnchecked && task.stillFits(earlier.best, e) {
		// The words still need all its transitions, so pruning would change nothing.
		p.storeIfBetter(solution{automaton: task.overAlphabet(a)})
	} else {
		_, _ = p.tryCandidate(ctx, a) // If it cannot be checked, the search starts without it.
	}
}

// resume takes over an encoding's own findings. If the encoding or its settings have changed, its automaton is only a candidate.
func (p *encodingProver) resume(ctx context.Context, earlier findings, e edit, sameQuestion bool) {
	task := p.job.task
	properties := task.Encoding.Properties
	isUnchanged := sameQuestion && e.isEmpty()
	// An encoding promises nothing about other symbols.
	isMonotone := sameQuestion && properties.MonotoneInWords && e.sameAlphabet
	if isUnchanged || isMonotone {
		p.given = within(task.Sample, earlier.given)
		for _, r := range earlier.refutations {
			if e.spares(r) {
				p.bounds.refute(r.size, r.examples)
			}
		}
	}
	best := earlier.best
	if best.automaton == nil || earlier.isUnchecked || len(best.wrong) > task.Errors || task.Unaided {
		return
	}
	best.automaton = task.overAlphabet(best.automaton)
	if !task.stillFits(earlier.best, e) {
		var fits bool
		best.wrong, fits = task.judge(ctx, best.automaton)
		if !fits {
			return
		}
	}
	// With a word less, a cheaper automaton may fit.
	staysOptimal := best.cost == nil || len(e.removed) == 0
	staysAnAnswer := isMonotone && properties.OnlyChecksWords && task.Errors == 0
	if isUnchanged || staysAnAnswer && staysOptimal {
		p.bounds.store(best)
		return
	}
	best.provisional = best.provisional || !sameQuestion
	p.help.earlier = &best
}

// stillFits reports whether a solution is sure to fit after an edit, by a look at the new words alone.
func (t Task) stillFits(earlier solution, e edit) bool {
	canBeAffected := len(earlier.wrong) > 0 || t.Constraints != nil && !e.sameAlphabet
	return !canBeAffected && len(earlier.automaton.Misclassified(nfa.Sample{Examples: e.added})) == 0
}

// overAlphabet returns an automaton over the task's alphabet, without the transitions on other symbols.
func (t Task) overAlphabet(a *nfa.Automaton) *nfa.Automaton {
	transitions := slices.DeleteFunc(slices.Clone(a.Transitions), func(transition nfa.Transition) bool {
		_, known := slices.BinarySearch(t.Sample.Alphabet, transition.Symbol)
		return !known
	})
	return nfa.New(a.States, t.Sample.Alphabet, a.Final, transitions)
}
