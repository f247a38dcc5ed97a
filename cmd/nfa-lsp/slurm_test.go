//go:build slurm

// These tests need the real Slurm that `make test-slurm` starts.

package main

import (
	"encoding/csv"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

func inSlurmFolder(t *testing.T) (binary string) {
	if os.Getenv("WITH_SLURM_ISOLATED") == "" {
		t.Fatal("run make test-slurm, so that no job reaches a real cluster")
	}
	binary = build(t)
	useOwnCache(t)
	const guess = "{ delta(I,C,J) } :- q(I), symbol(C), q(J). { final(I) } :- q(I).\n"
	inFolder(t, map[string]string{
		"a.samples":  "+ a\n- ε\n",
		"b.samples":  "+ aa\n- a\n- ε\n- aaa\n",
		"endless.lp": guess + "n(0). n(N+1) :- n(N).",
		"slow.lp":    guess + "1 { in(P,1..19) } 1 :- P = 1..20. :- in(P,H), in(Q,H), P < Q.",
	})
	return binary
}

// compared runs a command line that prints CSV, and returns some columns of its rows.
func compared(t *testing.T, line []string, columns ...string) (rows []string) {
	var messages strings.Builder
	cmd := exec.Command(line[0], append(line[1:], "--format", "csv")...)
	cmd.Stderr = &messages
	output, err := cmd.Output()
	table, _ := csv.NewReader(strings.NewReader(string(output))).ReadAll()
	if err != nil || len(table) < 2 {
		t.Fatalf("%v: %s%s", err, output, &messages)
	}
	for _, row := range table[1:] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[slices.Index(table[0], column)])
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return rows
}

// awaitQueue waits until the jobs, each as its state and memory, are as wanted.
func awaitQueue(t *testing.T, want ...string) {
	t.Helper()
	var jobs []string
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		listing, err := exec.Command("squeue", "--noheader", "--format", "%T,%m").Output()
		jobs = slices.Sorted(strings.FieldsSeq(string(listing)))
		if err == nil && slices.Equal(jobs, want) {
			return
		}
	}
	t.Fatalf("the jobs are %v, want %v", jobs, want)
}

func TestSlurmGivesTheLocalAnswers(t *testing.T) {
	line := []string{inSlurmFolder(t), "compare", "a.samples", "b.samples", "--encoding", "plain,paper", "--jobs", "4"}
	columns := []string{"encoding", "verdict", "states"}
	want := compared(t, line, columns...)
	line = append(line, "--clingo", "srun clingo")
	for _, allocation := range []string{"", "salloc --ntasks=4 --mem=1G", "salloc --ntasks=4 --mem-per-cpu=200M"} {
		if got := compared(t, append(strings.Fields(allocation), line...), columns...); !slices.Equal(got, want) {
			t.Errorf("%q: %v, want %v", allocation, got, want)
		}
	}
	awaitQueue(t)
}

func TestSlurmOutOfMemory(t *testing.T) {
	line := []string{inSlurmFolder(t), "compare", "a.samples", "--encoding", "endless.lp"}
	for _, limit := range [][]string{
		{"--clingo", "srun clingo", "--memory-limit", "100MB"},
		{"--clingo", "srun --mem 50M clingo"}, // Here Slurm strikes first.
	} {
		if got := compared(t, slices.Concat(line, limit), "verdict"); got[0] != "memory" {
			t.Errorf("%v: %v", limit, got)
		}
	}
}

func TestSlurmKeepsNoJobOfOurs(t *testing.T) {
	binary := inSlurmFolder(t)
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		// The node has memory for only one of the two.
		cmd := exec.Command(binary, "compare", "a.samples", "b.samples", "--encoding", "slow.lp", "--clingo", "srun clingo", "--jobs", "2", "--memory-limit", "5GiB")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = cmd.Process.Kill() })
		awaitQueue(t, "PENDING,5G", "RUNNING,5G")
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		_ = cmd.Wait()
		awaitQueue(t)
	}
}
