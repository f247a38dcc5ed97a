package search_test

import (
	"context"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/encoding"
	"nfa-lsp/encoding/probe/probetest"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// shortWords has all words over a and b of up to seven symbols. Among automata as small as those here, they show any violation.
var shortWords = func() []string {
	words := []string{""}
	for i := 0; len(words[i]) < 7; i++ {
		words = append(words, words[i]+"a", words[i]+"b")
	}
	return words
}()

// obeyer returns a test of directives that shares no logic with the search.
func obeyer(directives []string) func(*nfa.Automaton) bool {
	var labelled []nfa.Example
	for _, directive := range directives {
		if name, pattern, found := strings.Cut(directive, " "); found {
			matches := regexp.MustCompile("^(" + pattern + ")$").MatchString
			for _, word := range shortWords {
				if matches(word) {
					labelled = append(labelled, nfa.Example{Word: nfatest.Word(word), Positive: name == "@always"})
				}
			}
		}
	}
	return func(a *nfa.Automaton) bool {
		if slices.ContainsFunc(labelled, func(e nfa.Example) bool { return nfatest.Accepts(a, e.Word) != e.Positive }) {
			return false
		}
		return !slices.Contains(directives, "@prefix-closed") || !slices.ContainsFunc(shortWords[1:], func(word string) bool {
			return nfatest.Accepts(a, nfatest.Word(word)) && !nfatest.Accepts(a, nfatest.Word(word[:len(word)-1]))
		})
	}
}

func randomDirectives(r *rand.Rand) (directives []string) {
	all := []string{"@never .*aa.*", "@never b.*", "@never (ab)+", "@never [^a]*a", "@never ...", "@always a*", "@always (ab)*a", "@always b.*", "@always .*bb", "@prefix-closed", "@prefix-closed"}
	for range 1 + r.IntN(2) {
		directives = append(directives, all[r.IntN(len(all))])
	}
	return slices.Compact(directives)
}

func constrained(t *testing.T, text string, e *encoding.Encoding) (search.Task, bool) {
	t.Helper()
	document := sample.Parse(source.NewFile("a.samples", text), sample.Options{})
	question, _ := search.NewTask(document, e, nil)
	return question, !source.HasErrors(document.Problems)
}

func TestConstraintsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	encodings := []*encoding.Encoding{
		encoding.BuiltIn(""), probetest.Variant(t, "plain", ":- final(I), not q(I)."), encoding.BuiltIn("oa-ps1"),
		probetest.Variant(t, "plain", ":- negative(W), accepted(W). => :- negative(W), reach(W,I), final(I)."),
	}
	tried := 0
	for seed := range 200 {
		r := nfatest.Rand(seed)
		directives, s, e := randomDirectives(r), nfatest.RandomSample(r, "ab", 2+r.IntN(3), 4), encodings[seed%len(encodings)]
		text := strings.Join(directives, "\n") + "\n" + sample.WriteSamples(sample.Entries(s), sample.Chars)
		if e.AllowsErrors() && seed%3 == 0 {
			text += "@errors 1\n"
		}
		question, valid := constrained(t, text, e)
		if !valid || len(s.Alphabet) < 2 {
			continue
		}
		tried++
		obeys := obeyer(directives)
		question.Unaided, question.Sizes = seed%5 == 0, sample.Sizes{Min: 1, Max: 4}
		result := search.Learn(t.Context(), question, oneCore())
		if result.Err != nil || result.Status != search.Minimal && result.Status != search.None {
			t.Fatalf("%s%s: %s, %s", text, e.Name, result.Summary(), result.Message)
		}
		if result.Fits() && (!obeys(result.Automaton) || len(nfatest.Misclassified(result.Automaton, s)) > question.Errors) {
			t.Fatalf("%s%s: %v", text, e.Name, result.Automaton)
		}
		for a := range nfatest.Fitting(s, min(result.LowerBound-1, 2), question.Errors) {
			if a.States > 0 && obeys(a) {
				t.Fatalf("%s%s: %s, but %v will do", text, e.Name, result.Summary(), a)
			}
		}
		reference := question
		reference.Encoding, reference.Unaided = encodings[0], !question.Unaided
		if other := search.Learn(t.Context(), reference, oneCore()); other.Report().States != result.Report().States {
			t.Fatalf("%s%s: %s, but default %s", text, e.Name, result.Summary(), other.Summary())
		}
	}
	if tried < 60 {
		t.Errorf("only %d samples had no conflict", tried)
	}
}

func TestConstraintsHoldUnderARestrictedEncoding(t *testing.T) {
	t.Parallel()
	directives := []string{"@prefix-closed", "@never .*bb", "@always a*"}
	for name, states := range map[string]int{"default": 2, "dfa": 3, "paper": 3} {
		question, _ := constrained(t, strings.Join(directives, "\n")+"\n+ abab\n+ ba\n- abba\n", encoding.BuiltIn(name))
		if result := learnMinimal(t, question, oneCore()); result.Automaton.States != states || !obeyer(directives)(result.Automaton) {
			t.Errorf("%s: %s: %v", name, result.Summary(), result.Automaton)
		}
	}
}

func TestAlwaysMayNameNewSymbols(t *testing.T) {
	t.Parallel()
	question, _ := constrained(t, "@symbols words\n@always (ping pong)+\n@never [^open]* data .*\n+ open data\n- ping\n", encoding.BuiltIn(""))
	a := learnMinimal(t, question, oneCore()).Automaton
	for words, want := range map[string]bool{"ping pong ping pong": true, "data": false, "ping pong data": false} {
		if nfatest.Accepts(a, nfa.NewWord(strings.Fields(words)...)) != want {
			t.Errorf("%s: %v", words, a)
		}
	}
}

func TestAStoppedSearchObeysTheConstraints(t *testing.T) {
	t.Parallel()
	directives := []string{"@never .*bbbb.*", "@always (ab)+"}
	obeying := slices.DeleteFunc(hard().Examples, func(e nfa.Example) bool {
		word := strings.Join(e.Word.Symbols(), "")
		return strings.Contains(word, "bbbb") || strings.ReplaceAll(word, "ab", "") == ""
	})
	question, _ := constrained(t, strings.Join(directives, "\n")+"\n"+sample.WriteSamples(sample.Entries(nfa.NewSample(obeying)), sample.Chars), encoding.BuiltIn(""))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result := search.Learn(ctx, question, oneCore()); !result.Fits() || !obeyer(directives)(result.Automaton) {
		t.Errorf("%s, %s", result.Summary(), result.Message)
	}
}
