package asp

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"nfa-lsp/clingo/family"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/source"
)

var errNoName = errors.New("only a predicate, a constant or a variable can be renamed")

// The answers to the questions of a renaming.
const (
	renameThere = "Rename there too"
	leaveThem   = "Leave those files"
)

const nameTheFiles = ". To say which files belong together, name them in a %@ program line"

func (l *language) prepareRename(r *feature.Request) (source.Span, error) {
	a := l.mainProgram(r)
	symbol, ok := symbolAt(r, a)
	if !ok {
		return source.Span{}, nil
	}
	return symbol.Span, a.CanRename(symbol)
}

// rename changes a name in all files that share it, or in none.
func (l *language) rename(r *feature.Request, name string) (mapper.Changes, error) {
	a := l.mainProgram(r)
	symbol, ok := symbolAt(r, a)
	if !ok {
		return nil, errNoName
	}
	// What is wrong in the file itself is said before anything is asked.
	found, err := a.Rename(symbol, name)
	if err != nil || name == symbol.Text() || symbol.IsVariable() {
		return changesAt(found, name), err
	}
	s := newSearch(r, symbol, name)
	shared, err := l.askAboutDoubtful(s)
	if err != nil {
		return nil, err
	}
	found, err = s.rename(shared, name)
	if err != nil {
		return nil, err
	}
	changes := changesAt(found, name)
	if err := l.confirmUnread(s); err != nil {
		return nil, err
	}
	if err := l.confirmOutside(s, changes); err != nil {
		return nil, err
	}
	return changes, l.checkUnchanged(changes)
}

func (s *search) rename(shared family.Shared, name string) (found []source.Location, err error) {
	for a := range s.programs(slices.Concat(shared.Units, shared.Relatives)) {
		more, err := a.Rename(s.symbol, name)
		if err != nil {
			return nil, err
		}
		if s.isFull() {
			return nil, fmt.Errorf("%s was not renamed, because it stands in more than %d statements of other files, which is too many for an editor. Use a tool such as sed", s.symbol, maxMentions)
		}
		found = append(found, more...)
	}
	return found, s.request.Context.Err()
}

func changesAt(places []source.Location, name string) mapper.Changes {
	changes, seen := mapper.Changes{}, map[source.Location]bool{}
	for _, place := range places {
		if !seen[place] {
			seen[place] = true
			changes[place.File] = append(changes[place.File], source.Edit{Span: place.Span, Text: name})
		}
	}
	return changes
}

// ask puts a question to the user. If they make no choice, it returns an error with the reason and the advice.
func (l *language) ask(s *search, reason, advice string, choices ...string) (string, error) {
	if err := s.request.Context.Err(); err != nil {
		return "", err
	}
	choice, err := l.Editor.Ask(s.request.Context, fmt.Sprintf("%s %s.", s.symbol, reason), choices...)
	if err == nil && !slices.Contains(choices, choice) {
		err = fmt.Errorf("%s was not renamed, because it %s%s", s.symbol, reason, advice)
	}
	return choice, err
}

// askAboutDoubtful returns the sure units, and the doubtful ones if the user wants them.
func (l *language) askAboutDoubtful(s *search) (family.Shared, error) {
	if len(s.doubtful.Units) == 0 {
		return s.sure, nil
	}
	reason := fmt.Sprintf("also stands in %s, which may or may not belong to this program", listFiles(s.request, family.Paths(s.doubtful.Units)))
	choice, err := l.ask(s, reason, nameTheFiles, renameThere, leaveThem)
	if choice != renameThere {
		return s.sure, err
	}
	return family.Shared{Units: slices.Concat(s.sure.Units, s.doubtful.Units), Relatives: slices.Concat(s.sure.Relatives, s.doubtful.Relatives)}, nil
}

// confirmUnread looks for the name in the files that were too large to index.
func (l *language) confirmUnread(s *search) error {
	if !s.symbol.IsShared() {
		return nil
	}
	index := s.neighbourhood.Index
	for _, path := range index.Unread {
		if err := s.request.Context.Err(); err != nil {
			return err
		}
		isNamed, couldBelong := index.CouldBelong(path, s.sure.Units)
		if !couldBelong {
			continue
		}
		// If the file cannot be searched either, it may have the name.
		if file, err := s.request.ReadOnce(path); err == nil && !syntax.HasWord(file.Text, s.symbol.Text()) {
			continue
		}
		reason := fmt.Sprintf("may also stand in %s, which cannot be changed. Either that file cannot be read, or the files around this one are too large", listFiles(s.request, []string{path}))
		if isNamed {
			return fmt.Errorf("%s was not renamed, because it %s. Use a tool such as sed", s.symbol, reason)
		}
		_, err := l.ask(s, reason, nameTheFiles, leaveThem)
		return err
	}
	return nil
}

// confirmOutside asks before files outside the workspace change.
func (l *language) confirmOutside(s *search, changes mapper.Changes) error {
	r := s.request
	var outside []string
	for file := range changes {
		// If the request's file lies outside itself, those beside and below it need no question.
		isNear := !r.Inside(r.File.Path) && family.IsBelow(file.Path, r.File.Path)
		if file != r.File && !r.Inside(file.Path) && !isNear {
			outside = append(outside, file.Path)
		}
	}
	if outside == nil {
		return nil
	}
	slices.Sort(outside)
	_, err := l.ask(s, fmt.Sprintf("also stands in %s, outside the workspace", listFiles(r, outside)), "", renameThere)
	return err
}

// checkUnchanged refuses edits of texts that have changed meanwhile, as they may while a question waits.
func (l *language) checkUnchanged(changes mapper.Changes) error {
	now := l.Store.Snapshot()
	for file := range changes {
		if current, err := now.Read(file.Path); err != nil || current.Text != file.Text {
			return fmt.Errorf("nothing was renamed, because %s has changed meanwhile. Try again", filepath.Base(file.Path))
		}
	}
	return nil
}
