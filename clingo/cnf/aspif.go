package cnf

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// The kinds of statement in aspif, clingo's format for ground programs.
const (
	endStatement = iota
	ruleStatement
	minimizeStatement
	projectStatement
	outputStatement
	externalStatement
	assumptionStatement
	heuristicStatement
	edgeStatement
	theoryStatement
	commentStatement
)

// The values of an external atom that let it be true.
const (
	externalFree = 0
	externalTrue = 1
)

// An atom is a number from 1. As a literal it may be negative, for "not".
type atom = int32

// A rule is a constraint if it has no head and is no choice.
type rule struct {
	isChoice bool
	head     []atom
	body     []atom
	// sum is nil if the body is a conjunction.
	sum *sum
}

func (r *rule) isDisjunctive() bool { return !r.isChoice && len(r.head) > 1 }
func (r *rule) isNormal() bool      { return !r.isChoice && len(r.head) == 1 && r.sum == nil }
func (r *rule) isFact() bool        { return r.isNormal() && len(r.body) == 0 }

// A sum makes a body hold if the weights of its true literals reach a bound.
type sum struct {
	weights []int32
	bound   int32
}

// An output names the conjunction of some literals.
type output struct {
	name      string
	condition []atom
}

// A Program is a ground program, read line by line. The zero value has read nothing.
type Program struct {
	rules     []rule
	outputs   []output
	externals map[atom]int32
	lastAtom  atom

	hasHeader, hasEnd bool
	err               error
}

// ReadLine takes the next line of aspif. [Program.Translate] reports any fault.
func (p *Program) ReadLine(line string) {
	if p.err != nil {
		return
	}
	if !p.hasHeader {
		p.hasHeader, p.err = true, checkHeader(line)
		return
	}
	f := fields{rest: line}
	p.err = p.readStatement(&f)
	if f.isBroken {
		p.err = unreadable(line)
	}
}

func checkHeader(line string) error {
	switch {
	case !strings.HasPrefix(line, "asp 1 "):
		return unreadable(line)
	case strings.Contains(line, "incremental"):
		return untranslatable("it is solved in several steps")
	}
	return nil
}

func unreadable(line string) error {
	return fmt.Errorf("clingo printed %.60q, which is no line of a ground program in aspif 1", line)
}

var errCutShort = errors.New("clingo's ground program is cut short")

func (p *Program) readStatement(f *fields) error {
	switch f.number() {
	case endStatement:
		p.hasEnd = true
	case ruleStatement:
		p.readRule(f)
	case outputStatement:
		name := f.text()
		p.outputs = append(p.outputs, output{name, p.readLiterals(f)})
	case externalStatement:
		if p.externals == nil {
			p.externals = map[atom]int32{}
		}
		external := p.readLiteral(f)
		p.externals[external] = f.number()
	case assumptionStatement:
		for _, assumed := range p.readLiterals(f) {
			p.rules = append(p.rules, rule{body: []atom{-assumed}})
		}
	case minimizeStatement, projectStatement, heuristicStatement, commentStatement:
		// None of these decides whether there is an answer set.
	case edgeStatement:
		return untranslatable("it has #edge statements")
	case theoryStatement:
		return untranslatable("it has theory atoms")
	default:
		f.isBroken = true
	}
	return nil
}

func (p *Program) readRule(f *fields) {
	r := rule{isChoice: f.number() == 1}
	r.head = p.readLiterals(f)
	if isConjunction := f.number() == 0; isConjunction {
		r.body = p.readLiterals(f)
	} else {
		r.sum = &sum{bound: f.number()}
		for range f.count() {
			r.body = append(r.body, p.readLiteral(f))
			r.sum.weights = append(r.sum.weights, f.natural())
		}
	}
	p.rules = append(p.rules, r)
}

func (p *Program) readLiterals(f *fields) []atom {
	literals := make([]atom, f.count())
	for i := range literals {
		literals[i] = p.readLiteral(f)
	}
	return literals
}

func (p *Program) readLiteral(f *fields) atom {
	literal := f.number()
	p.lastAtom = max(p.lastAtom, literal, -literal)
	f.isBroken = f.isBroken || literal == 0
	return literal
}

// complete returns why the program has not been read as a whole, or nil.
func (p *Program) complete() error {
	if !p.hasEnd {
		return cmp.Or(p.err, errCutShort)
	}
	return p.err
}

// fields are what is left of a line. One that cannot be read counts as zero.
type fields struct {
	rest     string
	isBroken bool
}

func (f *fields) number() int32 {
	var field string
	field, f.rest, _ = strings.Cut(f.rest, " ")
	n, err := strconv.ParseInt(field, 10, 32)
	if err != nil {
		f.isBroken = true
		return 0
	}
	return int32(n)
}

func (f *fields) natural() int32 {
	n := f.number()
	f.isBroken = f.isBroken || n < 0
	return max(n, 0)
}

// count reads how many fields or bytes follow.
func (f *fields) count() int {
	n := int(f.natural())
	f.isBroken = f.isBroken || n > len(f.rest)
	return min(n, len(f.rest))
}

// text reads a length, and a text of so many bytes.
func (f *fields) text() string {
	length := f.count()
	text := f.rest[:length]
	f.rest = strings.TrimPrefix(f.rest[length:], " ")
	return text
}
