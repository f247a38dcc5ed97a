//go:build unix

package compare

import (
	"bufio"
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"nfa-lsp/clingo"
)

// A cluster is the stand-in launcher testdata/srun, with 64 cores.
type cluster struct {
	solver *clingo.Solver
	jobs   string
	events *bufio.Scanner
}

func newCluster(t *testing.T) cluster {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	queue := t.TempDir()
	t.Setenv("QUEUE", queue)
	must(os.Mkdir(filepath.Join(queue, "jobs"), 0o700))
	must(unix.Mkfifo(filepath.Join(queue, "events"), 0o600))
	events, err := os.OpenFile(filepath.Join(queue, "events"), os.O_RDWR, 0)
	must(err)
	t.Cleanup(func() { events.Close() })
	solver := clingo.New(clingo.Config{Command: []string{"testdata/srun", "clingo"}, Jobs: 64})
	return cluster{solver, filepath.Join(queue, "jobs"), bufio.NewScanner(events)}
}

func TestQueueingIsNotCharged(t *testing.T) {
	t.Setenv("WAIT", "3")
	c := runComparison(t, tasks("+a -b", "+b -a", "+ab"), builtIns("plain", "sat"), Options{Solver: newCluster(t).solver, TimeLimit: 2 * time.Second})
	for _, r := range c.Rows {
		// With the wait in it, a time would be over the limit.
		if r.Status != Minimal || r.States != 1 || r.Rules == 0 || r.Time >= c.TimeLimit {
			t.Errorf("%+v", r)
		}
	}
}

func TestAJobThatRanOutOfMemoryIsNotTriedAgain(t *testing.T) {
	t.Setenv("OUT_OF_MEMORY", "yes")
	o := Options{Solver: newCluster(t).solver, Store: &Store{t.TempDir()}, Resume: true}
	for resumed := range 2 {
		if c := runComparison(t, tasks("+a -b"), builtIns("plain"), o); c.Rows[0].Status != OutOfMemory || c.Resumed != resumed || c.HasFaults() {
			t.Errorf("%+v", c)
		}
	}
}

func TestCancelLeavesNoJob(t *testing.T) {
	for state, wait := range map[string]string{"pending": "1000", "running": "0"} {
		t.Run(state, func(t *testing.T) {
			t.Setenv("WAIT", wait)
			t.Setenv("WITHDRAWAL", "1.5") // a busy controller
			cluster, samples := newCluster(t), tasks("+a -aa", "+b -bb", "+c -cc")
			for i := range samples {
				samples[i].Sizes.Min, samples[i].Sizes.Max = 2, 2
			}
			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				defer cancel()
				for seen := 0; seen < len(samples) && cluster.events.Scan(); {
					if cluster.events.Text() == state {
						seen++
					}
				}
			}()
			c, err := Run(ctx, samples, []Configuration{variant("slow.lp", pigeons)}, Options{Solver: cluster.solver})
			if err != nil || c.Complete || len(c.Rows) > 0 {
				t.Errorf("%+v, %v", c, err)
			}
			if jobs, err := os.ReadDir(cluster.jobs); err != nil || len(jobs) > 0 {
				t.Errorf("jobs are left: %v, %v", jobs, err)
			}
		})
	}
}

func TestMethodsShareThisMachineWhateverTheJobs(t *testing.T) {
	const jobs = 1 << 20
	method, program := builtIns("oa-ps1")[0], builtIns("plain")[0]
	if method.cores(jobs) == jobs || method.share(jobs) != jobs || program.share(jobs) != 1 {
		t.Errorf("a method takes %d cores and %d jobs, and clingo %d jobs", method.cores(jobs), method.share(jobs), program.share(jobs))
	}
}
