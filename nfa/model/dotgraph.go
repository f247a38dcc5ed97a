package model

import (
	"errors"
	"fmt"
	"html"
	"regexp"
	"strings"
	"sync"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"nfa-lsp/nfa/export"
)

// maxSubgraphs bounds the depth of recursion, both in gonum's parser and here.
const maxSubgraphs = 100_000

// A graph is a DOT file with its subgraphs flattened and its defaults applied.
type graph struct {
	name     string
	nodes    []*node // in the order of their first mention
	byName   map[string]*node
	edges    []edge
	strict   bool
	mentions []*node // each mention of a node, so that a subgraph is a range of these
}

type node struct {
	name string
	attributes
}

type edge struct {
	from, to *node
	attributes
}

func (e edge) String() string { return fmt.Sprintf("%s -> %s", e.from.name, e.to.name) }

// attributes are those of a node or an edge that bear on the automaton.
type attributes struct{ label, shape, style, peripheries, symbol string }

func (a attributes) with(list []*ast.Attr) attributes {
	for _, attribute := range list {
		value := unquote(attribute.Val)
		switch unquote(attribute.Key) {
		case "label":
			a.label = value
		case "shape":
			a.shape = strings.ToLower(value)
		case "style":
			a.style = value
		case "peripheries":
			a.peripheries = value
		case export.DOTSymbol:
			a.symbol = value
		}
	}
	return a
}

// defaults are what node and edge statements have set so far. A subgraph changes only its own copy.
type defaults struct{ node, edge attributes }

var (
	htmlTag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<[^>]*>`)
	})
	htmlEntity = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`&#?\w+;`)
	})
	unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, "\\\r\n", "")
	// parserPlace matches where gonum's parser says that it stopped.
	parserPlace = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d+):(\d+): (error: )?`)
	})
)

// unquote returns the text that Graphviz shows for an identifier.
func unquote(id string) string {
	switch {
	case strings.HasPrefix(id, `"`):
		id = unescape.Replace(id[1 : len(id)-1])
	case strings.HasPrefix(id, "<"):
		id = htmlTag().ReplaceAllString(id[1:len(id)-1], "")
	}
	if !strings.Contains(id, "&") {
		return id
	}
	return htmlEntity().ReplaceAllStringFunc(id, html.UnescapeString)
}

func parseGraph(text string) (*graph, error) {
	if strings.Count(text, "{") > maxSubgraphs || strings.Count(text, "->") > maxSize {
		return nil, errTooLarge
	}
	file, err := dot.ParseString(text + "\n") // A comment in the last line needs its line break.
	if err != nil {
		message := parserPlace().ReplaceAllString(err.Error(), "line $1, column $2: ")
		return nil, fmt.Errorf("this is not valid DOT: %s", strings.ReplaceAll(message, "graphx", "graph")) // gonum calls the keyword graphx.
	}
	if len(file.Graphs) > 1 {
		return nil, fmt.Errorf("this file holds %d graphs. Save one of them in a file of its own", len(file.Graphs))
	}
	if !file.Graphs[0].Directed {
		return nil, errors.New("the edges of this graph have no direction. Write an automaton as a digraph")
	}
	g := &graph{name: unquote(file.Graphs[0].ID), byName: map[string]*node{}, strict: file.Graphs[0].Strict}
	return g, g.addStatements(file.Graphs[0].Stmts, defaults{})
}

func (g *graph) addStatements(statements []ast.Stmt, scope defaults) error {
	for _, statement := range statements {
		var err error
		switch s := statement.(type) {
		case *ast.NodeStmt:
			n := g.mention(s.Node, scope)
			n.attributes = n.with(s.Attrs)
		case *ast.EdgeStmt:
			err = g.addEdges(s, scope)
		case *ast.Subgraph:
			err = g.addStatements(s.Stmts, scope)
		case *ast.AttrStmt:
			switch s.Kind {
			case ast.NodeKind:
				scope.node = scope.node.with(s.Attrs)
			case ast.EdgeKind:
				scope.edge = scope.edge.with(s.Attrs)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mention returns a node. At its first mention it gets the defaults.
func (g *graph) mention(mentioned *ast.Node, scope defaults) *node {
	name := unquote(mentioned.ID)
	if g.byName[name] == nil {
		g.byName[name] = &node{name, scope.node}
		g.nodes = append(g.nodes, g.byName[name])
	}
	g.mentions = append(g.mentions, g.byName[name])
	return g.byName[name]
}

// addEdges adds the edges of a statement such as a -> b -> {c d}.
func (g *graph) addEdges(statement *ast.EdgeStmt, scope defaults) error {
	shared := scope.edge.with(statement.Attrs)
	sources, err := g.endpoints(statement.From, scope)
	if err != nil {
		return err
	}
	for link := statement.To; link != nil; link = link.To {
		targets, err := g.endpoints(link.Vertex, scope)
		if err != nil {
			return err
		}
		if len(g.edges)+len(sources)*len(targets) > maxSize {
			return errTooLarge
		}
		for _, from := range sources {
			for _, to := range targets {
				g.edges = append(g.edges, edge{from, to, shared})
			}
		}
		sources = targets
	}
	return nil
}

// endpoints returns the nodes at one end of an edge, which may be a subgraph.
func (g *graph) endpoints(vertex ast.Vertex, scope defaults) ([]*node, error) {
	first := len(g.mentions)
	switch v := vertex.(type) {
	case *ast.Node:
		g.mention(v, scope)
	case *ast.Subgraph:
		if err := g.addStatements(v.Stmts, scope); err != nil {
			return nil, err
		}
	}
	return g.mentions[first:], nil
}
