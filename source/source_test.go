package source_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/source"
)

func TestDecodeFollowsTheByteOrderMark(t *testing.T) {
	for _, bytes := range []string{"+ ż", "\xef\xbb\xbf+ ż", "\xff\xfe+\x00 \x00\x7c\x01", "\xfe\xff\x00+\x00 \x01\x7c"} {
		if file, err := source.Decode("", strings.NewReader(bytes)); err != nil || file.Text != "+ ż" {
			t.Errorf("%q: %v, %v", bytes, file, err)
		}
	}
	if _, err := source.Decode("", strings.NewReader(strings.Repeat("a", source.MaxSize+1))); err == nil {
		t.Error("a file past the limit was read")
	}
}

func TestLines(t *testing.T) {
	file := source.NewFile("f", "a\r\n\rżb\n")
	var lines []string
	for n := range file.Lines() + 1 {
		lines = append(lines, file.At(file.Line(n)).Text())
	}
	if at := file.At(source.Span{Start: 6, End: 7}).String(); !slices.Equal(lines, []string{"a", "", "żb", "", ""}) || at != "f:3:2" {
		t.Errorf("%q, with b at %s", lines, at)
	}
}

func TestWrite(t *testing.T) {
	folder := t.TempDir()
	private, locked, link := filepath.Join(folder, "private"), filepath.Join(folder, "locked"), filepath.Join(folder, "link")
	for _, err := range []error{os.WriteFile(private, nil, 0o600), os.WriteFile(locked, []byte("old"), 0o400), os.Symlink(locked, link), source.Write(private, "new"), source.Write(link, "new")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if source.Write(locked, "new") == nil || source.Write(folder, "new") == nil {
		t.Error("a read-only file or a folder was replaced")
	}
	for path, want := range map[string]string{private: "new", link: "new", locked: "old"} {
		if file, err := source.Read(path); err != nil || file.Text != want {
			t.Errorf("%s: %v, %v", path, file, err)
		}
	}
	info, err := os.Stat(private)
	if err != nil {
		t.Fatal(err)
	}
	if entries, _ := os.ReadDir(folder); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" || len(entries) != 3 {
		t.Errorf("mode %s, files %v", info.Mode(), entries)
	}
}

func TestRewriteKeepsHardLinks(t *testing.T) {
	folder := t.TempDir()
	path, link := filepath.Join(folder, "a"), filepath.Join(folder, "b")
	for _, err := range []error{source.Write(path, "the old text"), os.Link(path, link), source.Rewrite(path, "the old text", "new")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	text, _ := os.ReadFile(link)
	if entries, _ := os.ReadDir(folder); string(text) != "new" || len(entries) != 2 {
		t.Errorf("%q, files %v", text, entries)
	}
}
