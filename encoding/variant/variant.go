// Package variant starts an encoding of the user's own as a copy of another, and keeps the references to it right when files move.
package variant

import (
	"cmp"
	"fmt"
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
		return fmt.Errorf("%q cannot be copied. Start from one of %s", from.Name, strings.Join(Sources(), ", "))
	case filepath.Ext(path) != ".lp" || filepath.Base(path) == facts.File:
		return fmt.Errorf("%s cannot name an encoding. Choose a name that ends in .lp and is not %s", path, facts.File)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	main := from.Program.Files[0]
	return source.WriteNew(path, source.Apply(main.Text, Moves{main.Path: path}.Includes(from.Program)))
}

// SetEncoding returns the edit that makes a sample use the encoding at a path.
func SetEncoding(document *sample.Document, path string) (source.Edit, error) {
	if document.Format != sample.Samples {
		return source.Edit{}, fmt.Errorf("%s cannot name an encoding, as only a .samples file has directives. Convert it with nfa-lsp convert", filepath.Base(document.File.Path))
	}
	return document.SetDirective("encoding", encodingName(path, filepath.Dir(document.File.Path))), nil
}
