//go:build unix

package lsp_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/nfa/nfatest"
)

// counting runs clingo, and leaves the file "crowded" if more than two run at once.
const counting = `cd "$(dirname "$0")"; mkdir -p .pids; : >.pids/$$; alive=0
for file in .pids/*; do if kill -0 "${file##*/}" 2>/dev/null; then alive=$((alive+1)); else rm -f "$file"; fi; done
[ $alive -le 2 ] || : >crowded
` + realClingo

var stormed = []string{"a.samples", "b.samples", "c.samples"}

func stormConfig(dir string) lsptest.Config {
	return lsptest.Config{
		Dir: dir, Settings: map[string]any{"clingo": []string{"sh", dir + "/clingo.sh"}, "jobs": 2},
		Files: lsptest.Files{"a.samples": even, "b.samples": mine, "c.samples": "@encoding paper\n" + even, "mine.lp": plain, "clingo.sh": counting},
	}
}

// storm edits and saves as fast as it can, but now and then lets a run end.
func storm(t *testing.T, e *lsptest.Editor, edits int) {
	r := nfatest.Rand(edits)
	for i := range edits {
		name := stormed[r.IntN(len(stormed))]
		word := strings.Join(nfatest.RandomWord(r, "ab", 5).Symbols(), "")
		// The words with an even number of a's, but for one.
		line := map[bool]string{true: "+ ", false: "- "}[strings.Count(word, "a")%2 == 0 && word != "bb"] + word + " # added\n"
		switch {
		case r.IntN(5) == 0:
			name = "mine.lp"
			e.SetText(name, plain+fmt.Sprintf(":- k < %d.", r.IntN(4)))
		case strings.Contains(e.Text(name), line):
			e.Replace(name, line, "")
		default:
			e.Append(name, line)
		}
		e.Save(name)
		if i%10 == 0 {
			e.Hover("a.samples", "# even")
		}
		if i%100 == 0 {
			e.Result("b.samples")
		}
	}
	cold := lsptest.Start(t, lsptest.Files{"mine.lp": e.Text("mine.lp")})
	for _, name := range stormed {
		cold.WriteFile(name, e.Text(name))
		cold.Open(name)
		if got, want := e.Result(name), cold.Result(name); got.Status != want.Status || got.States != want.States || want.States == 0 {
			t.Errorf("%s: got %+v, but a cold run finds %+v", name, got, want)
		}
	}
	if _, err := os.Stat(e.Path("crowded")); err == nil {
		t.Error("more solvers ran than jobs allows")
	}
}

// awaitLevel waits until a count is down to a level. Nothing announces that, so it polls.
func awaitLevel(t *testing.T, what string, level int, count func() int) {
	t.Helper()
	deadline := time.Now().Add(lsptest.Patience)
	for range time.Tick(10 * time.Millisecond) {
		if now := count(); now <= level {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("%s: %d, from %d", what, now, level)
		}
	}
}

func (b binary) rapidEdits(t *testing.T) {
	config := stormConfig(t.TempDir())
	p := b.spawn(t, config.Dir, "")
	config.Connection = p
	e := config.Start(t)
	descriptors := func() int {
		entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", p.cmd.Process.Pid)) // Only Linux tells.
		return len(entries)
	}
	idle := descriptors()
	e.Open(stormed...)
	storm(t, e, 1000)
	awaitLevel(t, "descriptors", idle, descriptors)
}

// TestNothingLeaks is in one process with its server, where goroutines and the heap can be counted.
func TestNothingLeaks(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	outside := runtime.NumGoroutine()
	t.Run("session", func(t *testing.T) {
		e := stormConfig(t.TempDir()).Start(t)
		e.Open(stormed...)
		t.Run("warm up", func(t *testing.T) { storm(t, e, 100) })
		e.Forget()
		memory := heap()
		t.Run("storm", func(t *testing.T) { storm(t, e, 1000) })
		// Those of this test, of the two ends of the connection and the three of the watcher stay.
		awaitLevel(t, "goroutines", outside+7, runtime.NumGoroutine)
		e.Forget()
		// The bounded cache of results may still have been filling up.
		awaitLevel(t, "bytes on the heap", memory+1<<20, heap)
		t.Logf("the heap went from %d to %d bytes", memory, heap())
	})
	awaitLevel(t, "goroutines after the session", outside, runtime.NumGoroutine)
}
