// Package nvim_test drives the plugin and the real server in headless Neovim.
package nvim_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"nfa-lsp/encoding"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/nfa/export"
)

// TestNeovim runs each testdata/*_test.lua in a Neovim and a folder of its own.
func TestNeovim(t *testing.T) {
	plugin, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	scripts, _ := filepath.Glob(filepath.Join(plugin, "testdata", "*_test.lua"))
	if len(scripts) == 0 {
		t.Fatal("no scripts")
	}
	formats := []string{"json"}
	for _, format := range export.Formats {
		formats = append(formats, format.Name)
	}
	path := lsptest.Build(t) + string(os.PathListSeparator) + os.Getenv("PATH")
	for _, script := range scripts {
		t.Run(strings.TrimSuffix(filepath.Base(script), "_test.lua"), func(t *testing.T) {
			nvim := exec.CommandContext(t.Context(), "nvim", "--clean", "--headless", "-n",
				"--cmd", "lua vim.opt.runtimepath:prepend(vim.env.PLUGIN); vim.o.loadplugins = true", "-l", script)
			nvim.Dir = t.TempDir()
			nvim.Env = append(os.Environ(), "PATH="+path, "PLUGIN="+plugin, "XDG_STATE_HOME="+t.TempDir(),
				"PLAIN="+encoding.BuiltIn("plain").Program.Files[0].Text, "FORMATS="+strings.Join(formats, " "))
			if output, err := nvim.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
		})
	}
}
