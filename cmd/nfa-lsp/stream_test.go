package main

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"nfa-lsp/source"
)

func TestEscapingDoesNotDependOnHowTextIsCut(t *testing.T) {
	pieces := []string{"a", "\r", "\n", "\t", "\x1b", "\u009b", "\x9b", "ε", "\u202e", "😀", "\xf0\x9f", "\x7f", "\ufffd"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var whole, got strings.Builder
		for range random.IntN(12) {
			whole.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := whole.String()
		s := &stream{target: &got, escape: true}
		for rest := text; rest != ""; {
			n, _ := s.Write([]byte(rest[:1+random.IntN(len(rest))]))
			rest = rest[n:]
		}
		if err := s.flush(); err != nil || got.String() != source.Escape(text) || strings.ContainsAny(got.String(), "\x1b\u009b\u202e\x7f") {
			t.Fatalf("%q became %q, %v", text, &got, err)
		}

		var want, after string
		encoded, _ := json.Marshal(text)
		err := errors.Join(json.Unmarshal(encoded, &want), json.Unmarshal([]byte(source.Escape(string(encoded))), &after))
		if err != nil || after != want {
			t.Fatalf("the JSON %s became %q, %v", encoded, after, err)
		}
	}
}

func TestMessagesAreEscapedAndDataIsExact(t *testing.T) {
	const title = "\x1b]0;x\a"
	inFolder(t, map[string]string{"a.samples": "@encoding \"" + title + ".lp\"\n+ a\n", "a.lp": `#include "` + title + "\".\n"})
	for _, line := range []string{"check a.samples", "check a.lp", "learn a.samples", "learn " + title, "fmt " + title, title} {
		if output, messages, _ := runLine(t, line, ""); strings.ContainsAny(output+messages, "\x1b\a") || !strings.Contains(output+messages, "]0;x") {
			t.Errorf("%q printed %q and %q", line, output, messages)
		}
	}
	if output, _, _ := runLine(t, "fmt a.lp", ""); !strings.Contains(output, title) {
		t.Errorf("fmt printed %q", output)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAFailedWriteFailsTheCommand(t *testing.T) {
	inFolder(t, map[string]string{"a.samples": "+a\n- b\n", "a.lp": "a :- b c."})
	for _, line := range []string{"doctor", "fmt -l a.samples", "fmt a.samples", "check a.lp", "learn a.samples", "facts a.samples", "--version", "--help"} {
		var messages strings.Builder
		root := newRootCommand()
		root.SetArgs(strings.Fields(line))
		root.SetOut(fullDisk{})
		root.SetErr(&messages)
		if status := execute(t.Context(), root); status != int(errInput) || !strings.Contains(messages.String(), "no space left") {
			t.Errorf("%s: status %d, %q", line, status, &messages)
		}
	}
}
