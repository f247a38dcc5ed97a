package lsptest

import (
	"os/exec"
	"runtime/debug"
	"slices"
	"testing"
)

// Build builds the real nfa-lsp in a new folder, and returns that folder. If
// the test runs under the race detector, so does the binary. Until the test ends,
// the user's cache is a temporary folder.
func Build(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	args := []string{"build", "-o", dir}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		args = append(args, "-race")
	}
	if output, err := exec.Command("go", append(args, "nfa-lsp/cmd/nfa-lsp")...).CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	home := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	return dir
}
