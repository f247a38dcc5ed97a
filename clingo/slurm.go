package clingo

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

func (c Config) onSlurm() bool { return filepath.Base(c.Command[0]) == "srun" }

// launchOptions ask srun for one process with its cores and memory. Inside an
// allocation it would start a clingo for every task, and mix their output. The
// user's own options come later, and so prevail.
func (c Config) launchOptions(cores int) []string {
	if !c.onSlurm() {
		return nil
	}
	options := []string{"--nodes=1", "--ntasks=1", "--cpus-per-task=" + strconv.Itoa(cores)}
	if memory := c.memoryOption(); memory != "" {
		options = append(options, memory)
	}
	return options
}

// memoryOption asks for the memory limit, or is empty if the user has settled
// the matter. srun refuses two ways of asking, and a step that wants more than its allocation has.
func (c Config) memoryOption() string {
	asksForMemory := func(argument string) bool {
		name, _, _ := strings.Cut(argument, "=")
		return name == "--mem" || strings.HasPrefix(name, "--mem-per-")
	}
	if slices.ContainsFunc(c.Command, asksForMemory) || os.Getenv("SLURM_MEM_PER_CPU") != "" {
		return ""
	}
	mebibytes := (c.MemoryLimit-1)>>20 + 1
	allocated, _ := strconv.ParseUint(os.Getenv("SLURM_MEM_PER_NODE"), 10, 64)
	if allocated > 0 {
		mebibytes = min(mebibytes, allocated)
	} else if os.Getenv("SLURM_JOB_ID") != "" {
		return ""
	}
	return fmt.Sprintf("--mem=%dM", mebibytes)
}
