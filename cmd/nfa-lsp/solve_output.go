package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/answers"
	"nfa-lsp/source"
)

// An answerPrinter writes answer sets as they arrive, so that any number of them fits in memory.
type answerPrinter struct {
	output *bufio.Writer
	asJSON bool
	// begin is called before the first output, and stop when the output fails.
	begin, stop func()
	// last is the latest answer, whose assignment and cost may be yet to come.
	last *answers.Set
}

func newAnswerPrinter(output io.Writer, asJSON bool, begin, stop func()) *answerPrinter {
	return &answerPrinter{output: bufio.NewWriter(output), asJSON: asJSON, begin: sync.OnceFunc(begin), stop: stop}
}

func (p *answerPrinter) add(set *answers.Set) {
	p.begin()
	isNew := p.last == nil || p.last.Number != set.Number
	switch {
	case p.asJSON && p.last == nil:
		p.write(`{"answers":[`)
	case p.asJSON && isNew:
		p.writeLastAsJSON()
		p.write(",")
	case p.asJSON:
	case isNew:
		p.writeTerms(fmt.Sprintf("Answer %d:", set.Number), set.Atoms())
	case len(set.Model.Cost) > 0:
		fmt.Fprintln(p.output, "Cost:", answers.FormatCost(set.Model.Cost))
	case len(set.Model.Assignment) > 0:
		p.writeTerms("Assignment:", set.Model.Assignment)
	}
	p.last = set
	if p.output.Flush() != nil {
		p.stop()
	}
}

// write leaves any error to the next Flush, which reports it.
func (p *answerPrinter) write(text string) { _, _ = p.output.WriteString(text) }

func (p *answerPrinter) writeTerms(label string, terms []clingo.Term) {
	p.write(label)
	for _, term := range terms {
		p.write(" ")
		p.write(source.Escape(string(term)))
	}
	p.write("\n")
}

func (p *answerPrinter) writeLastAsJSON() {
	encoder := json.NewEncoder(p.output)
	encoder.SetEscapeHTML(false)
	// The writer keeps any error for the next Flush.
	_ = encoder.Encode(struct {
		Atoms      []clingo.Term `json:"atoms"`
		Cost       []int         `json:"cost"`
		Assignment []clingo.Term `json:"assignment,omitempty"`
	}{p.last.Atoms(), append([]int{}, p.last.Model.Cost...), p.last.Model.Assignment})
}

func (p *answerPrinter) end(result answers.Result) error {
	if !p.asJSON {
		summary := result.Summary()
		if result.Status == answers.Optimal {
			summary = "cost " + answers.FormatCost(result.Cost)
		}
		fmt.Fprintf(p.output, "%s: %s\n", result.Status, summary)
		return p.output.Flush()
	}
	if p.last == nil {
		p.write(`{"answers":[`)
	} else {
		p.writeLastAsJSON()
	}
	fmt.Fprintf(p.output, `],"status":%q,"complete":%t}`+"\n", result.Status, result.Complete)
	return p.output.Flush()
}
