package mapper

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/source"
)

// TestPositions builds random texts piece by piece, counting as a client would.
func TestPositions(t *testing.T) {
	pieces := []string{"a", "ż", "€", "😀", "\xff", "\n", "\r\n", "\ra"}
	for seed := range 200 {
		r, m := nfatest.Rand(seed), Mapper{UTF8: seed%2 == 0}
		text, at := "", protocol.Position{}
		want := map[int]protocol.Position{0: at}
		for range 20 + seed/190*3000 {
			piece := pieces[r.IntN(len(pieces))]
			if seed >= 190 && r.IntN(300) > 0 { // The last texts have long lines.
				piece = pieces[r.IntN(5)]
			}
			text += piece
			if rest := strings.TrimLeft(piece, "\r\n"); rest != piece {
				piece, at = rest, protocol.Position{Line: at.Line + 1}
			}
			if m.UTF8 {
				at.Character += uint32(len(piece))
			} else {
				at.Character += uint32(len(utf16.Encode([]rune(piece))))
			}
			want[len(text)] = at
		}
		file := source.NewFile("", text)
		for offset, position := range want {
			if m.Position(file, offset) != position || m.Offset(file, position) != offset {
				t.Fatalf("%+v, %q: offset %d is not %v", m, text, offset, position)
			}
		}
	}
}

func TestPositionsThatDoNotExist(t *testing.T) {
	file := source.NewFile("", "a😀\r\nb")
	for position, want := range map[protocol.Position]int{{Character: 2}: 1, {Character: 99}: 5, {Line: 1 << 31}: 8} {
		for _, m := range []Mapper{{}, {UTF8: true}} {
			if got := m.Offset(file, position); got != want {
				t.Errorf("%+v, %v: got %d, want %d", m, position, got, want)
			}
		}
	}
}

// TestChange compares a batch of changes with making them one by one on the whole text.
func TestChange(t *testing.T) {
	for seed := range 2000 {
		r, m := nfatest.Rand(seed), Mapper{UTF8: seed%2 == 0}
		text := func() string {
			return strings.ReplaceAll(strings.Join(nfatest.RandomWord(r, "ab\r\n", 6).Symbols(), ""), "b", "😀")
		}
		position := func() protocol.Position { return protocol.Position{Line: r.Uint32N(6), Character: r.Uint32N(4)} }
		first := source.NewFile("", text())
		want := first
		var changes []protocol.TextDocumentContentChangeEvent
		for range 5 {
			change := &protocol.TextDocumentContentChangePartial{Range: protocol.Range{Start: position(), End: position()}, Text: text()}
			changes = append(changes, change)
			want = source.NewFile("", source.Apply(want.Text, []source.Edit{{Span: m.Span(want, change.Range), Text: change.Text}}))
			if r.IntN(20) == 0 {
				want = source.NewFile("", text())
				changes = append(changes, &protocol.TextDocumentContentChangeWholeDocument{Text: want.Text})
			}
		}
		if got := m.Change(first, changes); got.Text != want.Text {
			made, _ := json.Marshal(changes)
			t.Fatalf("%q after %s: got %q, want %q", first.Text, made, got.Text, want.Text)
		}
	}
}

func TestManyChangesInOneLine(t *testing.T) {
	for seed := range 3000 {
		r, m := nfatest.Rand(seed), Mapper{UTF8: seed%2 == 0}
		first := source.NewFile("", "x\n"+strings.Repeat("ab😀ż", 1+seed%150)+"\r\ny")
		want, column, direction := first, r.IntN(40), r.IntN(3)-1
		var changes []protocol.TextDocumentContentChangeEvent
		for range 6 {
			column = max(0, column+direction*5+r.IntN(9)-4)
			at := protocol.Range{Start: protocol.Position{Line: 1, Character: uint32(column)}, End: protocol.Position{Line: 1, Character: uint32(column + r.IntN(4))}}
			change := &protocol.TextDocumentContentChangePartial{Range: at, Text: []string{"c", "😀😀", "dę"}[r.IntN(3)]}
			changes = append(changes, change)
			want = source.NewFile("", source.Apply(want.Text, []source.Edit{{Span: m.Span(want, at), Text: change.Text}}))
		}
		if got := m.Change(first, changes); got.Text != want.Text {
			t.Fatalf("seed %d: got %q, want %q", seed, got.Text, want.Text)
		}
	}
}

func TestLocalhostIsThisMachine(t *testing.T) {
	if got, want := Path("file://localhost/my%20work/a.lp"), Path("file:///my%20work/a.lp"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTokens(t *testing.T) {
	file := source.NewFile("", "😀 %* a\r\n\r\nb *% X")
	token := func(text string, kind TokenType) Token {
		start := strings.Index(file.Text, text)
		return Token{Span: source.Span{Start: start, End: start + len(text)}, Type: kind}
	}
	got := Mapper{}.Tokens(file, []Token{token("X", Variable), token("b", Number), token("%* a\r\n\r\nb *%", Comment), token("😀", String)})
	want := []uint32{0, 0, 2, 5, 0, 0, 3, 4, 0, 0, 2, 0, 4, 0, 0, 0, 5, 1, 6, 0}
	if legend := Legend(); !slices.Equal(got, want) || legend.TokenTypes[Namespace] != "namespace" || 1<<(len(legend.TokenModifiers)-1) != Documentation {
		t.Errorf("got %v, want %v, with %v", got, want, legend)
	}
}
