package generate

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"nfa-lsp/nfa"
)

const (
	// maxClass is the largest character class that brings its characters into
	// the alphabet. Larger ones, such as . and [^a], only choose among it.
	maxClass = 256
	// maxDFA bounds the subset construction.
	maxDFA = 10_000
)

// A language is a regular expression over a finite alphabet.
type language struct {
	regex    string
	tree     *syntax.Regexp
	alphabet []rune
	dfa      *nfa.Automaton
	leaves   map[*syntax.Regexp][][]string
}

func newLanguage(regex, alphabet string) (*language, error) {
	regex = norm.NFC.String(regex)
	tree, err := syntax.Parse(regex, syntax.Perl)
	if err != nil {
		return nil, err
	}
	l := &language{regex: regex, tree: tree, leaves: map[*syntax.Regexp][][]string{}}
	if l.alphabet, err = symbolsOf(alphabet + named(tree)); err != nil {
		return nil, err
	}
	if len(l.alphabet) == 0 {
		return nil, errors.New("the expression names no character; give an alphabet")
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	dfa, err := positions(program, l.alphabet).Determinize(maxDFA)
	if err != nil {
		return nil, fmt.Errorf("the expression's DFA has over %d states", maxDFA)
	}
	if l.dfa = dfa.Minimize(); len(l.dfa.Final) == 0 {
		return nil, errors.New("the expression matches no word over its alphabet")
	}
	return l, nil
}

// choices returns, for each character that a leaf of the tree reads, the symbols that may stand there.
func (l *language) choices(leaf *syntax.Regexp) [][]string {
	if l.leaves[leaf] != nil {
		return l.leaves[leaf]
	}
	program, _ := syntax.Compile(leaf) // A leaf always compiles.
	for _, inst := range program.Inst {
		if len(inst.Rune) == 0 {
			continue
		}
		var symbols []string
		for _, c := range l.alphabet {
			if inst.MatchRune(c) {
				symbols = append(symbols, string(c))
			}
		}
		l.leaves[leaf] = append(l.leaves[leaf], symbols)
	}
	return l.leaves[leaf]
}

// named returns the characters that an expression spells out.
func named(tree *syntax.Regexp) string {
	var text strings.Builder
	for _, sub := range tree.Sub {
		text.WriteString(named(sub))
	}
	switch tree.Op {
	case syntax.OpLiteral:
		for _, c := range tree.Rune {
			text.WriteString(string(cases(c, tree.Flags)))
		}
	case syntax.OpCharClass:
		var class []rune
		for bounds := range slices.Chunk(tree.Rune, 2) {
			if len(class)+int(bounds[1]-bounds[0]) >= maxClass {
				return ""
			}
			for c := bounds[0]; c <= bounds[1]; c++ {
				class = append(class, c)
			}
		}
		return string(slices.DeleteFunc(class, func(c rune) bool { return !isSymbol(c) }))
	}
	return text.String()
}

// cases returns the characters that a literal one matches.
func cases(c rune, flags syntax.Flags) []rune {
	if flags&syntax.FoldCase != 0 && unicode.ToLower(c) != unicode.ToUpper(c) {
		return []rune{unicode.ToLower(c), unicode.ToUpper(c)}
	}
	return []rune{c}
}

// symbolsOf returns the different characters of a text, sorted.
func symbolsOf(text string) ([]rune, error) {
	symbols := []rune(norm.NFC.String(text))
	slices.Sort(symbols)
	symbols = slices.Compact(symbols)
	if i := slices.IndexFunc(symbols, func(c rune) bool { return !isSymbol(c) }); i >= 0 {
		return nil, fmt.Errorf("%+q cannot be a symbol: it is not a visible character of its own", symbols[i])
	}
	return symbols, nil
}

// isSymbol reports whether a character stays itself in a sample file, whatever its neighbours.
func isSymbol(c rune) bool {
	return unicode.IsPrint(c) && norm.NFC.IsNormalString(string(c)) && uniseg.GraphemeClusterCount(string([]rune{'a', c, c})) == 3
}

// positions returns the NFA whose states are the places in a program that follow a character.
func positions(program *syntax.Prog, alphabet []rune) *nfa.Automaton {
	// Assertions such as \b look at the character before, but only at its kind.
	type place struct {
		pc     uint32
		before rune
	}
	const edge = -1
	places := []place{{uint32(program.Start), edge}}
	number := map[place]int{places[0]: 0}
	var final []int
	var transitions []nfa.Transition
	for from := 0; from < len(places); from++ {
		at := places[from]
		for _, inst := range closure(program, at.pc, syntax.EmptyOpContext(at.before, edge)) {
			if inst.Op == syntax.InstMatch {
				final = append(final, from)
			}
		}
		for _, c := range alphabet {
			kind := ' '
			if syntax.IsWordChar(c) {
				kind = 'a'
			}
			for _, inst := range closure(program, at.pc, syntax.EmptyOpContext(at.before, c)) {
				if inst.Op == syntax.InstMatch || !inst.MatchRune(c) {
					continue
				}
				to := place{inst.Out, kind}
				if _, known := number[to]; !known {
					number[to] = len(places)
					places = append(places, to)
				}
				transitions = append(transitions, nfa.Transition{From: from, Symbol: string(c), To: number[to]})
			}
		}
	}
	return nfa.New(len(places), strings.Split(string(alphabet), ""), final, transitions)
}

// closure returns the instructions that read a character or match, and that pc leads to without reading.
func closure(program *syntax.Prog, pc uint32, context syntax.EmptyOp) []*syntax.Inst {
	var found []*syntax.Inst
	seen := map[uint32]bool{}
	var visit func(pc uint32)
	visit = func(pc uint32) {
		if seen[pc] {
			return
		}
		seen[pc] = true
		switch inst := &program.Inst[pc]; inst.Op {
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			visit(inst.Out)
			visit(inst.Arg)
		case syntax.InstNop, syntax.InstCapture:
			visit(inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				visit(inst.Out)
			}
		default:
			found = append(found, inst)
		}
	}
	visit(pc)
	return found
}
