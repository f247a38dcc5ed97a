package nvim_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestInstallFromGit commits the working tree to a repository of its own, and has Neovim install that.
func TestInstallFromGit(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	repository, home := t.TempDir(), t.TempDir()
	hasServer := func(folder string) bool {
		_, err := exec.LookPath(filepath.Join(folder, "nfa-lsp"))
		return err == nil
	}
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), hasServer)
	run := func(dir string, line ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), line[0], line[1:]...)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line[0], err, output)
		}
		return strings.TrimSpace(string(output))
	}
	t.Setenv("GOCACHE", run(root, "go", "env", "GOCACHE")) // It would move with the cache folder.
	t.Setenv("PATH", strings.Join(path, string(os.PathListSeparator)))
	t.Setenv("URL", "file://"+filepath.ToSlash(repository))
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GOENV", run(root, "go", "env", "GOENV"))
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, filepath.Join(home, name))
	}
	run(repository, "git", "init", "--quiet")
	run(repository, "git", "--work-tree", root, "add", "--all")
	run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--quiet", "--message", "All")
	run(t.TempDir(), "nvim", "--headless", "-n", "-i", "NONE", "-l", filepath.Join(root, "editors", "nvim", "testdata", "install.lua"))
}
