package syntaxtest

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

var (
	seed  = flag.Uint64("seed", 1, "seed of the random programs")
	scale = flag.Int("scale", 1, "multiplies the number of random programs")
)

// Repeat runs a step n times, or more with the flag -scale, until ten have failed.
func Repeat(t *testing.T, n int, step func(*rand.Rand) error) {
	t.Helper()
	random := rand.New(rand.NewPCG(*seed, 0))
	for i, failures := 0, 0; i < n**scale && failures < 10; i++ {
		if err := step(random); err != nil {
			t.Error(err)
			failures++
		}
	}
}

// Clingo returns all that clingo prints for a program. The program may not hold a script.
func Clingo(t testing.TB, program string, arguments ...string) string {
	t.Helper()
	if strings.Contains(program, "#script") {
		t.Fatalf("refusing to run a script: %q", program)
	}
	command := exec.CommandContext(t.Context(), "clingo", arguments...)
	command.Stdin = strings.NewReader(program)
	output, err := command.CombinedOutput()
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	if !command.ProcessState.Exited() {
		return string(output) + "*** ERROR: clingo crashed"
	}
	return string(output)
}

// A Diagnosis is what clingo thinks of a program before it grounds it.
type Diagnosis struct {
	Output              string
	SyntaxError, Unsafe bool
}

// Diagnose has clingo read and check a program, in a part that it does not ground.
func Diagnose(t testing.TB, program string) Diagnosis {
	t.Helper()
	output := Clingo(t, "#program unused.\n"+program, "--mode=gringo", "--warn=none")
	return Diagnosis{
		Output:      output,
		SyntaxError: strings.Contains(output, "error: syntax error") || strings.Contains(output, "error: lexer error"),
		Unsafe:      strings.Contains(output, "error: unsafe variables"),
	}
}

// Version returns the version of the clingo on the path.
func Version(t testing.TB) (version string) {
	t.Helper()
	if _, err := fmt.Sscanf(Clingo(t, "", "--version"), "clingo version %s", &version); err != nil {
		t.Fatal(err)
	}
	return version
}

// IsOld reports whether the clingo on the path has an older language than 5.8.
func IsOld(t testing.TB) bool {
	t.Helper()
	return Version(t) < "5.8"
}

// Large returns a program with some number of lines, of the usual kinds of
// statement. It grounds to little, so clingo's time on it is mostly reading.
func Large(lines int) string {
	var text strings.Builder
	for i := range lines / 5 {
		fmt.Fprintf(&text, "edge(%d,%d).\nlabel(%[1]d,\"n%[1]d\"). %% a node\n", i, i+1)
		fmt.Fprintf(&text, "reach%d(Y) :- start(X), link(X,Y), not label(Y,%[1]d).\n", i)
		fmt.Fprintf(&text, "{ pick%d(X) } :- reach%[1]d(X), link(_,X).\n", i)
		if i%100 == 0 { // clingo's time is quadratic in the number of aggregates
			fmt.Fprintf(&text, ":- start(X), #count { Y : pick%d(Y) } > X+1.\n", i)
		} else {
			fmt.Fprintf(&text, ":- pick%d(X), pick%[1]d(Y), X < Y-1.\n", i)
		}
	}
	return text.String() + "start(0). link(0,1).\n"
}

// Facts returns a program of facts alone, which clingo reads fastest.
func Facts(lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "edge(%d,%d).\n", i, i+1)
	}
	return text.String()
}
