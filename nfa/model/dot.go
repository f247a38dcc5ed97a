package model

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
)

// dotStart matches the comments and the header with which a DOT file starts.
var dotStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(\s|(//|#).*\n|/\*(?s:.*?)\*/)*(strict\s+)?digraph\b\s*("[^"]*"|[\pL\pN_.]*)\s*\{`)
})

func isDOT(text string) bool {
	const headerBytes = 64 << 10
	return dotStart().MatchString(text[:min(len(text), headerBytes)])
}

func readDOT(budget *nfa.Budget, text string, _ Options) (Model, error) {
	g, err := parseGraph(text)
	if err != nil {
		return Model{}, err
	}
	if err := checkAcceptor(g); err != nil {
		return Model{}, err
	}
	b, markers, states := newBuilder(), startMarkers(g), map[*node]int{}
	for _, n := range g.nodes {
		if !markers[n] {
			states[n] = b.addState()
		}
		if n.isFinal() {
			b.final = append(b.final, states[n])
		}
	}
	connected := map[[2]*node]bool{}
	for _, e := range g.edges {
		switch {
		case e.isInvisible() && e.label == "":
			// It only helps the layout.
		case markers[e.from]:
			b.initial = append(b.initial, states[e.to])
		case g.strict && connected[[2]*node{e.from, e.to}]:
			return Model{}, fmt.Errorf("a strict graph keeps only one of the edges %v. Remove the word strict", e)
		default:
			connected[[2]*node{e.from, e.to}] = true
			if err := addEdge(b, states[e.from], states[e.to], e); err != nil {
				return Model{}, err
			}
		}
	}
	if len(b.initial) == 0 {
		return Model{}, errors.New("no state is initial. Mark one by an edge without a label, as in `__start0 -> s0`")
	}
	// Otherwise any two machines of another kind would both accept nothing, and so be reported as equivalent.
	if len(b.final) == 0 && g.name != export.DOTName {
		return Model{}, errors.New("no state has shape=doublecircle, so this is not a DFA or an NFA. If it is meant to accept no word, add a lone node of that shape")
	}
	return b.build(budget)
}

func (a attributes) isFinal() bool {
	return a.shape == "doublecircle" || a.shape == "doubleoctagon" || a.peripheries == "2"
}

func (a attributes) isInvisible() bool { return strings.Contains(a.style, "invis") }

// isOutlined reports whether a node is drawn as a state would be.
func (a attributes) isOutlined() bool {
	return !a.isInvisible() && !slices.Contains([]string{"none", "point", "plain", "plaintext"}, a.shape)
}

// startMarkers returns the nodes that are not states, but only point at the initial ones.
func startMarkers(g *graph) map[*node]bool {
	markers := map[*node]bool{}
	for _, e := range g.edges {
		markers[e.from] = e.from.looksLikeStartMarker()
	}
	for _, e := range g.edges {
		markers[e.to] = false
		label := strings.TrimSpace(e.label)
		isStartCaption := strings.EqualFold(label, "start") && !e.from.isOutlined()
		if label != "" && !isStartCaption {
			markers[e.from] = false
		}
	}
	return markers
}

func (n *node) looksLikeStartMarker() bool {
	if n.isFinal() {
		return false
	}
	name := strings.ToLower(n.name)
	hasMarkerName := name == "" || strings.Contains(name, "start") || strings.Contains(name, "init")
	return hasMarkerName || !n.isOutlined()
}

// checkAcceptor refuses the machines with outputs that AALpy and LearnLib write in the same dialect.
func checkAcceptor(g *graph) error {
	hasFinal := slices.ContainsFunc(g.nodes, func(n *node) bool { return n.isFinal() })
	// Where there are final states, a slash without blanks around it is part of a symbol.
	outputSeparator := "/"
	if hasFinal {
		outputSeparator = " / "
	}
	for _, e := range g.edges {
		if strings.Contains(e.label, outputSeparator) && e.symbol == "" {
			return fmt.Errorf("the edge %v has the label %q, as in a Mealy machine or a pushdown automaton. Only a DFA or an NFA can be read. If the label is one symbol, add %s=%s to the edge",
				e, e.label, export.DOTSymbol, export.DOTLiteral)
		}
	}
	for _, n := range g.nodes {
		hasOutputField := n.shape == "record" && strings.Contains(n.label, "|")
		hasOutputInLabel := !hasFinal && strings.ContainsAny(n.label, "|/")
		if hasOutputField || hasOutputInLabel {
			return fmt.Errorf("the node %s has the label %q, as in a Moore machine. Only a DFA or an NFA can be read", n.name, n.label)
		}
	}
	return nil
}

func addEdge(b *builder, from, to int, e edge) error {
	switch e.symbol {
	case export.DOTLiteral:
		return b.addPath(from, to, e.label)
	case export.DOTQuoted:
		symbol, err := strconv.Unquote(e.label)
		if err != nil {
			return fmt.Errorf("the edge %v has %s=%s, but its label is not a quoted string. Quote the label, or remove that attribute", e, export.DOTSymbol, export.DOTQuoted)
		}
		return b.addPath(from, to, symbol)
	}
	if e.label == "" {
		return fmt.Errorf("the edge %v has no label. Give it a symbol, or ε for the empty word. If it marks the initial state, give its source shape=none", e)
	}
	symbols := listedSymbols(e.label)
	if symbols != nil {
		b.warnOnce("the label %q is read as a choice of %d symbols. If it is one symbol, add %s=%s to its edge", e.label, len(symbols), export.DOTSymbol, export.DOTLiteral)
	} else if trimmed := strings.TrimSpace(e.label); trimmed != "" {
		symbols = []string{trimmed} // People pad a label to keep it off its edge.
	} else {
		symbols = []string{e.label}
	}
	for _, symbol := range symbols {
		word := []string{symbol}
		if export.IsEmptyWordLabel(symbol) {
			word = nil
		}
		if slices.Contains([]string{"eps", "epsilon", "lambda"}, strings.ToLower(symbol)) {
			b.warnOnce("the label %q is read as a symbol. Write ε for the empty word", symbol)
		}
		if err := b.addPath(from, to, word...); err != nil {
			return err
		}
	}
	return nil
}
