package process_test

import (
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

func TestExportedFunctionsReachAWrapper(t *testing.T) {
	t.Setenv("BASH_FUNC_module%%", `() { echo "$@"; ulimit -d; }`)
	if got := output(t, process.Command{Program: "bash", Args: []string{"-c", "module load"}, Memory: 50 << 20}); got != "load\n51200\n" {
		t.Error(got)
	}
}
