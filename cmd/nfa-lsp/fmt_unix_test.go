//go:build unix

package main

import (
	"context"
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestFmtKeepsTheOwnerAndHardLinks(t *testing.T) {
	inFolder(t, map[string]string{"a.lp": "a   :-   b."})
	owner := os.Geteuid()
	if owner == 0 {
		owner = 12345
	}
	if err := errors.Join(os.Link("a.lp", "b.lp"), os.Chown("a.lp", owner, -1), os.Chmod("a.lp", 0o600)); err != nil {
		t.Fatal(err)
	}
	_, messages, status := runLine(t, "fmt -w a.lp", "")
	text, _ := os.ReadFile("b.lp")
	info, _ := os.Stat("a.lp")
	entries, _ := os.ReadDir(".")
	if uid := info.Sys().(*syscall.Stat_t).Uid; status != 0 || string(text) != "a :- b.\n" || int(uid) != owner || info.Mode() != 0o600 || len(entries) != 2 {
		t.Errorf("status %d, %q, owner %d, %v, %v, %s", status, text, uid, info.Mode(), entries, messages)
	}
}

func TestAnInterruptedFmtSaysWhatItRewrote(t *testing.T) {
	inFolder(t, map[string]string{"a.lp": "a:-b.", "c.lp": "c:-d."})
	if err := syscall.Mkfifo("b.lp", 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancelCause(t.Context())
	go func() {
		pipe, _ := os.OpenFile("b.lp", os.O_WRONLY, 0) // It opens when fmt has come to it.
		cancel(errInterrupted)
		pipe.Close()
	}()
	var messages strings.Builder
	root := newRootCommand()
	root.SetArgs([]string{"fmt", "-w", "a.lp", "b.lp", "c.lp"})
	root.SetErr(&messages)
	status := execute(ctx, root)
	last, _ := os.ReadFile("c.lp")
	if status != 2 || !strings.HasSuffix(messages.String(), "interrupted. Only these files were rewritten:\na.lp\n") || string(last) != "c:-d." {
		t.Errorf("status %d, %q, %q", status, &messages, last)
	}
}
