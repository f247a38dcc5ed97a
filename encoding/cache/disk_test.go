package cache_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/cache"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
)

func TestALaterProcessHasTheSameResultWithNoCall(t *testing.T) {
	t.Parallel()
	s := nfatest.RandomSample(nfatest.Rand(5), "ab", 12, 4)
	for name, task := range map[string]search.Task{
		"default":   {Encoding: encoding.BuiltIn("")},
		"errors":    {Encoding: encoding.BuiltIn(""), Errors: 2},
		"likeliest": {Encoding: encoding.BuiltIn(""), Goal: sample.Likeliest},
		"dfa":       {Encoding: encoding.BuiltIn("dfa")},
		"costs":     {Encoding: probetest.Variant(t, "plain", "#minimize { 1,I,C,J : delta(I,C,J) }.")},
	} {
		dir := t.TempDir()
		task.Path = filepath.Join(dir, "a.samples")
		editing := cache.New(dir)
		var last search.Result
		for count := len(s.Examples) - 3; count <= len(s.Examples); count++ {
			task.Sample = nfa.NewSample(s.Examples[:count])
			last = editing.Learn(t.Context(), task, oneCore())
		}
		again := cache.New(dir).Learn(t.Context(), task, oneCore())
		if diff := cmp.Diff(fmt.Sprint(last.Summary(), last.Automaton, last.Cost, last.Proof), fmt.Sprint(again.Summary(), again.Automaton, again.Cost, again.Proof)); diff != "" || again.Stats.Calls+again.Stats.Conflicts > 0 {
			t.Errorf("%s: %d calls\n%s", name, again.Stats.Calls, diff)
		}
		cold := search.Learn(t.Context(), task, oneCore())
		if diff := cmp.Diff(cold.Automaton, editing.Relearn(t.Context(), task, oneCore()).Automaton); diff != "" {
			t.Errorf("%s: Relearn differs from a cold run:\n%s", name, diff)
		}
	}
}

func TestEditsBetweenProcessesEndAsAColdRun(t *testing.T) {
	t.Parallel()
	for seed := range 12 {
		r, dir := nfatest.Rand(seed), t.TempDir()
		task := search.Task{Path: filepath.Join(dir, "a.samples"), Sample: nfatest.RandomSample(r, "ab", 8, 3), Sizes: sample.Sizes{Min: 1, Max: 4}}
		for range 8 {
			task.Encoding, task.Errors = encoding.BuiltIn([]string{"", "", "dfa"}[r.IntN(3)]), r.IntN(5)/4
			word := nfatest.RandomWord(r, "ababc", 3)
			task.Sample = with(without(without(task.Sample, task.Sample.Examples[0].Word), word), nfa.Example{Word: word, Positive: r.IntN(2) == 0})
			warm, cold := cache.New(dir).Learn(t.Context(), task, oneCore()), search.Learn(t.Context(), task, oneCore())
			if outcome(warm) != outcome(cold) {
				t.Fatalf("seed %d on %v: %s from the file, %s cold", seed, task.Sample.Examples, outcome(warm), outcome(cold))
			}
		}
	}
}

func TestADamagedOrForeignFileIsIgnored(t *testing.T) {
	t.Parallel()
	task := search.Task{Path: filepath.Join(t.TempDir(), "a.samples"), Sample: nfatest.RandomSample(nfatest.Rand(5), "ab", 12, 4), Encoding: encoding.BuiltIn("dfa")}
	written := func(task search.Task) (string, []byte) {
		dir := t.TempDir()
		cache.New(dir).Learn(t.Context(), task, oneCore())
		files, _ := filepath.Glob(filepath.Join(dir, "*"))
		data, err := os.ReadFile(files[0])
		if err != nil {
			t.Fatal(err)
		}
		return files[0], data
	}
	other := task
	other.Path += "2"
	_, foreign := written(other)
	path, good := written(task)
	cold := search.Learn(t.Context(), task, oneCore())
	for name, data := range map[string][]byte{
		"empty": nil, "cut off": good[:len(good)/2], "of another sample": foreign,
		"with a larger bound": bytes.ReplaceAll(good, []byte(`"Size":`), []byte(`"Size":1`)),
	} {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if got := cache.New(filepath.Dir(path)).Learn(t.Context(), task, oneCore()); outcome(got) != outcome(cold) || got.Stats.Conflicts != cold.Stats.Conflicts {
			t.Errorf("%s: %s in %d conflicts, but %s in %d cold", name, outcome(got), got.Stats.Conflicts, outcome(cold), cold.Stats.Conflicts)
		}
	}
}

func TestTheFolderIsBounded(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	c, task := cache.New(dir), search.Task{Sample: nfa.NewSample([]nfa.Example{{Positive: true}}), Encoding: encoding.BuiltIn("")}
	for i := range 140 {
		task.Path = filepath.Join(dir, fmt.Sprint(i))
		c.Learn(t.Context(), task, oneCore())
	}
	if files, _ := os.ReadDir(dir); len(files) != 128 {
		t.Errorf("%d files", len(files))
	}
}
