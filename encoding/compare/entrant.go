package compare

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"nfa-lsp/encoding"
)

// maxEntrants is the most entrants that one name may stand for.
const maxEntrants = 100

// An Entrant is an encoding with its own constants, and the cores that each of its runs takes.
type Entrant struct {
	Encoding *encoding.Encoding
	// Cores is zero for the usual number: one for clingo, and all for a backtracking method.
	Cores int
	// Constants override those of the samples' tasks.
	Constants map[string]string
}

// entrantPattern matches ENCODING:NAME=VALUE:NAME=VALUE@CORES, of which only
// the first part must be there. A path may have a colon or an @ of its own.
var entrantPattern = regexp.MustCompile(`(?s)^(.*?)((?::[\w']+=[^:]*?)*)(?:@([1-9]\d{0,8}))?$`)

// LoadEntrants returns the entrants that a name such as "mine.lp:depth=3@8"
// stands for. A range, as in "depth=1..3", gives one for each of its values.
func LoadEntrants(name string, load func(name string) (*encoding.Encoding, error)) ([]Entrant, error) {
	parts := entrantPattern.FindStringSubmatch(strings.TrimSpace(name))
	e, err := load(parts[1])
	if err != nil {
		return nil, err
	}
	cores, _ := strconv.Atoi(parts[3]) // It is 0 if none are given.
	entrants := []Entrant{{Encoding: e, Cores: cores, Constants: map[string]string{}}}
	for _, definition := range strings.Split(parts[2], ":")[1:] {
		entrants, err = withConstant(entrants, definition)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return entrants, nil
}

// withConstant returns each of the entrants of one encoding once for each value of a definition.
func withConstant(entrants []Entrant, definition string) ([]Entrant, error) {
	name, value, _ := strings.Cut(definition, "=")
	var defined []Entrant
	for _, entrant := range entrants {
		for _, value := range valuesOf(value) {
			entrant.Constants = maps.Clone(entrant.Constants)
			if err := encoding.AddConstant(entrant.Constants, name+"="+value); err != nil {
				return nil, err
			}
			defined = append(defined, entrant)
		}
	}
	switch {
	case len(defined) == 0 || len(defined) > maxEntrants:
		return nil, fmt.Errorf("the ranges must give from 1 to %d sets of constants", maxEntrants)
	case !entrants[0].mentions(name):
		return nil, fmt.Errorf("the encoding has no constant %s", name)
	}
	return defined, nil
}

// valuesOf returns the numbers of a range such as 1..3, or else the value
// itself. It stops after one number too many.
func valuesOf(value string) []string {
	first, last, _ := strings.Cut(value, "..")
	low, lowErr := strconv.Atoi(first)
	high, highErr := strconv.Atoi(last)
	if lowErr != nil || highErr != nil {
		return []string{value}
	}
	var values []string
	for n := low; n <= high && len(values) <= maxEntrants; n++ {
		values = append(values, strconv.Itoa(n))
	}
	return values
}

// mentions reports whether a constant can have an effect. A misspelt one would
// give rows that differ in nothing but their names.
func (e Entrant) mentions(constant string) bool {
	if !e.usesClingo() {
		return constant == "seed"
	}
	word := regexp.MustCompile(`(^|[^\w'])` + regexp.QuoteMeta(constant) + `[^\w']`)
	for _, file := range e.Encoding.Program.Files {
		if word.MatchString(file.Text) {
			return true
		}
	}
	return false
}

// Name returns the entrant as [LoadEntrants] reads it.
func (e Entrant) Name() string {
	var name strings.Builder
	name.WriteString(e.Encoding.Name)
	for _, constant := range slices.Sorted(maps.Keys(e.Constants)) {
		fmt.Fprintf(&name, ":%s=%s", constant, e.Constants[constant])
	}
	if e.Cores > 0 {
		fmt.Fprintf(&name, "@%d", e.Cores)
	}
	return name.String()
}

func (e Entrant) usesClingo() bool { return e.Encoding.HasRules() }

// cores returns how many cores a run takes, of so many in all.
func (e Entrant) cores(jobs int) int {
	if e.usesClingo() {
		return cmp.Or(e.Cores, 1)
	}
	return cmp.Or(e.Cores, min(jobs, runtime.GOMAXPROCS(0)))
}

// share returns how many of all jobs a run keeps from the others. Where the
// jobs are a cluster's, the methods still have to share this machine.
func (e Entrant) share(jobs int) int {
	if local := runtime.GOMAXPROCS(0); !e.usesClingo() && jobs > local {
		return min(jobs, (e.cores(jobs)*jobs+local-1)/local)
	}
	return e.cores(jobs)
}
