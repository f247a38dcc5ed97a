package settings

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"nfa-lsp/clingo"
)

func TestWith(t *testing.T) {
	for _, test := range []struct {
		object string
		want   Settings
		fault  string
	}{
		{``, Settings{}, ""},
		{`[]`, Settings{}, ""},
		{`{"jobs": null, "trace": {}}`, Settings{}, ""},
		{`{"nfa": {"learnOn": "type", "trusted": false}}`, Settings{LearnOnType: true, Untrusted: true}, ""},
		{`{"timeLimit": 1.5}`, Settings{TimeLimit: 1500 * time.Millisecond}, ""},
		{`{"timeLimit": "2m", "memoryLimit": "1GiB"}`, Settings{TimeLimit: 2 * time.Minute, Clingo: clingo.Config{MemoryLimit: 1 << 30}}, ""},
		{`{"clingo": "srun 'my clingo'"}`, Settings{Clingo: clingo.Config{Command: []string{"srun", "my clingo"}}}, ""},
		{`{"clingo": ["a b"], "jobs": -1}`, Settings{Clingo: clingo.Config{Command: []string{"a b"}}}, "jobs must be"},
		{`{"allowScripts": "yes"}`, Settings{}, "true or false"},
		{`{"timeLimit": -1}`, Settings{}, "timeLimit must be"},
		{`{"memoryLimit": 2048}`, Settings{}, "memoryLimit must be"},
		{`{"learnOn": "open"}`, Settings{}, `"save" or "type"`},
	} {
		got, err := Settings{}.With([]byte(test.object))
		if diff := cmp.Diff(test.want, got); diff != "" || (err == nil) != (test.fault == "") || err != nil && !strings.Contains(err.Error(), test.fault) {
			t.Errorf("%s: %v\n%s", test.object, err, diff)
		}
	}
}
