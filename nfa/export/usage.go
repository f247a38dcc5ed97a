package export

import (
	"context"
	"fmt"
	"math"

	"github.com/dustin/go-humanize/english"

	"nfa-lsp/nfa"
)

// Usage says how many times a sample's positive words take each transition. It is nil if that is not known.
type Usage = map[nfa.Transition]int

// WithUsage returns the format so that it shows how often each transition is used, if it has a place for that.
func (f Format) WithUsage(count func(*nfa.Automaton) Usage) Format {
	switch name := f.Name; name {
	case "dot":
		f.Write = func(_ context.Context, a *nfa.Automaton) ([]byte, error) {
			return []byte(dotWithUsage(a, count(a))), nil
		}
	case "svg", "png":
		f.Write = func(ctx context.Context, a *nfa.Automaton) ([]byte, error) { return draw(ctx, name, a, count(a)) }
	}
	return f
}

// penWidth is the attribute that makes a line heavier by half a point for ten times the uses.
func penWidth(uses int) string {
	return fmt.Sprintf("penwidth=%.1f", 1+math.Log10(float64(max(uses, 1)))/2)
}

// usageAttributes returns the width and tooltip of an edge. They must follow its label, since readers take the first label on a line for the symbol.
func usageAttributes(usage Usage, classes nfa.Classes, t nfa.Transition) string {
	if usage == nil {
		return ""
	}
	subject := "used "
	if class, isMember := classes[t.Symbol]; isMember {
		subject, t.Symbol = "its class is used ", class
	}
	return fmt.Sprintf(", %s, tooltip=%q", penWidth(usage[t]), subject+english.Plural(usage[t], "time", ""))
}
