package family

import (
	"maps"
	"slices"
	"strings"
)

// A Run is one way to run a file: what clingo gets on its command line.
type Run struct {
	// Paths are the main files, the encoding first.
	Paths     []string
	Constants map[string]string
	// Explicit says that a declaration names the files.
	Explicit bool
}

// maxRuns bounds the product of a declaration's patterns.
const maxRuns = 10_000

// Runs returns the ways to run the index's file, the most complete first. An
// encoding has one for each instance, and an instance one for each encoding.
func (x *Index) Runs() (runs []Run) {
	if !x.Own.IsInstance() || x.Own.isDeclared() {
		return x.runsOf(x.Own)
	}
	for _, consumer := range x.consumers(x.Own) {
		runs = append(runs, slices.DeleteFunc(x.runsOf(consumer), func(run Run) bool {
			return !slices.ContainsFunc(run.Paths, func(path string) bool { return x.byPath[path] == x.Own })
		})...)
	}
	if runs == nil {
		return x.runsOf(x.Own)
	}
	return runs
}

func (x *Index) runsOf(u *Unit) (runs []Run) {
	// A line without files sets its constants for all runs.
	common := map[string]string{}
	for _, d := range u.Files[0].declarations {
		if len(d.Names) == 0 {
			maps.Copy(common, d.Constants)
		}
	}
	if u.isDeclared() {
		for _, d := range u.Files[0].declarations {
			constants := maps.Clone(common)
			maps.Copy(constants, d.Constants)
			for _, paths := range x.expand(u, d) {
				runs = append(runs, Run{Paths: paths, Constants: constants, Explicit: true})
			}
		}
	} else {
		for _, paths := range x.guessRuns(u) {
			runs = append(runs, Run{Paths: paths, Constants: common})
		}
	}
	if runs == nil {
		runs = []Run{{Paths: []string{u.Path()}, Constants: common}}
	}
	return runs
}

// expand returns a list of paths for each way to match a declaration's patterns.
func (x *Index) expand(u *Unit, d Declaration) [][]string {
	if len(d.Names) == 0 {
		return nil
	}
	lists := [][]string{{u.Path()}}
	for _, name := range d.Names {
		matches := x.matches(d, name)
		others := slices.DeleteFunc(slices.Clone(matches), func(path string) bool { return x.byPath[path] == u })
		if len(matches) > 0 && len(others) == 0 {
			continue // The file names itself.
		}
		var longer [][]string
		for _, list := range lists {
			for _, path := range others[:min(len(others), maxRuns-len(longer))] {
				longer = append(longer, append(slices.Clip(list), path))
			}
		}
		lists = longer
	}
	return lists
}

func (x *Index) guessRuns(u *Unit) (lists [][]string) {
	for _, units := range combine(u, x.suppliers(u)) {
		lists = append(lists, Paths(units))
	}
	// What was too large to read is most likely an instance.
	for _, path := range x.Unread {
		if len(u.lacking) > 0 && !u.closed && IsBelow(x.locate(path), u.location) {
			lists = append(lists, []string{u.Path(), path})
		}
	}
	return lists
}

// combine returns a unit with each of its suppliers in turn. Further suppliers
// join if they add what is still lacking and are no alternative to one that is there.
func combine(u *Unit, suppliers []*Unit) (runs [][]*Unit) {
	byPath := func(a, b *Unit) int { return strings.Compare(a.Path(), b.Path()) }
	suppliers = slices.SortedFunc(slices.Values(suppliers), byPath)
	type combination struct {
		units   []*Unit
		missing int
	}
	var found []combination
	seen := map[string]bool{}
	for _, first := range suppliers {
		run := []*Unit{u, first}
		lacking := lackedBy(run)
		for i := 0; i < len(suppliers) && len(lacking) > 0; i++ {
			isAlternative := func(chosen *Unit) bool { return overlap(chosen, suppliers[i], u) }
			if slices.ContainsFunc(lacking, suppliers[i].supplies) && !slices.ContainsFunc(run[1:], isAlternative) {
				run = append(run, suppliers[i])
				lacking = lackedBy(run)
			}
		}
		slices.SortFunc(run[1:], byPath)
		if key := strings.Join(Paths(run), "\x00"); !seen[key] {
			seen[key] = true
			found = append(found, combination{run, len(lacking)})
		}
	}
	slices.SortStableFunc(found, func(a, b combination) int { return a.missing - b.missing })
	for _, c := range found {
		runs = append(runs, c.units)
	}
	return runs
}

// overlap reports whether two suppliers supply the same predicate to a unit.
func overlap(a, b, u *Unit) bool {
	for _, signature := range u.lacking {
		if a.supplies(signature) && b.supplies(signature) {
			return true
		}
	}
	return false
}
