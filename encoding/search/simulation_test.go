package search

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding"
	"nfa-lsp/nfa/exact"
	"nfa-lsp/nfa/generate"
)

// A hardSize is too small for a generated sample of near misses.
type hardSize struct {
	seed         uint64
	size, states int
}

// longRefutation returns a prover, and the proof of a size before its first split.
func longRefutation(b *testing.B, hard hardSize, config clingo.Config) (*nfaProver, exact.Proof) {
	made, err := generate.New(b.Context(), generate.Options{Seed: hard.seed, Alphabet: "abcdef", Size: hard.size, Words: 800, NearMiss: true})
	if err != nil {
		b.Fatal(err)
	}
	task := Task{Sample: made.Sample, Encoding: encoding.BuiltIn(encoding.Default)}
	p := newSearch(task, Options{Solver: clingo.New(config), Jobs: config.Jobs}).nfas
	last := stages[len(stages)-1]
	p.cuts = last.cuts
	p.raiseLowerBound()
	search := p.newExactSearch(hard.states)
	search.Run(b.Context(), nil, last.steps)
	return p, exact.NewProof(search)
}

// BenchmarkCases times one refutation by cases, on one core and on two.
func BenchmarkCases(b *testing.B) {
	for _, jobs := range []int{1, 2} {
		b.Run(fmt.Sprint("jobs=", jobs), func(b *testing.B) {
			p, proof := longRefutation(b, hardSize{seed: 117, size: 30, states: 7}, clingo.Config{Jobs: jobs})
			for b.Loop() {
				workers, resplits := p.newWorkers(proof)
				s := newSchedule(proof, len(workers), resplits)
				if _, err := p.runCases(b.Context(), s, workers); err != nil || len(s.proof.Open) > 0 {
					b.Fatal("the size was not refuted: ", err)
				}
			}
		})
	}
}

// BenchmarkSimulatedCluster solves the cases of a shorter refutation with clingo, one
// after another, and assigns them by their times as if it had many workers and no queue.
func BenchmarkSimulatedCluster(b *testing.B) {
	for _, jobs := range []int{16, 256} {
		b.Run(fmt.Sprint("workers=", jobs), func(b *testing.B) {
			for b.Loop() {
				p, proof := longRefutation(b, hardSize{seed: 122, size: 40, states: 7}, clingo.Config{Jobs: jobs, Queued: true})
				elapsed, total, cases := simulate(b, p, proof)
				b.ReportMetric(elapsed.Seconds(), "simulated-s")
				b.ReportMetric(total.Seconds(), "all-cases-s")
				b.ReportMetric(float64(cases), "cases")
			}
		})
	}
}

// simulate returns how long a proof would take, how long its cases take together, and how many they are.
func simulate(b *testing.B, p *nfaProver, proof exact.Proof) (now, total time.Duration, cases int) {
	type event struct {
		report
		at time.Duration
	}
	workers, resplits := p.newWorkers(proof)
	s := newSchedule(proof, len(workers), resplits)
	var events []event
	var splitterFree time.Duration // One core splits the cases for all workers.
	for ; len(s.proof.Open) > 0; cases++ {
		for worker := 0; worker < len(workers) && len(s.waiting) > 0; worker++ {
			if slices.ContainsFunc(events, func(e event) bool { return e.worker == worker }) {
				continue
			}
			a, start := s.take(worker), time.Now()
			found, err := workers[worker].solve(b.Context(), a)
			if err != nil || found.automaton != nil {
				b.Fatal("the size was not refuted: ", err)
			}
			took := time.Since(start)
			end := now + took
			if a.isBrief {
				end = max(now, splitterFree) + took
				splitterFree = end
			}
			total, events = total+took, append(events, event{report{worker: worker, assignment: &a, found: found}, end})
		}
		slices.SortFunc(events, func(a, b event) int { return cmp.Compare(a.at, b.at) })
		s.finish(*events[0].assignment, events[0].found)
		now, events = events[0].at, events[1:]
	}
	return now, total, cases
}
