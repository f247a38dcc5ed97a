package search_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// taskOfLines reads a sample whose lines are separated by commas.
func taskOfLines(t *testing.T, lines string) search.Task {
	t.Helper()
	document := sample.Parse(source.NewFile("words.samples", strings.ReplaceAll(lines, ",", "\n")), sample.Options{})
	task, problems := search.NewTask(document, nil, source.Read)
	problems = slices.Concat(document.Problems, problems)
	if source.HasErrors(problems) {
		t.Fatal(problems)
	}
	return task
}

// checkLikeliest checks that a search has ended by itself, with an automaton that fits and no claim without a proof.
func checkLikeliest(t *testing.T, task search.Task, result search.Result) {
	t.Helper()
	if !result.Fits() || result.Err != nil || result.Message != "" || result.Goal != sample.Likeliest {
		t.Fatalf("%v: %s, %s", task.Sample.Examples, result.Summary(), result.Message)
	}
	if wrong := nfatest.Misclassified(result.Automaton, task.Sample); len(wrong) > task.Errors || !slices.Equal(wrong, result.Misclassified) {
		t.Fatalf("%v: wrong on %v, reported %v", task.Sample.Examples, wrong, result.Misclassified)
	}
	if violations, err := task.Constraints.Check(t.Context(), result.Automaton); err != nil || len(violations) > 0 {
		t.Fatalf("%v: %v, %v", task.Sample.Examples, violations, err)
	}
	if strings.Contains(result.Summary(), "minimal") != (result.Automaton.States == result.LowerBound) {
		t.Fatalf("%s, with the bound %d", result.Summary(), result.LowerBound)
	}
}

func checkVerdicts(t *testing.T, name string, a *nfa.Automaton, unseen string) {
	t.Helper()
	if wrong := a.Misclassified(nfatest.Sample(unseen)); len(wrong) > 0 {
		t.Errorf("%s: %v is wrong on %v", name, a, wrong)
	}
}

const pairs = "+ ab,+ abab,+ ababab,+ abababab,+ ababababab"

func TestTheLikeliestIsRightOnUnseenWords(t *testing.T) {
	t.Parallel()
	const few = "+ a,+ aa,+ aaa,"
	for _, c := range []struct{ name, lines, unseen string }{
		{"positive words alone", pairs, "+abababababab -ba -aab -abb"},
		{"both labels", "@goal likeliest,- b," + pairs, "+abababababab -aab -abb"},
		{"few words", few, "+aaaa"},
		{"repeats", strings.Repeat(few, 200), "-aaaa"},
		{"a fixed count", "@class [0-9],+ 1.22.3.4,+ 11.2.333.44,+ 111.22.3.444,+ 1.2.3.4,+ 11.222.33.4,+ 1.222.333.44,+ 111.2.33.444,+ 11.22.3.44", "+99.999.99.9 -1.2.3 -1.2.3.4.5"},
		{"like fields", "@class [0-9],+ 1.2.3,+ 1.22.3,+ 2.2.33,+ 1.12.33,+ 4.5.6,+ 0.9.1,+ 3.10.2,+ 3.1.14,+ 5.0.0,+ 2.7.18", "+10.2.333 -1.2 -1.2.3.4 -1..2"},
		{"a fixed count against a pattern", "@always a(ba)*," + strings.Repeat("+ ababa,+ aababaa,+ abaaba,", 9), "+a +abababa"},
		{"a long word that repeats", "@class [0-9]," + strings.Repeat("+ 11111111:1111:1111:1111:111111111111,", 15), "-1111111:11111:1111:1111:111111111111"},
		{"never", "@goal likeliest,@never (ab){7},@never .*bb.*," + pairs, "-ababababababab -ba"},
		{"never, against what the words suggest", "@goal likeliest,@never aaaaa+," + few, "-aaaaa -aaaaaaaaa"},
		{"always", "@always c+," + pairs, "+abababababab +ccc -aab -ba"},
		{"prefix-closed", "@prefix-closed," + pairs, "+abababababa -aab -ba"},
		{"errors", "@goal likeliest,@errors 1,- abababababab,+ ababababababab,+ abababababababab," + pairs, "+ababababababababab -aab"},
		{"a limit on states", "@states 1," + pairs, "+ba"},
		{"more states than needed", "@states 5," + pairs, "+abababababab -ba"},
	} {
		task := taskOfLines(t, c.lines)
		result := search.Learn(t.Context(), task, oneCore())
		checkLikeliest(t, task, result)
		checkVerdicts(t, c.name, result.Automaton, c.unseen)
		if task.Sizes.Max > 0 && result.Automaton.States != task.Sizes.Max {
			t.Errorf("%s: %s", c.name, result.Summary())
		}
	}
}

func TestTheDefaultGoalFollowsTheWords(t *testing.T) {
	t.Parallel()
	for lines, want := range map[string]sample.Goal{
		"+ ab":                 sample.Likeliest,
		"+ ab,- b":             sample.Smallest,
		"+ ab,@never b":        sample.Likeliest,
		"+ ab,@goal smallest":  sample.Smallest,
		"+ ab,@encoding paper": sample.Smallest,
	} {
		if result := search.Learn(t.Context(), taskOfLines(t, lines), oneCore()); result.Goal != want || !result.Fits() {
			t.Errorf("%s: %s with the goal %s", lines, result.Summary(), result.Goal)
		}
	}
}

func TestTheLikeliestIsRefusedForAnEncodingWithFewerAnswers(t *testing.T) {
	document := sample.Parse(source.NewFile("words.samples", "@encoding dfa\n@goal likeliest\n+ a\n"), sample.Options{})
	if _, problems := search.NewTask(document, nil, source.Read); len(problems) != 1 || problems[0].Code != "goal" {
		t.Errorf("got %v", problems)
	}
}

func TestTheLikeliestClaimsOnlyWhatIsTrue(t *testing.T) {
	t.Parallel()
	for seed := range 120 {
		r := nfatest.Rand(seed)
		s := nfatest.RandomSample(r, "ab", 1+r.IntN(7), 4)
		task, minimum := task(s, ""), nfatest.Minimum(s, 3)
		task.Goal = sample.Likeliest
		if seed%3 == 0 {
			task.Sizes = sample.Sizes{Min: 1, Max: 2}
		}
		result := search.Learn(t.Context(), task, search.Options{Solver: clingo.New(clingo.Config{Jobs: 1 + seed%2*5})})
		if task.Sizes.Max > 0 && minimum > task.Sizes.Max {
			if result.Status != search.None {
				t.Fatalf("%v: %s, though %d states are needed", s.Examples, result.Summary(), minimum)
			}
			continue
		}
		checkLikeliest(t, task, result)
		if min(result.LowerBound, 4) > minimum {
			t.Fatalf("%v: the bound %d is above the minimum %d", s.Examples, result.LowerBound, minimum)
		}
	}
}

func TestTheLikeliestNeedsNoClingo(t *testing.T) {
	t.Parallel()
	task := task(nfatest.RandomSample(nfatest.Rand(3), "ab", 16, 6), "")
	task.Goal = sample.Likeliest
	checkLikeliest(t, task, search.Learn(t.Context(), task, search.Options{Solver: clingo.New(clingo.Config{Command: []string{"no-such-clingo"}})}))
}

func TestEarlierKnowledgeDoesNotDecideTheLikeliest(t *testing.T) {
	t.Parallel()
	const few = "+ a,+ aa,+ aaa,"
	var knowledge search.Knowledge
	keys := map[search.Key]bool{}
	for _, c := range []struct{ lines, unseen string }{
		{few, "+aaaa"},
		{strings.Repeat(few, 200), "-aaaa"},
		{"@goal smallest," + strings.Repeat(few, 200), "+aaaa"},
		{strings.Repeat(few, 300), "-aaaa"},
		{few + "+ aaaaa", "+aaaa"},
		{"@goal likeliest,- aaaa," + few, "-aaaa"},
	} {
		task := taskOfLines(t, c.lines)
		if keys[task.Key()] {
			t.Errorf("%.40s has the key of another task", c.lines)
		}
		keys[task.Key()] = true
		var result search.Result
		result, knowledge = search.Resume(t.Context(), task, knowledge, oneCore())
		checkVerdicts(t, c.lines, result.Automaton, c.unseen)
	}
	if taskOfLines(t, "+ a,- b").Key() != taskOfLines(t, "+ a,+ a,- b").Key() {
		t.Error("a repeat changes the key under the goal smallest")
	}
}

func TestBothGoalsFindASmallTargetInLongWords(t *testing.T) {
	t.Parallel()
	oneFactor := func(text string) bool { return strings.Contains(text, "ba") != strings.Contains(text, "dc") }
	unseen := nfatest.LongWords(nfatest.Rand(2), 500, oneFactor)
	for _, goal := range []sample.Goal{sample.Smallest, sample.Likeliest} {
		task := task(nfatest.LongWords(nfatest.Rand(1), 800, oneFactor), "")
		task.Goal = goal
		ctx, cancel := context.WithCancel(t.Context())
		options := oneCore()
		options.TimeLimit = time.Hour
		options.Update = func(result search.Result) {
			if result.Fits() && result.Automaton.States <= 16 {
				cancel()
			}
		}
		result := search.Learn(ctx, task, options)
		cancel()
		if wrong := nfatest.Misclassified(result.Automaton, unseen); len(wrong) > 10 {
			t.Errorf("%s: %s, wrong on %d unseen words", goal, result.Summary(), len(wrong))
		}
	}
}
