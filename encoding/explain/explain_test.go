package explain_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/explain"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// learn reads a sample; the encoding mine.lp is plain with further text.
func learn(t testing.TB, text, further string) (explain.Subject, *sample.Document) {
	t.Helper()
	document := sample.Parse(source.NewFile("t.samples", text), sample.Options{})
	task, problems := search.NewTask(document, nil, func(path string) (*source.File, error) {
		return source.NewFile(path, probetest.Text(t, "plain", further)), nil
	})
	problems = append(problems, document.Problems...)
	if source.HasErrors(problems) {
		t.Fatal(problems)
	}
	options := search.Options{Solver: clingo.New(clingo.Config{Jobs: 1})}
	return explain.Subject{Task: task, Result: search.Learn(t.Context(), task, options), Options: options}, document
}

// harmless is a rule that rules nothing out.
const harmless = ":- final(I), not q(I)."

// tiny returns a sample that a small automaton fits. The more words, the likelier that they fix the language.
func tiny(seed int) (text string, s nfa.Sample, errors int) {
	r := nfatest.Rand(seed)
	alphabet, states := "ab", 2
	if seed%3 == 0 {
		alphabet, states = "a", 3
	} else if seed%10 == 1 {
		states = 3
	}
	target := nfatest.RandomAutomaton(r, alphabet, states)
	examples := make([]nfa.Example, 3+r.IntN(12*states))
	for i := range examples {
		word := nfatest.RandomWord(r, alphabet, 9-2*len(alphabet))
		examples[i] = nfa.Example{Word: word, Positive: target.Accepts(word)}
	}
	s = nfa.NewSample(examples)
	switch seed % 7 {
	case 0:
		text, errors = "@errors 1\n", 1
	case 1, 2:
		text = "@encoding mine.lp\n" // A variant has no neighbours, so the solver does all the work.
	}
	return text + sample.WriteSamples(sample.Entries(s), sample.Chars), s, errors
}

func language(a *nfa.Automaton) string {
	dfa, _ := a.MinimalDFA(nfa.NewBudget(context.Background(), nfa.DefaultSteps), 1<<a.States)
	return fmt.Sprint(dfa.Final, dfa.Transitions)
}

func fits(s nfa.Sample, states, errors int) bool {
	for range nfatest.Fitting(s, states, errors) {
		return true
	}
	return false
}

func TestLanguagesAgreeWithBruteForce(t *testing.T) {
	answers := map[explain.Answer]int{}
	for seed := range 120 {
		text, s, errors := tiny(seed)
		subject, _ := learn(t, text, harmless)
		want := map[string]bool{}
		for a := range nfatest.Fitting(s, subject.Result.Automaton.States, errors) {
			want[language(a)] = true
			if len(want) > 8 {
				break
			}
		}
		found, err := subject.Languages(t.Context(), 9)
		if err != nil || found.Err != nil || len(found.Automata) != len(want) || found.Complete != (len(want) < 9) {
			t.Fatalf("%s: %d languages, want %d: %+v, %v", text, len(found.Automata), len(want), found, err)
		}
		got := map[string]bool{}
		for _, a := range found.Automata {
			if got[language(a)] || len(a.Misclassified(s)) > errors || a.States != subject.Result.Automaton.States {
				t.Fatalf("%s: %+v repeats a language or does not fit", text, a)
			}
			got[language(a)] = true
		}
		enough, err := subject.Enough(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		answers[enough.Answer]++
		if (enough.Answer == explain.Unique) != (len(want) == 1) || enough.Word != nil && enough.Other.Accepts(*enough.Word) == subject.Result.Automaton.Accepts(*enough.Word) {
			t.Fatalf("%s: %+v with %d languages", text, enough, len(want))
		}
	}
	if answers[explain.Unique] < 20 || answers[explain.Ambiguous] < 20 {
		t.Errorf("the samples are one-sided: %v", answers)
	}
}

func TestWhyIsMinimal(t *testing.T) {
	for seed := range 80 {
		text, _, errors := tiny(seed)
		if seed%2 == 0 {
			s := nfatest.RandomSample(nfatest.Rand(seed), "ab", 14, 4)
			text = fmt.Sprintf("@states 1..2\n@errors %d\n%s", errors, sample.WriteSamples(sample.Entries(s), sample.Chars))
		}
		subject, document := learn(t, text, harmless)
		reason, err := subject.Why(t.Context(), document)
		want := 2
		if subject.Result.Fits() {
			want = subject.Result.Automaton.States - 1
		}
		if err != nil || reason.States != want || reason.Minimal != (want > 0) {
			t.Fatalf("%s: %+v, %v", text, reason, err)
		}
		var words []nfa.Example
		for _, needed := range reason.Words {
			words = append(words, nfa.Example{Word: needed.Word, Positive: needed.Positive})
		}
		if want > 0 && fits(nfa.NewSample(words), want, errors) {
			t.Fatalf("%s: %v fit", text, words)
		}
		for i := range words {
			if !fits(nfa.NewSample(slices.Concat(words[:i], words[i+1:])), want, errors) {
				t.Fatalf("%s: %v is not needed in %v", text, words[i], words)
			}
		}
	}
}

func TestAskAgreesWithBruteForce(t *testing.T) {
	for seed := range 80 {
		text, s, errors := tiny(seed)
		subject, _ := learn(t, text, harmless)
		words := make([]nfa.Word, 6)
		for i := range words {
			words[i] = nfatest.RandomWord(nfatest.Rand(100*seed+i), "aab", 6)
		}
		// The words may have a symbol that the sample lacks.
		s.Alphabet = []string{"a", "b"}
		differs := map[nfa.Word]bool{}
		for a := range nfatest.Fitting(s, subject.Result.Automaton.States, errors) {
			for _, word := range words {
				differs[word] = differs[word] || a.Accepts(word) != subject.Result.Automaton.Accepts(word)
			}
		}
		poll, err := subject.Ask(t.Context(), words)
		if err != nil {
			t.Fatal(err)
		}
		for _, v := range poll.Verdicts {
			if want := map[bool]explain.Agreement{true: explain.Differ, false: explain.All}[differs[v.Word]]; v.Agreement != want {
				t.Fatalf("%s: %+v, want %s", text, v, want)
			}
		}
	}
}

const even = "+\n+ aa\n- a\n- aaa\n"

func TestAskAboutManyWords(t *testing.T) {
	words := make([]nfa.Word, 600)
	for i := range words {
		words[i] = nfatest.Word(strings.Repeat("a", i%40))
	}
	for _, last := range []string{"a", "b"} {
		subject, _ := learn(t, even, "")
		poll, err := subject.Ask(t.Context(), append(words, nfatest.Word(last)))
		if want := map[string]string{"a": "601 words and differ on 0", "b": "600 words and differ on 1"}[last]; err != nil || !strings.Contains(poll.Message, want) {
			t.Errorf("%q lacks %q (%v)", poll.Message, want, err)
		}
	}
}

func TestANewSymbolDoesNotBearOnOtherWords(t *testing.T) {
	const complete = ":- q(I), symbol(C), not delta(I,C,_).\n#minimize { 1,I,C,J : delta(I,C,J) }."
	subject, document := learn(t, "@encoding mine.lp\n+ a\n- b\n? aa\n? ab\n? z\n", complete)
	poll, err := subject.Ask(t.Context(), document.Queries())
	if err != nil || !strings.Contains(poll.Message, "agree on 0 words and differ on 3") {
		t.Errorf("%+v, %v", poll, err)
	}
}

func TestQuestionsObeyConstraints(t *testing.T) {
	const text = "@goal smallest\n@never .*aa.*\n@never bbb\n@always b*a\n+ ab\n+ b\n? baab\n? bbbba\n"
	subject, document := learn(t, text, harmless)
	poll, err := subject.Ask(t.Context(), document.Queries())
	if err != nil || !strings.Contains(poll.Message, "agree on 2 words") || poll.Verdicts[0].Accepted || !poll.Verdicts[1].Accepted {
		t.Errorf("%+v, %v", poll, err)
	}
	found, err := subject.Languages(t.Context(), 20)
	for _, a := range found.Automata {
		if wrong := nfatest.Misclassified(a, nfatest.Sample("-aa -baa -aab -bbb +a +ba +bbbbba")); wrong != nil || err != nil {
			t.Errorf("%v gets %v wrong (%v)", a, wrong, err)
		}
	}
}

func TestWhyNamesAPattern(t *testing.T) {
	subject, document := learn(t, "@goal smallest\n@never b+\n@never .*aa.*\n+ a\n+ ac\n", "")
	reason, err := subject.Why(t.Context(), document)
	const want = "No automaton with 1 state fits this word and `@never .*aa.*`. Without any one of them, the others fit."
	if err != nil || reason.Message != want || reason.Constraints[0].Line != 3 || len(reason.Problems(source.Info, "why")) != 2 {
		t.Errorf("%+v, %v", reason, err)
	}
}

func TestOwnEncodings(t *testing.T) {
	const text = "@encoding mine.lp\n+ a\n- b\n"
	for further, want := range map[string]string{
		":- k < 2.":                       "No words are to blame",
		":- k < 2, not positive(lambda).": "No words are to blame",
		":- k < 2, negative(_).":          "No automaton with 1 state from the encoding mine.lp fits this word",
	} {
		subject, document := learn(t, text, further)
		if reason, err := subject.Why(t.Context(), document); err != nil || !strings.Contains(reason.Message, want) {
			t.Errorf("%s: %+v, %v", further, reason, err)
		}
	}
	// With two states there are many languages, and three of them take just one transition.
	subject, _ := learn(t, "@states 2\n"+text, "#minimize { 1,I,C,J : delta(I,C,J) }.")
	if found, err := subject.Languages(t.Context(), 10); err != nil || !found.Complete || len(found.Automata) != 3 {
		t.Errorf("the optimal languages are a*, a and a?: %+v, %v", found, err)
	}
}

func TestNoProofNoClaim(t *testing.T) {
	subject, document := learn(t, even, "")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	without := subject
	without.Options.Solver = clingo.New(clingo.Config{Command: []string{"no-such-clingo"}})
	for ctx, subject := range map[context.Context]explain.Subject{cancelled: subject, t.Context(): without} {
		if enough, err := subject.Enough(ctx); err != nil || enough.Answer != explain.Undecided {
			t.Errorf("%+v, %v", enough, err)
		}
		if poll, err := subject.Ask(ctx, []nfa.Word{nfatest.Word("aaaa")}); err != nil || poll.Verdicts[0].Agreement != explain.AgreementUnknown {
			t.Errorf("%+v, %v", poll, err)
		}
		if reason, err := subject.Why(ctx, document); err != nil || reason.Minimal || !strings.Contains(reason.Message, "Fewer may be enough") {
			t.Errorf("%+v, %v", reason, err)
		}
	}
}

func TestALongReasonIsShownUnaskedOnlyIfItIsMinimal(t *testing.T) {
	for _, c := range []struct {
		words, shown int
		minimal      bool
	}{{30, 30, false}, {31, 0, false}, {31, 31, true}} {
		reason := explain.Reason{Message: "No automaton fits these words.", States: 2, Words: make([]explain.NeededWord, c.words), Minimal: c.minimal}
		unasked := reason.Unasked()
		if len(unasked.Words) != c.shown || strings.Contains(unasked.Message, "these words") != (c.shown > 0) {
			t.Errorf("%+v: %d words, %q", c, len(unasked.Words), unasked.Message)
		}
	}
}
