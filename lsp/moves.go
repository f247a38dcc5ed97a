package lsp

import (
	"maps"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"nfa-lsp/encoding/variant"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/source"
)

// anyFile has the editor tell of every file and folder, since a program may include a file of any name.
var anyFile = protocol.FileOperationRegistrationOptions{
	Filters: []protocol.FileOperationFilter{{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**"}}},
}

// willRename returns the edits that keep each @encoding and #include right when files or folders are renamed.
func willRename(r *feature.Request, renames []protocol.FileRename) *protocol.WorkspaceEdit {
	moves, changes := variant.Moves{}, mapper.Changes{}
	for _, rename := range renames {
		moves[mapper.Path(uri.URI(rename.OldURI))] = mapper.Path(uri.URI(rename.NewURI))
	}
	for _, path := range r.Paths(workspace.Samples) {
		target := r.EncodingOf(path)
		if target == "" || moves.Apply(target) == target && moves.Apply(path) == path {
			continue
		}
		if file, err := r.Read(path); err == nil {
			changes[file] = moves.Encoding(r.Sample(file))
		}
	}
	for _, path := range r.Paths(workspace.ASP) {
		if r.Context.Err() != nil {
			return nil
		}
		if file, err := r.ReadOnce(path); err == nil && strings.Contains(file.Text, "#include") {
			changes[file] = moves.Includes(r.Program(file))
		}
	}
	maps.DeleteFunc(changes, func(_ *source.File, edits []source.Edit) bool { return len(edits) == 0 })
	if len(changes) == 0 {
		return nil
	}
	return r.Map.WorkspaceEdit(changes)
}
