package certificate

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/kballard/go-shellquote"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/exact"
	"nfa-lsp/nfa/fooling"
)

// addSolverArgument adds the program that has no answer set, and its formula.
func (b *builder) addSolverArgument(ctx context.Context, p *proof, core nfa.Sample) error {
	e, query := b.refutedQuery(ctx, p, core)
	if len(e.Unstated(query.Constraints)) > 0 {
		// The program needs rules for the violations that a refutation meets on its way.
		fit, err := e.Fit(ctx, b.solver, query, core.Examples)
		if err != nil {
			b.omit(p, "program and no formula", err)
			return nil
		}
		if fit.Verdict != clingo.Unsatisfiable {
			return fmt.Errorf("clingo does not confirm that the proof's words rule out %d states", p.States)
		}
		query.Violations = fit.Violations
	}
	request, err := e.Assemble(b.solver, query)
	if err != nil {
		b.omit(p, "program and no formula", err)
		return nil
	}
	if err := b.addProgram(p, e, request, query); err != nil {
		return err
	}
	formula, _, err := e.Formula(ctx, b.solver, query)
	if err != nil {
		b.omit(p, "formula", err)
		return nil
	}
	var text strings.Builder
	err = formula.WriteDIMACS(&text)
	p.Formula = b.add(p.Stem+".cnf", text.String())
	return err
}

// refutedQuery returns the encoding and the query that have no answer.
func (b *builder) refutedQuery(ctx context.Context, p *proof, core nfa.Sample) (*encoding.Encoding, encoding.Query) {
	query := encoding.Query{Instance: b.task.Instance(p.States)}
	query.Sample = core
	if p.OnlyForEncoding {
		return b.task.Encoding, query
	}
	query.Constants = nil
	if query.Constraints == nil {
		query.Sample.Alphabet = nfa.AlphabetOf(core.Examples) // Other symbols would only enlarge the program.
		query.Case = outlineOf(ctx, query.Instance)
	}
	return encoding.BuiltIn(encoding.Default), query
}

const (
	// maxOutlined is the most symbols in all words of an outline. Longer words need the pieces of the usual facts.
	maxOutlined = 100_000
	// rankingSteps is how long the exact search looks for the suffixes by which to sort the states.
	rankingSteps = 10e6
)

// outlineOf returns the exact search's formula for an instance, or nil if it has none. It splits each word wherever
// the prefix and the suffix both have terms. Solvers refute that far sooner than a formula that splits words only in the middle.
func outlineOf(ctx context.Context, instance encoding.Instance) *exact.Outline {
	core := instance.Sample
	if instance.Errors > 0 || instance.States > exact.MaxStates || core.Length() > maxOutlined {
		return nil
	}
	words := core.Numbered()
	graph := fooling.NewGraph(core, words, maxCuts)
	pins := graph.Central()
	pinning, holds := graph.Proof(pins)
	if !holds {
		return nil
	}
	problem := exact.Problem{Sample: core, Words: words, States: instance.States, Symmetry: exact.Pinning(core, words, pins, pinning)}
	problem.Symmetry.Ranked = exact.CommonSuffixes(core, words)
	exactSearch := exact.New(problem, core.Examples)
	exactSearch.Run(ctx, nil, rankingSteps)
	problem.Symmetry = exact.NewProof(exactSearch).Symmetry
	return new(exact.New(problem, core.Examples).Outline(nil))
}

func (b *builder) omit(p *proof, what string, why error) {
	p.Omission = fmt.Sprintf("no %s for %s: %v", what, search.States(p.States), why)
	b.certificate.Omissions = append(b.certificate.Omissions, p.Omission)
}

// addProgram adds the program, and the arguments for the facts that fix states.
func (b *builder) addProgram(p *proof, e *encoding.Encoding, request clingo.Request, query encoding.Query) error {
	name, core, wordOf := p.Stem+".lp", query.Sample, facts.Speller(query.Sample)
	if query.Case != nil {
		wordOf = facts.CaseSpeller(*query.Case)
	}
	p.Command = shellquote.Join(append([]string{"clingo", name}, request.Args...)...)
	header := "% This program has no answer set. Run it with:\n%   " + strings.ReplaceAll(p.Command, "\n", " ") + "\n"
	p.Program = b.add(name, header+request.Program+b.legend(request.Program, wordOf))

	var pinsErr, distinctErr error
	var text string
	cuts := []cut{{}}
	for _, words := range wordsInFacts(e, request.Program, program.Signature{Name: "pinned", Arity: 3}, wordOf) {
		cuts = append(cuts, cut{words[0], words[1]})
	}
	if len(cuts) > 1 {
		text, _, pinsErr = b.cutsText(core, cuts, 0)
		p.Pins = b.add(p.Stem+"-pinned.txt", text)
	}
	var prefixes []nfa.Word
	for _, words := range wordsInFacts(e, request.Program, program.Signature{Name: "distinct", Arity: 2}, wordOf) {
		prefixes = append(prefixes, words[0])
	}
	if len(prefixes) > 1 {
		text, distinctErr = b.distinctText(core, prefixes)
		p.Distinct = b.add(p.Stem+"-distinct.txt", text)
	}
	return errors.Join(pinsErr, distinctErr)
}

// wordsInFacts returns the words in each generated fact of a predicate whose last argument is a state.
func wordsInFacts(e *encoding.Encoding, text string, predicate program.Signature, wordOf func(clingo.Term) (nfa.Word, bool)) (found [][]nfa.Word) {
	if fact, _ := facts.Lookup(predicate); !e.Gets(fact) {
		return nil
	}
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, predicate.Name+"(") {
			continue
		}
		var words []nfa.Word
		_, arguments := clingo.Term(strings.TrimSuffix(line, ".\n")).Split()
		for _, argument := range arguments {
			if word, isWord := wordOf(argument); isWord {
				words = append(words, word)
			}
		}
		if len(arguments) == predicate.Arity && len(words) == predicate.Arity-1 {
			found = append(found, words)
		}
	}
	return found
}

var opaqueTerm = regexp.MustCompile(`\b[ps]\(\d+\)`)

// legend returns comments that spell out a program's terms for prefixes and suffixes.
func (b *builder) legend(text string, wordOf func(clingo.Term) (nfa.Word, bool)) string {
	var legend strings.Builder
	fmt.Fprintf(&legend, "%% The prefixes and suffixes:\n%% %s is the empty word\n", facts.EmptyWord)
	seen := map[string]bool{}
	for _, term := range opaqueTerm.FindAllString(text, -1) {
		if seen[term] {
			continue
		}
		seen[term] = true
		if word, isWord := wordOf(clingo.Term(term)); isWord {
			fmt.Fprintf(&legend, "%% %s is %s\n", term, b.spelling.abridged(word))
		}
	}
	return legend.String()
}
