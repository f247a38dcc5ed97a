// Package variant starts an encoding of the user's own as a copy of another, and keeps the references to it right when files move.
package variant

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/facts"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// Template is the built-in encoding to start from if there is no sample, or its encoding has no rules.
const Template = "plain"

// Sources returns the built-in encodings that have a text to copy.
func Sources() []string {
	return slices.DeleteFunc(encoding.BuiltInNames(), func(name string) bool { return !encoding.BuiltIn(name).HasRules() })
}

// SourceFor returns the name of a sample's encoding or, if that has no rules to copy, the template.
func SourceFor(document *sample.Document) string {
	if e := encoding.BuiltIn(document.Encoding); e != nil && !e.HasRules() {
		return Template
	}
	return cmp.Or(document.Encoding, encoding.Default)
}

// Create copies an encoding's main file to a new one, which includes the same files.
func Create(path string, from *encoding.Encoding) error {
	switch {
	case !from.HasRules():
		return fmt.Errorf("%q cannot be copied; start from one of %s", from.Name, strings.Join(Sources(), ", "))
	case filepath.Ext(path) != ".lp" || filepath.Base(path) == facts.File:
		return fmt.Errorf("%s cannot name an encoding; choose a name that ends in .lp and is not %s", path, facts.File)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	main := from.Program.Files[0]
	return WriteNew(path, source.Apply(main.Text, Moves{main.Path: path}.Includes(from.Program)))
}

// WriteNew writes a file that does not exist yet. Otherwise its error is [fs.ErrExist].
func WriteNew(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s: %w, and is left as it is", path, fs.ErrExist)
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return err
}

// Point returns the edit that makes a sample use the encoding at a path.
func Point(document *sample.Document, path string) (source.Edit, error) {
	if document.Format != sample.Samples {
		return source.Edit{}, fmt.Errorf("%s cannot name an encoding, as only a .samples file has directives; convert it with nfa-lsp convert", filepath.Base(document.File.Path))
	}
	return document.SetDirective("encoding", encodingName(path, filepath.Dir(document.File.Path))), nil
}
