// Package builtin holds the texts of the built-in encodings.
package builtin

import "embed"

//go:embed *.lp
var files embed.FS

// Text returns the file NAME.lp, or "" if there is none.
func Text(name string) string {
	text, _ := files.ReadFile(name + ".lp") // Only a missing file fails.
	return string(text)
}
