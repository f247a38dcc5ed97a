package lsptest

import (
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"nfa-lsp/process"
)

// AwaitIdle waits until no child process runs, and no goroutine of ours but the caller's computes.
func AwaitIdle(t testing.TB) {
	t.Helper()
	const checks = 3 // Work that passes between goroutines could escape a single one.
	deadline := time.Now().Add(Patience)
	for quiet := 0; quiet < checks; time.Sleep(time.Millisecond) {
		busy := busyGoroutine()
		switch {
		case busy == "" && !process.Running():
			quiet++
		case time.Now().After(deadline):
			t.Fatalf("the work goes on; a child process runs: %v\n%s", process.Running(), busy)
		default:
			quiet = 0
		}
	}
}

var computing = regexp.MustCompile(`^goroutine \d+ \[(running|runnable|GC assist)`)

func busyGoroutine() string {
	dump := make([]byte, 1<<20)
	stacks := strings.Split(string(dump[:runtime.Stack(dump, true)]), "\n\n")
	for _, stack := range stacks[1:] {
		if computing.MatchString(stack) && strings.Contains(stack, "nfa-lsp/") {
			return stack
		}
	}
	return ""
}
