package main

import (
	"context"
	"io"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/process"
)

// cancelledLines has, for each command, arguments that make it costly in each of its ways.
var cancelledLines = map[string][]string{
	"ask":      {"hard.samples", "slow.samples"},
	"check":    {"long.lp wide.samples"},
	"classify": {"exponential.dot wide.samples"},
	"compare":  {"hard.samples slow.samples --encoding default,slow.lp,oa-ps1"},
	"convert":  {"wide.samples --format abbadingo", "exponential.dot --determinize"},
	"dimacs":   {"wide.samples --states 1000", "hard.samples --states 100"},
	"doctor":   {""},
	"enough":   {"hard.samples", "wide.samples --time-limit 100ms"},
	"equiv":    {"exponential.dot --regex (a|b)*a(a|b){58}[ab]"},
	"facts":    {"wide.samples --encoding paper"},
	"fmt":      {"long.lp wide.samples"},
	"generate": {"--size 200 --alphabet abcdefgh", "--regex (a|b)*a(a|b){60}", "--words 1000000 --near-miss", "--regex (a|b)*a(a|b){11} --exact"},
	"learn": {
		"hard.samples", "wide.samples", "hard.samples --encoding ra-ps1", "slow.samples",
		"hard.samples --time-limit 100ms --format svg", "hard.samples --time-limit 100ms --format regex",
		"wide.samples --time-limit 100ms --determinize", "hard.samples --all 1000",
		"hard.samples --goal likeliest", "wide.samples --goal likeliest", "hard.samples --unaided", "hard.samples --time-limit 100ms --validate",
		"hard.samples --certificate cut-short", "hard.samples --time-limit 100ms --always s0* --errors 9 --certificate unproved",
		"hard.samples --never (s0|s1)*s0(s0|s1){60}", "hard.samples --always (s0|s1)*s0(s0|s1){60}",
	},
	"profile": {"counting.lp", "wide.samples --encoding paper --states 100"},
	"serve":   {""},
	"solve":   {"pigeons.lp", "long.lp"},
	"variant": {"new.lp --sample wide.samples"},
	"verify":  {"slow.lp", "plain wide.samples", "slow.lp --against plain"},
	"why":     {"hard.samples", "hard.samples --states 3", "slow.samples"},
}

// TestEveryCommandCanBeCancelled has its other half in lsp. The time limit is an
// hour, so work that a cancel does not reach outlasts the test's patience.
func TestEveryCommandCanBeCancelled(t *testing.T) {
	inFolder(t, lsptest.Oversized())
	useOwnCache(t)
	for _, command := range newRootCommand().Commands() {
		if cancelledLines[command.Name()] == nil {
			t.Errorf("%s has no row in cancelledLines", command.Name())
		}
		start := []string{command.Name()}
		if command.Flag("time-limit") != nil {
			start = append(start, "--time-limit=1h")
		}
		for _, line := range cancelledLines[command.Name()] {
			t.Run(command.Name()+" "+line, func(t *testing.T) { runAndCancel(t, append(start, strings.Fields(line)...)) })
		}
	}
}

// stuckInClingo are the inputs for which the first call of clingo never ends.
var stuckInClingo = []string{"slow.samples", "pigeons.lp", "counting.lp"}

// awaitCostlyPart gives a command a head start. One whose only input is stuck in clingo needs none once clingo runs.
func awaitCostlyPart(ctx context.Context, args []string) {
	const headStart = 300 * time.Millisecond
	onlyWaits := slices.Contains(stuckInClingo, args[len(args)-1])
	for start := time.Now(); time.Since(start) < headStart && ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		if onlyWaits && process.Running() {
			return
		}
	}
}

func runAndCancel(t *testing.T, args []string) {
	ctx, cancel := context.WithCancelCause(t.Context())
	go func() {
		awaitCostlyPart(ctx, args)
		cancel(errInterrupted)
	}()
	input, feed := io.Pipe()
	defer feed.Close()
	var messages strings.Builder
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(input)
	root.SetOut(io.Discard)
	root.SetErr(&messages)
	ended := make(chan int, 1)
	go func() { ended <- execute(ctx, root) }()
	select {
	case status := <-ended:
		t.Logf("status %d: %.200s", status, &messages)
		// A line that is refused for its flags or files would test nothing.
		if text := messages.String(); strings.Contains(text, "context canceled") || strings.Contains(text, "--help") || strings.Contains(text, ": error: ") {
			t.Errorf("the message is %.300s", text)
		}
	case <-time.After(lsptest.Patience):
		_ = pprof.Lookup("goroutine").WriteTo(t.Output(), 1)
		t.Fatal("it goes on")
	}
	lsptest.AwaitIdle(t)
}
