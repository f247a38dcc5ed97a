package analysis

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// maxConstants bounds the work on a generated file: the constants that are
// compared with one another, the problems, and the comments that are searched.
const maxConstants = 1000

// A constantCheck looks at the numbers and constants of a program.
type constantCheck struct {
	*Analysis
	problems []source.Problem
	counts   map[string]int  // how often each constant occurs
	first    []constantUse   // the first use of each constant
	missing  map[string]bool // those in arithmetic that have no value
}

type constantUse struct {
	node      syntax.Node
	statement program.Statement
}

func (a *Analysis) checkConstants() []source.Problem {
	c := &constantCheck{Analysis: a, counts: map[string]int{}, missing: map[string]bool{}}
	c.checkDefinitions()
	for _, statement := range a.Statements {
		if statement.Kind != syntax.Broken {
			c.walk(statement, statement.Node, syntax.Node{})
		}
	}
	if len(c.first) < maxConstants {
		for _, use := range c.first {
			c.checkSpelling(use)
		}
	}
	return c.problems
}

func (c *constantCheck) report(at source.Location, severity source.Severity, code, format string, arguments ...any) *source.Problem {
	c.problems = append(c.problems, source.Problem{Location: at, Severity: severity, Code: code, Message: fmt.Sprintf(format, arguments...)})
	return &c.problems[len(c.problems)-1]
}

// isOverride reports whether a #const is marked [override].
func isOverride(definition syntax.Node) bool {
	mark := definition.Find(syntax.Name)
	return mark.Kind() != syntax.None && mark.Text() == "override"
}

// checkDefinitions follows clingo: an override replaces a default, and nothing else may come twice.
func (c *constantCheck) checkDefinitions() {
	inForce := map[string]syntax.Node{}
	for _, statement := range c.Statements {
		if statement.Kind != syntax.Const || c.FixedConstant(statement.Node.Child(0).Text()) != nil {
			continue
		}
		name := statement.Node.Child(0)
		switch earlier, known := inForce[name.Text()]; {
		case !known, isOverride(statement.Node) && !isOverride(earlier):
			inForce[name.Text()] = statement.Node
		case isOverride(statement.Node) == isOverride(earlier):
			problem := c.report(name.Location(), source.Error, "constant", "%s is defined twice. Remove one #const, or mark just one with [override]", name.Text())
			problem.Related = []source.Note{{Location: earlier.Child(0).Location(), Message: name.Text() + " is also defined here"}}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(inForce))[:min(len(inForce), maxConstants)] {
		if refersTo(inForce, name, name, map[string]bool{}) {
			c.report(inForce[name].Child(0).Location(), source.Error, "constant", "%s is defined through itself. Give it a value that does not depend on it", name)
		}
	}
}

// refersTo reports whether the value of a constant depends on a target.
func refersTo(definitions map[string]syntax.Node, name, target string, seen map[string]bool) (found bool) {
	definition, known := definitions[name]
	if !known || seen[name] {
		return false
	}
	seen[name] = true
	program.Constants(definition, func(n syntax.Node) {
		if n != definition.Child(0) {
			found = found || n.Text() == target || refersTo(definitions, n.Text(), target, seen)
		}
	})
	return found
}

func (c *constantCheck) walk(statement program.Statement, n, parent syntax.Node) {
	switch n.Kind() {
	case syntax.Signature:
		return
	case syntax.Number:
		c.checkNumber(n, parent)
	case syntax.Constant:
		c.count(constantUse{n, statement})
		if parent.Kind() == syntax.Binary || parent.Kind() == syntax.Absolute {
			c.checkOperand(constantUse{n, statement})
		}
	case syntax.Tuple:
		if n.Len() == 1 && n.Child(0).IsGroup() {
			c.walk(statement, n.Child(0).Child(0), parent)
			return
		}
	}
	for i := range n.Len() {
		c.walk(statement, n.Child(i), n)
	}
}

func (c *constantCheck) count(use constantUse) {
	name := use.node.Text()
	if len(c.first) >= maxConstants {
		return
	}
	if c.counts[name] == 0 {
		c.first = append(c.first, use)
	}
	c.counts[name]++
}

func (c *constantCheck) checkNumber(number, parent syntax.Node) {
	const shortest = len("0x80000000") // of the numbers that do not fit
	text := number.Text()
	if len(text) < shortest || len(c.problems) >= maxConstants {
		return
	}
	limit := uint64(math.MaxInt32)
	if parent.Kind() == syntax.Unary && parent.Child(0).Text() == "-" {
		limit++
	}
	value, _ := strconv.ParseUint(text, 0, 64) // The only error is a number too large, which gives the largest value.
	if value > limit {
		c.report(number.Location(), source.Warning, "overflow",
			"this number wraps around, since clingo's numbers end at %d. Use a larger unit, or a string", math.MaxInt32)
	}
}

// checkOperand reports the first use in arithmetic of each constant that has no value.
func (c *constantCheck) checkOperand(use constantUse) {
	name := use.node.Text()
	if c.missing[name] || len(c.missing) >= maxConstants || c.mayHaveValue(use) {
		return
	}
	c.missing[name] = true
	if c.isSetInComment(name) {
		return
	}
	problem := c.report(use.node.Location(), source.Warning, MissingConstant,
		"%s has no value, so this arithmetic is undefined and clingo drops the rule. Add a #const, or set it with -c", name)
	start := source.Span{Start: use.statement.Start, End: use.statement.Start}
	problem.Fixes = []source.Fix{replace("Add #const "+name, start, "#const "+name+" = 1.\n")}
	c.suggest(problem, c.nearConstant(use))
}

// mayHaveValue reports whether a constant has a value, or could get one from a file that was not read.
func (c *constantCheck) mayHaveValue(use constantUse) bool {
	return c.IsReplaced(use.statement, use.node.Text()) || !c.isComplete()
}

// MissingConstant is the code of the problem that a constant in arithmetic has no value.
const MissingConstant = "no-value"

// isSetInComment finds the "-c n=3" of a comment that says how to run the program.
func (c *constantCheck) isSetInComment(name string) bool {
	option := regexp.MustCompile(`(-c|--const)[ =]*` + regexp.QuoteMeta(name) + `=`)
	for _, file := range c.Files {
		for _, span := range file.Comments[:min(len(file.Comments), maxConstants)] {
			if option.MatchString(file.At(span).Text()) {
				return true
			}
		}
	}
	return false
}

// checkSpelling reports a constant that occurs once and is close to another.
func (c *constantCheck) checkSpelling(use constantUse) {
	name := use.node.Text()
	if c.counts[name] > 1 || c.missing[name] || c.mayHaveValue(use) {
		return
	}
	meant := c.nearConstant(use)
	if meant == "" || c.isMentionedElsewhere(name, use.node.File()) {
		return
	}
	c.suggest(c.report(use.node.Location(), source.Warning, "constant", "%s occurs only once", name), meant)
}

func (c *constantCheck) suggest(problem *source.Problem, meant string) {
	if meant != "" {
		problem.Message += ". Did you mean " + meant + "?"
		problem.Fixes = slices.Insert(problem.Fixes, 0, replace("Change to "+meant, problem.Span, meant))
	}
}

// nearConstant returns a constant with a value whose name is close, or "".
// Constants without a value are data, such as anna and anne, where close names are usual.
func (c *constantCheck) nearConstant(use constantUse) string {
	names := slices.Sorted(maps.Keys(c.constants))
	for _, fixed := range c.Contract.Constants {
		names = append(names, fixed.Name)
	}
	for parameter := range use.statement.Part.Children() {
		if parameter.Kind() == syntax.Constant {
			names = append(names, parameter.Text())
		}
	}
	for _, name := range names[:min(len(names), maxConstants)] {
		if typoDistance(use.node.Text(), name, shortestName) > 0 {
			return name
		}
	}
	return ""
}

// isMentionedElsewhere reports whether another file has a name. It searches the
// texts, since only some statements of a relative are parsed.
func (c *constantCheck) isMentionedElsewhere(name string, own *syntax.File) bool {
	return slices.ContainsFunc(c.filesAndRelatives(), func(file *syntax.File) bool { return file != own && syntax.HasWord(file.Text, name) })
}
