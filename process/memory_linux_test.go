package process_test

import (
	"os"
	"strings"
	"testing"

	"nfa-lsp/process"
)

func output(t *testing.T, command process.Command) string {
	var text strings.Builder
	command.Stdout = &text
	if exit, err := process.Run(t.Context(), command); err != nil || exit.Code != 0 {
		t.Fatalf("%+v, %v", exit, err)
	}
	return text.String()
}

func TestTheFirstChildOfAWrapperIsCapped(t *testing.T) {
	for range 40 {
		if got := output(t, process.Command{Program: "sh", Args: []string{"-c", "(ulimit -H -d); :"}, Memory: 50 << 20}); got != "51200\n" {
			t.Fatalf("the limit is %s", got)
		}
	}
}

func TestADaemonThatKeepsTheOutputOpenIsNotWaitedFor(t *testing.T) {
	// The daemon lives until the test closes its input.
	input, hangUp, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer input.Close()
	defer hangUp.Close()
	const script = `exec 3<&0 4>&1; { setsid sh -c 'echo started; read -r _ <&3' & } | head -n 1`
	if got := output(t, process.Command{Program: "sh", Args: []string{"-c", script}, Stdin: input}); got != "started\n" {
		t.Error(got)
	}
}

func TestExportedFunctionsReachAWrapper(t *testing.T) {
	t.Setenv("BASH_FUNC_module%%", `() { echo "$@"; ulimit -d; }`)
	if got := output(t, process.Command{Program: "bash", Args: []string{"-c", "module load"}, Memory: 50 << 20}); got != "load\n51200\n" {
		t.Error(got)
	}
}
