package lsp

import (
	"strings"

	"github.com/rivo/uniseg"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
)

// Editors neither wrap a row of lenses nor scroll to its end. lensRowWidth characters fit into an
// editor that is 500 pixels wide, and lensGap characters stand between two lenses.
const (
	lensRowWidth = 62
	lensGap      = 3
)

// lenses fills the rows above a file's first lines. The lenses of a row are one
// column apart, since editors sort them by column and Neovim's sort is not stable.
func (q query) lenses() (any, error) {
	lenses := gather(q, func(f feature.Feature) lister[protocol.CodeLens] { return f.CodeLenses })
	var at protocol.Position
	used := 0
	for i := range lenses {
		shorten(&lenses[i].Command)
		width := uniseg.StringWidth(lenses[i].Command.Title)
		hasNextLine := int(at.Line)+1 < q.File.Lines()
		if used+width > lensRowWidth && hasNextLine {
			at, used = protocol.Position{Line: at.Line + 1}, 0
		}
		lenses[i].Range = protocol.Range{Start: at, End: at}
		at.Character++
		used += width + lensGap
	}
	return lenses, nil
}

// shorten cuts a title to the width of a row, and keeps the whole as its tooltip.
func shorten(command *protocol.Command) {
	whole := editor.Prose(command.Title)
	command.Title = whole
	if uniseg.StringWidth(whole) <= lensRowWidth {
		return
	}
	var title strings.Builder
	for characters := uniseg.NewGraphemes(whole); characters.Next(); {
		if uniseg.StringWidth(title.String())+characters.Width() >= lensRowWidth {
			break
		}
		title.WriteString(characters.Str())
	}
	command.Title, command.Tooltip = title.String()+"…", &whole
}
