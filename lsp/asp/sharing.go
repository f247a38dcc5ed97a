package asp

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/analysis"
	"nfa-lsp/clingo/family"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/source"
)

// maxMentions is the most places that are listed, and the most statements in
// other files that a renaming changes. More would take an editor minutes.
const maxMentions = 50_000

// A search finds a predicate or a constant in all the files that share it.
type search struct {
	request        *feature.Request
	neighbourhood  *encoding.Neighbourhood
	symbol         analysis.Symbol
	words          []string // the symbol's name, and a new one
	sure, doubtful family.Shared

	parsed   map[*source.File]*syntax.File
	mentions int
}

func newSearch(r *feature.Request, symbol analysis.Symbol, otherWords ...string) *search {
	s := &search{
		request: r, symbol: symbol, words: append([]string{symbol.Text()}, otherWords...), parsed: map[*source.File]*syntax.File{},
		neighbourhood: encoding.Around(r.Context, r.File, r.Surroundings(r.File), family.Search),
	}
	if own := s.neighbourhood.Index.Own; !symbol.IsShared() {
		s.sure.Units = append([]*family.Unit{own}, own.Roots()...)
		return s
	}
	name := family.Name{Signature: program.Signature{Name: symbol.Text(), Arity: symbol.Arity}, IsConstant: symbol.Kind == syntax.Constant}
	s.sure, s.doubtful = s.neighbourhood.Index.Sharing(r.Context, name)
	return s
}

// parse parses a file. Of any but the request's it keeps only the summary, and the statements with one of the words.
func (s *search) parse(file *source.File) *syntax.File {
	if file == s.request.File {
		return s.request.Syntax(file)
	}
	if s.parsed[file] == nil {
		s.parsed[file] = family.ParseAlso(file, func(statement syntax.Node) bool {
			has := func(word string) bool { return syntax.HasWord(statement.Text(), word) }
			if s.isFull() || !slices.ContainsFunc(s.words, has) {
				return false
			}
			s.mentions++
			return true
		})
	}
	return s.parsed[file]
}

func (s *search) isFull() bool { return s.mentions > maxMentions }

// programs yields the programs of the outermost units, until the request is cancelled.
func (s *search) programs(units []*family.Unit) iter.Seq[*analysis.Analysis] {
	return func(yield func(*analysis.Analysis) bool) {
		for _, unit := range family.Outermost(units) {
			if s.request.Context.Err() != nil || !yield(s.neighbourhood.AnalyzeUnit(unit, s.parse)) {
				return
			}
		}
	}
}

func (l *language) references(r *feature.Request) []source.Location {
	symbol, ok := symbolAt(r, l.mainProgram(r))
	if !ok {
		return nil
	}
	wanted := func(reference analysis.Reference) bool {
		return r.Declarations || !reference.Defines || symbol.IsVariable()
	}
	var found placeList
	if symbol.IsVariable() {
		found.add(l.mainProgram(r).References(symbol), wanted)
		return found.places
	}
	s := newSearch(r, symbol)
	for a := range s.programs(s.sure.Units) {
		found.add(a.References(symbol), wanted)
	}
	// Unread files are most likely further instances.
	inInstances := slices.ContainsFunc(s.sure.Units, (*family.Unit).IsInstance)
	mayBeInUnread := inInstances && len(s.neighbourhood.Index.Unread) > 0
	if s.isFull() || found.isFull() || mayBeInUnread {
		l.Editor.Show(protocol.MessageTypeInfo, fmt.Sprintf("Some mentions of %s may be missing, as the files around %s are too large to list them all.", symbol, filepath.Base(r.File.Path)))
	}
	return found.places
}

// listFiles names the first few of some files, relative to the request's file.
func listFiles(r *feature.Request, paths []string) string {
	const named = 3
	var names []string
	for _, path := range paths[:min(len(paths), named)] {
		if relative, err := filepath.Rel(filepath.Dir(r.File.Path), path); err == nil {
			path = relative
		}
		names = append(names, path)
	}
	if len(paths) > named {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(paths)-named)
	}
	return strings.Join(names, ", ")
}
