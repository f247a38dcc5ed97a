package encoding

import (
	"fmt"
	"slices"

	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/source"
)

// Surroundings say where to look for what belongs to an .lp file.
type Surroundings struct {
	Read source.Reader
	// Paths are the .lp files that might include it.
	Paths []string
	// Parse, if set, replaces [syntax.Parse].
	Parse func(*source.File) *syntax.File
}

// Analyze returns the programs that a file is a part of, or else its own.
// Encodings come first, and have the generated facts as their input. A file
// that is a whole encoding is judged as one, whatever includes it.
func Analyze(file *source.File, around Surroundings) []*analysis.Analysis {
	load := func(main *source.File, read source.Reader) *program.Program {
		p := program.Load(main, read, program.Options{Provided: []string{facts.File}, Parse: around.Parse})
		if slices.ContainsFunc(p.Includes, func(i program.Include) bool { return i.Provided }) && !Is(p) && !isDraft(p) {
			return program.Load(main, read, program.Options{Parse: around.Parse}) // an ordinary facts.lp
		}
		return p
	}
	var encodings, others []*analysis.Analysis
	own := load(file, around.Read)
	programs := program.Roots(file, around.Paths, around.Read, load)
	if len(programs) == 0 || Is(own) {
		programs = slices.Insert(programs, 0, own)
	}
	for _, p := range programs {
		if Is(p) || isDraft(p) {
			encodings = append(encodings, analysis.New(p, contract(p)))
		} else {
			others = append(others, analysis.New(p, analysis.Contract{}))
		}
	}
	return append(encodings, others...)
}

// isDraft reports whether a program is on its way to being an encoding: it
// speaks of transitions, and expects one of the paper's facts.
func isDraft(p *program.Program) bool {
	return (p.Derives(Delta) || p.Uses(Delta)) && slices.ContainsFunc(facts.Paper, func(f facts.Fact) bool {
		return p.Uses(f.Signature()) && !p.Derives(f.Signature())
	})
}

func contract(p *program.Program) analysis.Contract {
	constant := func(name, meaning string) analysis.Fixed {
		return analysis.Fixed{Signature: program.Signature{Name: name}, Meaning: meaning, Positive: name == "k"}
	}
	c := analysis.Contract{
		Outputs: []analysis.Fixed{
			{Signature: Delta, Parameters: []string{"I", "C", "J"}, Meaning: "The automaton goes from state I to state J on symbol C."},
			{Signature: Final, Parameters: []string{"I"}, Meaning: "State I of the automaton is final."},
		},
		Constants: []analysis.Fixed{constant("k", "The number of states that is being tried."), constant("lambda", "The empty word.")},
		Closed:    Is(p) && len(statements(p, syntax.Script)) == 0,
	}
	for _, f := range facts.All {
		c.Inputs = append(c.Inputs, analysis.Fixed{Signature: f.Signature(), Parameters: f.Arguments, Meaning: f.Meaning, Optional: !f.IsPaper()})
	}
	header, _ := readHeader(p)
	for name, value := range header.Constants {
		c.Constants = append(c.Constants, constant(name, fmt.Sprintf("The header's options set it to %s.", value)))
	}
	return c
}

// Check returns all problems that show without solving, for the programs that
// [Analyze] found for a file. They lie in the file and in those it includes. A
// part of several programs has only the problems that it has in all of them.
func Check(file *source.File, programs []*analysis.Analysis, allowScripts bool) []source.Problem {
	type fault struct {
		source.Location
		code string
	}
	below := programs[0].Below(file)
	problems := slices.DeleteFunc(checkProgram(programs[0], allowScripts), func(p source.Problem) bool { return !below[p.File] })
	if programs[0].Files[0].File == file {
		programs = programs[:1]
	}
	for _, other := range programs[1:] {
		found := map[fault]bool{}
		for _, p := range checkProgram(other, allowScripts) {
			found[fault{p.Location, p.Code}] = true
		}
		problems = slices.DeleteFunc(problems, func(p source.Problem) bool { return !found[fault{p.Location, p.Code}] })
	}
	source.Sort(problems)
	return problems
}

func checkProgram(a *analysis.Analysis, allowScripts bool) []source.Problem {
	problems := a.Check()
	if !Is(a.Program) {
		return problems
	}
	e := New("", a.Program)
	scripts := slices.DeleteFunc(e.Obstacles(allowScripts), func(p source.Problem) bool { return p.Code != "script" })
	return slices.Concat(problems, e.Problems[len(a.Problems):], scripts)
}
