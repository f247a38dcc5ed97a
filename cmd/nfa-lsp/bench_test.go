package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"nfa-lsp/clingo/syntax/syntaxtest"
)

func build(b testing.TB) string {
	binary := filepath.Join(b.TempDir(), "nfa-lsp.exe")
	cmd := exec.Command("go", "build", "-o", binary, ".")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return binary
}

// BenchmarkLearn times the built program on words from a 4-state automaton.
func BenchmarkLearn(b *testing.B) {
	binary := build(b)
	for _, words := range []int{100, 10_000, 100_000} {
		text, _, _ := runLine(b, fmt.Sprint("generate --regex (a|b)*a(a|b)(a|b) --words ", words), "")
		inFolder(b, map[string]string{"a.samples": text})
		b.Run(fmt.Sprint(words), func(b *testing.B) {
			for b.Loop() {
				if err := exec.Command(binary, "learn", "a.samples").Run(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkAgainstThePaper runs the built program with default and with paper
// on a generated suite, on one core. A time-out counts as its time.
func BenchmarkAgainstThePaper(b *testing.B) {
	binary, folder := build(b), b.TempDir()
	runLine(b, "generate --seed 2027 --suite "+folder, "")
	paths, _ := filepath.Glob(filepath.Join(folder, "*"))
	seconds := func(path, encoding string) float64 {
		start := time.Now()
		cmd := exec.Command(binary, "learn", path, "--encoding", encoding, "--jobs", "1", "--time-limit", "10s")
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() > 1 {
			b.Fatalf("%s", output)
		}
		return time.Since(start).Seconds()
	}
	var ours, theirs, logs float64
	for b.Loop() {
		for _, path := range paths {
			fast, slow := seconds(path, "default"), seconds(path, "paper")
			ours, theirs, logs = ours+fast, theirs+slow, logs+math.Log(slow/fast)
		}
	}
	b.ReportMetric(theirs/ours, "x-total")
	b.ReportMetric(math.Exp(logs/float64(b.N*len(paths))), "x-geomean")
}

// BenchmarkCheck times the built program, start-up included, beside clingo's grounder.
func BenchmarkCheck(b *testing.B) {
	binary := build(b)
	for _, kind := range []struct {
		name  string
		lines func(int) string
	}{{"rules", syntaxtest.Large}, {"facts", syntaxtest.Facts}} {
		for _, lines := range []int{10_000, 100_000} {
			path := filepath.Join(b.TempDir(), "large.lp")
			if err := os.WriteFile(path, []byte(kind.lines(lines)), 0o666); err != nil {
				b.Fatal(err)
			}
			for _, command := range [][]string{{"check", binary, "check"}, {"gringo", "clingo", "--mode=gringo"}} {
				b.Run(fmt.Sprintf("%s/%d/%s", kind.name, lines, command[0]), func(b *testing.B) {
					for b.Loop() {
						if err := exec.Command(command[1], command[2], path).Run(); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	}
}
