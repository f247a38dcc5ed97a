package encoding

import (
	"fmt"
	"io"
	"strings"

	"nfa-lsp/clingo"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/facts"
)

// Gets reports whether the encoding is given a fact.
func (e *Encoding) Gets(f facts.Fact) bool {
	return f.IsPaper() || e.HasRules() && f.IsGivenTo(e.Program)
}

// Facts returns the facts that the encoding gets. The size is left to the constant k.
func (e *Encoding) Facts(instance Instance) string { return facts.Text(instance.input(), e.Gets) }

// WriteFacts is Facts for a sample that may be large.
func (e *Encoding) WriteFacts(out io.Writer, instance Instance) error {
	return facts.Write(out, instance.input(), e.Gets)
}

func (i Instance) input() facts.Input { return facts.Input{Sample: i.Sample, Errors: i.Errors} }

// memoryPerByte is far less than what clingo needs for each byte of facts.
const memoryPerByte = 16

// neededFacts returns only the facts that the encoding or the further rules
// use. It fails if they cannot fit into clingo's memory.
func (e *Encoding) neededFacts(input facts.Input, further *program.Program, memoryLimit uint64) (string, error) {
	scripted := len(statements(e.Program, syntax.Script)) > 0
	text := boundedText{limit: memoryLimit / memoryPerByte}
	err := facts.Write(&text, input, func(f facts.Fact) bool {
		if further.Uses(f.Signature()) {
			isDerived := e.Program.Derives(f.Signature()) || further.Derives(f.Signature())
			return f.IsPaper() || !isDerived
		}
		return e.Gets(f) && (scripted || e.Program.Uses(f.Signature()))
	})
	return text.written.String(), err
}

type boundedText struct {
	written strings.Builder
	limit   uint64
}

func (t *boundedText) Write(p []byte) (int, error) {
	if uint64(t.written.Len()+len(p)) > t.limit {
		return 0, fmt.Errorf("%w: the facts alone would not fit", clingo.ErrMemoryLimit)
	}
	return t.written.Write(p)
}
