package process_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"nfa-lsp/process"
)

// printed is more than one read takes from a pipe, and less than the pipe holds.
const printed = 48 << 10

// The test binary plays the children too, so that these tests need no shell and run on Windows.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "play" {
		os.Exit(m.Run())
	}
	role, args := os.Args[2], os.Args[3:]
	switch role {
	case "echo":
		_, _ = io.Copy(os.Stdout, os.Stdin)
		fmt.Printf("%q", args)
		fmt.Fprint(os.Stderr, strings.Repeat("!", 2<<20))
		os.Exit(3)
	case "print":
		fmt.Print(strings.Repeat("x", printed))
	case "owner":
		_, _ = process.Run(context.Background(), play("wrapper", args...))
	case "wrapper":
		_ = exec.Command(os.Args[0], "play", "caller", args[0]).Run()
	case "caller":
		// It lives until the test hangs up.
		if conn, err := net.Dial("tcp", args[0]); err == nil {
			fmt.Fprintln(conn, "alive")
			_, _ = io.ReadAll(conn)
		}
	}
}

func play(role string, args ...string) process.Command {
	self, _ := os.Executable()
	return process.Command{Program: self, Args: append([]string{"play", role}, args...)}
}

// listen returns an address for a caller. awaitCaller waits until that runs, and
// returns a function that waits until it is gone.
func listen(t *testing.T) (address string, awaitCaller func() (awaitEnd func())) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener.Addr().String(), func() func() {
		conn, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { conn.Close() })
		if _, err := bufio.NewReader(conn).ReadString('\n'); err != nil {
			t.Fatal(err)
		}
		return func() { _, _ = io.ReadAll(conn) }
	}
}

func TestArgumentsInputAndExit(t *testing.T) {
	args := []string{"", "a b", `$(x) "q" \ %PATH% *`, "é"}
	var output strings.Builder
	command := play("echo", args...)
	command.Stdin, command.Stdout, command.Background = strings.NewReader("in"), &output, true
	exit, err := process.Run(t.Context(), command)
	if err != nil || exit.Code != 3 || len(exit.Stderr) != 1<<20 || output.String() != fmt.Sprintf("in%q", args) {
		t.Errorf("%v, %s, %.80q, output %s", err, exit.Status, exit.Stderr, &output)
	}
}

// A slowWriter takes its time, as a pager does.
type slowWriter struct{ written int }

func (w *slowWriter) Write(p []byte) (int, error) {
	if w.written == 0 {
		time.Sleep(300 * time.Millisecond)
	}
	w.written += len(p)
	return len(p), nil
}

func TestOutputIsWholeForASlowWriter(t *testing.T) {
	var output slowWriter
	command := play("print")
	command.Stdout, command.Grace = &output, time.Millisecond
	if _, err := process.Run(t.Context(), command); err != nil || output.written != printed {
		t.Errorf("got %d of %d bytes, %v", output.written, printed, err)
	}
}

func TestAMissingProgram(t *testing.T) {
	if _, err := process.Run(t.Context(), process.Command{Program: "no-such-program"}); !errors.Is(err, exec.ErrNotFound) {
		t.Error(err)
	}
}

func TestCancelEndsAWrappersChild(t *testing.T) {
	address, awaitCaller := listen(t)
	ctx, cancel := context.WithCancelCause(t.Context())
	result := make(chan error)
	go func() {
		_, err := process.Run(ctx, play("wrapper", address))
		result <- err
	}()
	awaitEnd := awaitCaller()
	cause := errors.New("enough")
	cancel(cause)
	if err := <-result; !errors.Is(err, cause) {
		t.Error(err)
	}
	awaitEnd()
}

func TestOurDeathEndsAWrappersChild(t *testing.T) {
	address, awaitCaller := listen(t)
	command := play("owner", address)
	owner := exec.Command(command.Program, command.Args...)
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	awaitEnd := awaitCaller()
	if err := owner.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = owner.Wait()
	awaitEnd()
}
