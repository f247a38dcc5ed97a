package asp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/source"
)

// removeMark is a command because an editor hides a file's byte order mark, so that no edit can reach it.
const removeMark = "nfa.removeByteOrderMark"

func (l *language) codeActions(r *feature.Request) (actions []protocol.CodeAction) {
	onFirstLine := r.File.LineAt(r.Span.Start) == 0
	if onFirstLine && !strings.HasPrefix(r.File.Text, syntax.ByteOrderMark) && program.CheckByteOrderMark(r.File) != nil {
		action := feature.Action(feature.Command("Remove the byte order mark", removeMark, r.File.Path))
		action.Kind = new(protocol.CodeActionKindQuickFix)
		actions = append(actions, action)
	}
	if onFirstLine || l.usesInput(r) {
		if fix, ok := l.neighbourhood(r.Snapshot, r.File).Index.Declare(); ok {
			actions = append(actions, r.Map.Action(protocol.CodeActionKindQuickFix, r.File, fix))
		}
	}
	return actions
}

// usesInput reports whether the statement at the cursor has a predicate that its program does not derive.
func (l *language) usesInput(r *feature.Request) (found bool) {
	path := r.Syntax(r.File).PathTo(r.Span.Start)
	if len(path) == 0 {
		return false
	}
	a := l.mainProgram(r)
	program.Occurrences(path[0], func(o program.Occurrence) {
		found = found || a.Predicate(o.Signature).Roles&program.Derived == 0
	})
	return found
}

// removeByteOrderMark rewrites the saved file as plain UTF-8, and the editor then reloads it.
func (l *language) removeByteOrderMark(r *feature.Request) (any, error) {
	saved, err := source.Read(r.File.Path)
	if err != nil {
		return nil, err
	}
	// Some editors send line breaks as LF, whatever the file has.
	plain := strings.NewReplacer("\r\n", "\n").Replace
	if strings.TrimSpace(plain(saved.Text)) != strings.TrimSpace(plain(r.File.Text)) {
		return nil, fmt.Errorf("%s has unsaved changes. Save it, and then remove the byte order mark", filepath.Base(r.File.Path))
	}
	raw, err := os.ReadFile(r.File.Path)
	if err != nil {
		return nil, err
	}
	if err := source.Rewrite(r.File.Path, string(raw), saved.Text); err != nil {
		return nil, err
	}
	l.Store.Refresh()
	l.Problems.Changed()
	return nil, nil
}
