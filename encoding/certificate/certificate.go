// Package certificate writes a result as files that can be checked without
// nfa-lsp: the automaton, and the reason why smaller ones fail.
//
// It takes from the search only which words rule out which size. Every argument
// that it prints is worked out anew from those words.
package certificate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
)

// A Certificate is the content of a folder.
type Certificate struct {
	Files []File
	// Omissions say which files could not be made, and why. The README says so too.
	Omissions []string
}

// A File has a name with no folder.
type File struct{ Name, Text string }

// ErrNothingShown means that a result makes no claim that could be checked.
var ErrNothingShown = errors.New("there is nothing to certify")

// A builder holds what the parts of one certificate share.
type builder struct {
	task        search.Task
	solver      *clingo.Solver
	spelling    spelling
	certificate Certificate
}

// New returns the certificate of a task's result. The time limit is for grounding.
func New(ctx context.Context, task search.Task, result search.Result, options search.Options) (Certificate, error) {
	switch {
	case result.Status == search.Wrong:
		return Certificate{}, fmt.Errorf("%w: the encoding's automaton does not fit the sample", ErrNothingShown)
	case !result.Fits() && len(result.Refutations) == 0:
		return Certificate{}, fmt.Errorf("%w: no automaton was found, and no size was ruled out", ErrNothingShown)
	}
	ctx, cancel := clingo.WithTimeLimit(ctx, options.TimeLimit)
	defer cancel()
	b := &builder{task: task, solver: options.Solver, spelling: spellingOf(task)}
	b.add("words.samples", b.samplesFile(task.Sample.Examples, nil))
	if result.Fits() {
		report, err := json.Marshal(result)
		if err != nil {
			return Certificate{}, err
		}
		b.add("automaton.json", string(report)+"\n")
		b.add("automaton.dot", export.DOT(result.Automaton))
	}
	proofs := make([]proof, len(result.Refutations))
	for i, refutation := range result.Refutations {
		proofs[i] = proof{Refutation: refutation, Stem: "core"}
		if len(proofs) > 1 {
			proofs[i].Stem += "-" + strconv.Itoa(refutation.States)
		}
		if err := b.prove(ctx, &proofs[i]); err != nil {
			return Certificate{}, err
		}
	}
	readme, err := b.readme(result, proofs)
	b.add("README.md", readme)
	return b.certificate, err
}

// add adds a file, and returns its name.
func (b *builder) add(name, text string) string {
	b.certificate.Files = append(b.certificate.Files, File{name, text})
	return name
}

// A proof is a refutation with the names of its files. Those that it lacks are "".
type proof struct {
	search.Refutation
	// Stem starts the names.
	Stem string

	Core, OneState, FoolingSet       string
	Program, Formula, Pins, Distinct string
	// Command runs the program.
	Command string
	// Words counts the core, and Implied those of them that follow from a constraint.
	Words, Implied int
	// Omission says why there is no program or no formula.
	Omission string
}

// prove adds the files of the simplest argument that holds for a refutation.
func (b *builder) prove(ctx context.Context, p *proof) error {
	core := b.task.Sample
	if p.Examples != nil {
		core = core.With(p.Examples)
	}
	needed, isDirect := b.addDirectArgument(p, core)
	if isDirect {
		core = core.With(needed)
	}
	if err := b.addCore(p, core); err != nil || isDirect {
		return err
	}
	return b.addSolverArgument(ctx, p, core)
}

func (b *builder) addCore(p *proof, core nfa.Sample) error {
	reasons, err := b.reasonsFor(core.Examples)
	p.Words, p.Implied = len(core.Examples), len(reasons)
	p.Core = b.add(p.Stem+".samples", b.samplesFile(core.Examples, reasons))
	return err
}
