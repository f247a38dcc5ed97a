package editor

import "testing"

func TestProse(t *testing.T) {
	for message, want := range map[string]string{
		"Add `? a b`":                        "Add “? a b”",
		"`a` `b` or (`c`), `d`.":             "“a” “b” or (“c”), “d”.",
		"it rejects `a`b`, and ``` too":      "it rejects “a`b”, and “`” too",
		"a lone ` stays":                     "a lone ` stays",
		"untitled:Untitled-1: it is enough.": "Untitled-1: it is enough.",
	} {
		if got := Prose(message); got != want {
			t.Errorf("%s became %s", message, got)
		}
	}
}
