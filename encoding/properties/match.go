package properties

import (
	"maps"
	"slices"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding/facts"
)

// A match says which of a program's statements are rules of a family.
type match struct {
	family  *family
	program *program.Program
	roles   map[program.Statement]role
	// names has, for a predicate of the family, that of the program.
	names map[program.Signature]program.Signature
	// checked are the predicates that the checker derives.
	checked map[program.Signature]bool
	// lacksChecker says that some rule of the checker is missing or changed.
	lacksChecker bool
}

// closestFamily returns the match with a family whose whole checker the program
// has, or else with the one that it shares the most rules with.
func closestFamily(p *program.Program) (best *match) {
	shapes := shapesOf(p)
	for _, name := range slices.Sorted(maps.Keys(families)) {
		m := matchFamily(p, shapes, families[name])
		switch {
		case best == nil, best.lacksChecker && !m.lacksChecker:
			best = m
		case best.lacksChecker == m.lacksChecker && len(m.roles) > len(best.roles):
			best = m
		}
	}
	return best
}

func shapesOf(p *program.Program) []shape {
	shapes := make([]shape, len(p.Statements))
	for i, statement := range p.Statements {
		shapes[i] = shapeOf(p, statement)
	}
	return shapes
}

func matchFamily(p *program.Program, shapes []shape, f *family) *match {
	m := &match{
		family: f, program: p, roles: map[program.Statement]role{},
		names: map[program.Signature]program.Signature{}, checked: map[program.Signature]bool{},
	}
	for _, rule := range f.rules() {
		found := false
		for i, statement := range p.Statements {
			if _, taken := m.roles[statement]; !taken && m.canBe(shapes[i], rule) {
				m.add(statement, shapes[i], rule)
				found = true
				break
			}
		}
		m.lacksChecker = m.lacksChecker || !found && rule.role == checker
	}
	return m
}

// canBe reports whether a shape is that of a rule, under a one-to-one renaming
// of predicates that agrees with the rules matched so far.
func (m *match) canBe(s shape, rule familyRule) bool {
	if s.text != rule.text {
		return false
	}
	names := maps.Clone(m.names)
	for i, theirs := range rule.predicates {
		ours := s.predicates[i]
		known, isKnown := names[theirs]
		switch {
		case isKnown && known != ours:
			return false
		case isKnown:
		case slices.Contains(slices.Collect(maps.Values(names)), ours):
			return false
		case rule.role == symmetryBreaking && rule.isConstraint && ours != theirs:
			return false // Such a constraint may be left out, so a likeness in form is not enough.
		default:
			names[theirs] = ours
		}
	}
	return true
}

func (m *match) add(statement program.Statement, s shape, rule familyRule) {
	m.roles[statement] = rule.role
	for i, theirs := range rule.predicates {
		m.names[theirs] = s.predicates[i]
	}
	program.Occurrences(statement.Node, func(o program.Occurrence) {
		if rule.role == checker && o.Role == program.Derived {
			m.checked[o.Signature] = true
		}
	})
}

// others returns the statements that count and are neither the checker nor its symmetry breaking.
func (m *match) others() []program.Statement {
	return slices.DeleteFunc(slices.Clone(m.program.Statements), func(statement program.Statement) bool {
		role, matched := m.roles[statement]
		return hasNoEffect(statement) || matched && role != replaceable
	})
}

func (m *match) isUnchanged() bool {
	added := slices.ContainsFunc(m.others(), func(statement program.Statement) bool {
		_, matched := m.roles[statement]
		return !matched
	})
	return !added && len(m.roles) == len(m.family.rules()) && slices.Equal(optionComments(m.program), optionComments(m.family.parsed()))
}

// isSound reports whether the checker is whole and nothing interferes with it.
// Whatever else the program does, each answer set then passes the checker.
func (m *match) isSound() bool {
	if m.lacksChecker {
		return false
	}
	for _, statement := range m.program.Statements {
		if role, matched := m.roles[statement]; matched && role == checker {
			continue
		}
		interferes := mentions(statement, func(o program.Occurrence) bool {
			fact, isFact := facts.Lookup(o.Signature)
			isInput := isFact && fact.IsPaper()
			return o.Role == program.Derived && (m.checked[o.Signature] || isInput)
		})
		if interferes || !derivesOnlyStatesAndSymbols(statement) {
			return false
		}
	}
	return true
}

// dependsOnWords reports whether a statement reads the words, or anything that the family derives from them.
func (m *match) dependsOnWords(statement program.Statement) bool {
	return m.usesSymmetry(statement) || mentions(statement, func(o program.Occurrence) bool {
		fact, isFact := facts.Lookup(o.Signature)
		isDerivedFromWords := m.checked[o.Signature] && o.Signature != Delta
		isFactOfWords := isFact && fact.IsGivenTo(m.program) && fact.DependsOnWords()
		return isDerivedFromWords || isFactOfWords
	})
}

// derivesOnlyStatesAndSymbols reports whether the arguments of each delta and
// final that a statement derives are sure to be states and symbols.
func derivesOnlyStatesAndSymbols(statement program.Statement) bool {
	derived := map[syntax.Node]bool{}
	program.Occurrences(statement.Node, func(o program.Occurrence) {
		if o.Role == program.Derived && (o.Signature == Delta || o.Signature == Final) {
			derived[o.Node] = true
		}
	})
	sure := true
	walk(statement.Node, func(atom syntax.Node, above []syntax.Node) {
		if !derived[atom] {
			return
		}
		binders := positiveAtoms(statement.Node.Find(syntax.Body))
		for _, node := range above {
			binders = append(binders, positiveAtoms(node.Find(syntax.Condition))...)
		}
		for arguments := range atom.Children() {
			for i := range arguments.Len() {
				sure = sure && isBound(arguments.Child(i), column{signatureOf(atom, arguments), i}, binders)
			}
		}
	})
	return sure
}

// isBound reports whether a term is sure to be a state or a symbol, whichever its column holds.
func isBound(term syntax.Node, at column, binders []syntax.Node) bool {
	columns := stateColumns
	if slices.Contains(symbolColumns, at) {
		columns = symbolColumns
	}
	switch term.Kind() {
	case syntax.Number:
		return slices.Contains(stateColumns, at) && term.Text() == "0"
	case syntax.String:
		return slices.Contains(symbolColumns, at) && term.Text() != `""`
	case syntax.Variable:
		return slices.ContainsFunc(binders, func(atom syntax.Node) bool {
			return slices.ContainsFunc(columns, func(c column) bool { return c.termIn(atom) == term.Text() })
		})
	}
	return false
}
