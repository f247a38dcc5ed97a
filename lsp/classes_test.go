package lsp_test

import (
	"strings"
	"testing"

	"nfa-lsp/lsp/lsptest"
)

func TestASuggestedClassCoversUnseenDigits(t *testing.T) {
	const times = "+ 12:30\n+ 08:15\n+ 23:45\n+ 10:00\n+ 16:20\n+ 21:35\n+ 04:10\n+ 13:50\n+ 18:05\n+ 06:40\n? 79:97\n"
	e := lsptest.Start(t, lsptest.Files{"a.samples": times})
	e.Open("a.samples")
	e.AwaitCode("a.samples", "class")
	e.Act("a.samples", "12:30", "Add `@class [0-9]`")
	e.AwaitNoCode("a.samples", "class")
	e.Save("a.samples")
	if r := e.Result("a.samples"); r.States != 6 || r.Classes["9"] != "[0-9]" {
		t.Fatalf("%+v", r)
	}
	if hover := e.Hover("a.samples", "79:97"); !strings.Contains(hover, "is **accepted**") || !strings.Contains(hover, "^[0-9]{2}:[0-9]{2}$") {
		t.Error(hover)
	}
}
