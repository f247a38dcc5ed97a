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
	"sync"

	"nfa-lsp/encoding"
)

// maxConfigurations is the most configurations that one name may stand for.
const maxConfigurations = 100

// A Configuration is an encoding with its own constants, and the cores that each of its runs takes.
type Configuration struct {
	Encoding *encoding.Encoding
	// Cores is zero for the usual number: one for clingo, and all for a backtracking method.
	Cores int
	// Constants override those of the samples' tasks.
	Constants map[string]string
}

// configurationPattern matches ENCODING:NAME=VALUE:NAME=VALUE@CORES, of which only
// the first part must be there. A path may have a colon or an @ of its own.
var configurationPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(.*?)((?::[\w']+=[^:]*?)*)(?:@([1-9]\d{0,8}))?$`)
})

// LoadConfigurations returns the configurations that a name such as "mine.lp:depth=3@8"
// stands for. A range, as in "depth=1..3", gives one for each of its values.
func LoadConfigurations(name string, load func(name string) (*encoding.Encoding, error)) ([]Configuration, error) {
	parts := configurationPattern().FindStringSubmatch(strings.TrimSpace(name))
	e, err := load(parts[1])
	if err != nil {
		return nil, err
	}
	cores, _ := strconv.Atoi(parts[3]) // It is 0 if none are given.
	configurations := []Configuration{{Encoding: e, Cores: cores, Constants: map[string]string{}}}
	for _, definition := range strings.Split(parts[2], ":")[1:] {
		configurations, err = withConstant(configurations, definition)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return configurations, nil
}

// withConstant returns each of the configurations of one encoding once for each value of a definition.
func withConstant(configurations []Configuration, definition string) ([]Configuration, error) {
	name, value, _ := strings.Cut(definition, "=")
	var defined []Configuration
	for _, configuration := range configurations {
		for _, value := range valuesOf(value) {
			configuration.Constants = maps.Clone(configuration.Constants)
			if err := encoding.AddConstant(configuration.Constants, name+"="+value); err != nil {
				return nil, err
			}
			defined = append(defined, configuration)
		}
	}
	switch {
	case len(defined) == 0 || len(defined) > maxConfigurations:
		return nil, fmt.Errorf("the ranges must give from 1 to %d sets of constants", maxConfigurations)
	case !configurations[0].mentions(name):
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
	for n := low; n <= high && len(values) <= maxConfigurations; n++ {
		values = append(values, strconv.Itoa(n))
	}
	return values
}

// mentions reports whether a constant can have an effect. A misspelt one would
// give rows that differ in nothing but their names.
func (c Configuration) mentions(constant string) bool {
	if !c.usesClingo() {
		return constant == "seed"
	}
	word := regexp.MustCompile(`(^|[^\w'])` + regexp.QuoteMeta(constant) + `[^\w']`)
	for _, file := range c.Encoding.Program.Files {
		if word.MatchString(file.Text) {
			return true
		}
	}
	return false
}

// Name returns the configuration as [LoadConfigurations] reads it.
func (c Configuration) Name() string {
	var name strings.Builder
	name.WriteString(c.Encoding.Name)
	for _, constant := range slices.Sorted(maps.Keys(c.Constants)) {
		fmt.Fprintf(&name, ":%s=%s", constant, c.Constants[constant])
	}
	if c.Cores > 0 {
		fmt.Fprintf(&name, "@%d", c.Cores)
	}
	return name.String()
}

func (c Configuration) usesClingo() bool { return c.Encoding.HasRules() }

// cores returns how many cores a run takes, of so many in all.
func (c Configuration) cores(jobs int) int {
	if c.usesClingo() {
		return cmp.Or(c.Cores, 1)
	}
	return cmp.Or(c.Cores, min(jobs, runtime.GOMAXPROCS(0)))
}

// share returns how many of all jobs a run keeps from the others. Where the
// jobs are a cluster's, the methods still have to share this machine.
func (c Configuration) share(jobs int) int {
	if local := runtime.GOMAXPROCS(0); !c.usesClingo() && jobs > local {
		return min(jobs, (c.cores(jobs)*jobs+local-1)/local)
	}
	return c.cores(jobs)
}
