package encoding

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/family"
	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/source"
)

// Surroundings say where to look for what belongs to a program's file.
type Surroundings struct {
	Files family.Files
	Parse func(*source.File) *syntax.File
	// Loaded, if set, returns the file's program as the caller holds it. That saves a copy if it includes nothing.
	Loaded func() *program.Program
	// Named has the [program.Identity] of each file that a sample names as its encoding.
	Named map[string]bool
	// Clingo is for [analysis.Contract].
	Clingo func() string
}

// A Neighbourhood is a file with an index of the files around it.
type Neighbourhood struct {
	Index  *family.Index
	around Surroundings
}

// Around indexes the files around one.
func Around(ctx context.Context, file *source.File, around Surroundings, budget family.Budget) *Neighbourhood {
	n := &Neighbourhood{around: around}
	around.Files.Closed = n.isLearning
	n.Index = family.Find(ctx, file, around.Files, budget)
	return n
}

// isLearning reports whether a unit is a learning encoding, or on its way to being one.
func (n *Neighbourhood) isLearning(u *family.Unit) bool {
	derives := func(s program.Signature) bool {
		// The generated facts may lie in a file, for running clingo by hand.
		return slices.ContainsFunc(u.Files, func(f *family.Summary) bool { return f.Derives(s) && filepath.Base(f.Syntax.Path) != facts.File })
	}
	return n.around.Named[u.Identity()] || readsFacts(derives, u.Uses)
}

// ReadsFacts reports whether a program speaks of transitions and expects the generated facts.
func ReadsFacts(p *program.Program) bool { return readsFacts(p.Derives, p.Uses) }

func readsFacts(derives, uses func(program.Signature) bool) bool {
	if !derives(Delta) && !uses(Delta) {
		return false
	}
	return slices.ContainsFunc(facts.Paper, func(f facts.Fact) bool {
		// Any program about automata may get symbol/1 from its instances.
		return f.Name != "symbol" && uses(f.Signature()) && !derives(f.Signature())
	})
}

// Analyze returns the programs that the file is a part of, or else its own.
// Encodings come first, and have the generated facts as their input. A file
// that is a whole encoding is judged as one, whatever includes it.
func (n *Neighbourhood) Analyze() []*analysis.Analysis {
	own := n.Index.Own
	// Of a file that includes this one, only the names matter. For a large file the index has them more cheaply.
	const large = 64 << 10
	parse := func(file *source.File) *syntax.File {
		if own.Has(file) || len(file.Text) < large {
			return n.around.Parse(file)
		}
		return n.Index.Parsed(file)
	}
	units := own.Roots()
	isWholeEncoding := n.isLearning(own) && derivesAutomaton(own.Derives)
	if len(units) == 0 || isWholeEncoding {
		units = slices.Insert(units, 0, own)
	}
	var encodings, others []*analysis.Analysis
	for _, unit := range units {
		if a := n.AnalyzeUnit(unit, parse); n.isLearning(unit) {
			encodings = append(encodings, a)
		} else {
			others = append(others, a)
		}
	}
	return append(encodings, others...)
}

func derivesAutomaton(derives func(program.Signature) bool) bool {
	return derives(Delta) && derives(Final)
}

// AnalyzeUnit returns the program of one unit of the index.
func (n *Neighbourhood) AnalyzeUnit(unit *family.Unit, parse func(*source.File) *syntax.File) *analysis.Analysis {
	p := n.load(unit, parse)
	var c analysis.Contract
	if n.isLearning(unit) {
		c = contract(p)
	} else {
		c = n.familyContract(unit)
	}
	c.Clingo = n.around.Clingo
	return analysis.New(p, c)
}

func (n *Neighbourhood) load(unit *family.Unit, parse func(*source.File) *syntax.File) *program.Program {
	if unit == n.Index.Own && n.around.Loaded != nil && len(unit.Files) == 1 {
		if p := n.around.Loaded(); len(p.Includes) == 0 {
			return p
		}
	}
	options := program.Options{Parse: parse}
	if n.isLearning(unit) {
		options.Provided = []string{facts.File}
	}
	return program.Load(unit.File(), n.Index.Read, options)
}

func (n *Neighbourhood) familyContract(unit *family.Unit) (c analysis.Contract) {
	relatives := n.Index.Relatives(unit)
	if own := n.Index.Own; own != unit && unit.Has(own.File()) {
		relatives = append(relatives, n.Index.Relatives(own)...)
	}
	c.Family = analysis.Family{
		Relatives: unit.StatementsOf(relatives),
		Unclaimed: func() []syntax.Node { return unit.StatementsOf(n.Index.Unclaimed(unit)) },
		Nearby:    func() []syntax.Node { return unit.StatementsOf(n.Index.Neighbours(unit)) },
	}
	for _, other := range append([]*family.Unit{unit}, relatives...) {
		constants := other.Constants()
		for _, name := range slices.Sorted(maps.Keys(constants)) {
			meaning := fmt.Sprintf("A %%@ program line of %s sets it to %s.", filepath.Base(other.Path()), constants[name])
			c.Constants = append(c.Constants, analysis.Fixed{Signature: program.Signature{Name: name}, Meaning: meaning})
		}
	}
	return c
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
		Closed:    derivesAutomaton(p.Derives) && len(statements(p, syntax.Script)) == 0,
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
// [Neighbourhood.Analyze] found. They lie in the file and in those it includes.
// A part of several programs has only the problems that it has in all of them.
func (n *Neighbourhood) Check(programs []*analysis.Analysis, allowScripts bool) []source.Problem {
	type fault struct {
		source.Location
		code string
	}
	own := n.Index.Own
	problems := slices.DeleteFunc(checkProgram(programs[0], allowScripts), func(p source.Problem) bool { return !own.Has(p.File) })
	if programs[0].Files[0].File == own.File() {
		programs = programs[:1]
	}
	for _, other := range programs[1:] {
		found := map[fault]bool{}
		for _, p := range checkProgram(other, allowScripts) {
			found[fault{p.Location, p.Code}] = true
		}
		problems = slices.DeleteFunc(problems, func(p source.Problem) bool { return !found[fault{p.Location, p.Code}] })
	}
	if len(programs[0].Contract.Outputs) == 0 {
		problems = append(problems, n.Index.Problems()...)
		for i, p := range problems {
			if p.Code == analysis.MissingConstant && p.File == own.File() {
				problems[i].Fixes = append(slices.Clip(p.Fixes), n.Index.DeclareConstant(p.Text()))
			}
		}
	}
	for _, file := range own.Files {
		problems = append(problems, program.CheckByteOrderMark(file.Syntax.File)...)
	}
	source.Sort(problems)
	return problems
}

func checkProgram(a *analysis.Analysis, allowScripts bool) []source.Problem {
	problems := a.Check()
	if len(a.Contract.Outputs) == 0 || !derivesAutomaton(a.Derives) {
		for _, problem := range invoke.OverlongComments(a.Program) {
			problem.Severity = source.Warning // clingo runs what is left.
			problems = append(problems, problem)
		}
		return problems
	}
	e := New("", a.Program)
	scripts := slices.DeleteFunc(e.Obstacles(allowScripts), func(p source.Problem) bool { return p.Code != "script" })
	return slices.Concat(problems, e.Problems[len(a.Problems):], scripts)
}

// incMode refuses clingo's own loop over steps, which in an encoding would not end.
func incMode(p *program.Program) []source.Problem {
	name := p.IncMode()
	if name.Kind() == syntax.None {
		return nil
	}
	return []source.Problem{{
		Location: name.Location(), Severity: source.Error, Code: "encoding",
		Message: "an encoding cannot use <incmode>, as nfa-lsp itself tries one size after another. Remove this line, and write k for the number of states",
	}}
}
