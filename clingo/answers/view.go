package answers

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"nfa-lsp/clingo"
)

// These keep a view small enough to send and draw at once, however large the answer is.
const (
	// pageSize is how many atoms a group lists at first.
	pageSize = 100
	// pagesPerExpansion is how many pages each request for more adds.
	pagesPerExpansion = 10
	maxGroups         = 200
)

// A Change says how an atom differs from the answer that is compared with.
type Change string

// The changes.
const (
	Unchanged Change = ""
	Added     Change = "added"
	Removed   Change = "removed"
)

// A Selection says which atoms a reader wants to see.
type Selection struct {
	// Filter is words that an atom must all contain, in any case.
	Filter      string `json:"filter"`
	ChangesOnly bool   `json:"changesOnly"`
	// Expanded counts, by the name of a group, how often the reader has asked for more of it.
	Expanded map[string]int `json:"expanded"`
}

// An Atom is one entry of a group.
type Atom struct {
	Text   clingo.Term `json:"text"`
	Change Change      `json:"change,omitempty"`
}

// A Group is the atoms of one predicate that pass the filter.
type Group struct {
	Name string `json:"name"`
	// Count is the number of atoms in the answer, so it includes Added and not Removed.
	Count   int `json:"count"`
	Added   int `json:"added"`
	Removed int `json:"removed"`
	// Atoms has the changed ones first. More counts those that did not fit.
	Atoms []Atom `json:"atoms"`
	More  int    `json:"more"`
}

// A View is an answer set laid out for a reader.
type View struct {
	Groups     []Group `json:"groups"`
	MoreGroups int     `json:"moreGroups"`
	// The sums over all groups, also those that are not listed.
	Count   int `json:"count"`
	Added   int `json:"added"`
	Removed int `json:"removed"`
}

// View lays the set out. If other is not nil, it marks the changes from other to this set.
func (s *Set) View(other *Set, selection Selection) View {
	now, before := s.groups(), cmp.Or(other, s).groups()
	names := slices.AppendSeq(slices.Collect(maps.Keys(now)), maps.Keys(before))
	slices.SortFunc(names, compareGroups)
	view := View{Groups: []Group{}}
	for _, name := range slices.Compact(names) {
		group := selection.group(name, before[name], now[name])
		view.Count += group.Count
		view.Added += group.Added
		view.Removed += group.Removed
		switch {
		case len(group.Atoms) == 0:
		case len(view.Groups) < maxGroups:
			view.Groups = append(view.Groups, group)
		default:
			view.MoreGroups++
		}
	}
	return view
}

func (s Selection) group(name string, before, now []clingo.Term) Group {
	group := Group{Name: name}
	words := strings.Fields(strings.ToLower(s.Filter))
	var changed, unchanged []Atom
	merge(before, now, func(atom Atom) {
		if !containsAll(atom.Text, words) {
			return
		}
		switch atom.Change {
		case Added:
			group.Added++
			changed = append(changed, atom)
		case Removed:
			group.Removed++
			changed = append(changed, atom)
		case Unchanged:
			unchanged = append(unchanged, atom)
		}
	})
	group.Count = group.Added + len(unchanged)
	atoms := changed
	if !s.ChangesOnly {
		atoms = append(atoms, unchanged...)
	}
	expansions := min(max(s.Expanded[name], 0), len(atoms))
	listed := min(len(atoms), pageSize*(1+pagesPerExpansion*expansions))
	group.Atoms, group.More = atoms[:listed], len(atoms)-listed
	return group
}

func containsAll(atom clingo.Term, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(string(atom)), word) })
}

// merge visits the atoms of two sorted lists in order, each once.
func merge(before, now []clingo.Term, visit func(Atom)) {
	for len(before) > 0 || len(now) > 0 {
		both := len(before) > 0 && len(now) > 0
		switch {
		case both && before[0] == now[0]:
			visit(Atom{now[0], Unchanged})
			before, now = before[1:], now[1:]
		case len(now) == 0 || both && Compare(before[0], now[0]) < 0:
			visit(Atom{before[0], Removed})
			before = before[1:]
		default:
			visit(Atom{now[0], Added})
			now = now[1:]
		}
	}
}
