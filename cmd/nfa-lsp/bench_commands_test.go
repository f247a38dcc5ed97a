package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"nfa-lsp/encoding/builtin"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/export"
	"nfa-lsp/nfa/nfatest"
)

// benchmarkLines times command lines, given as "NAME: LINE", on the files for each size.
// The sizes are far apart, so that the times show how the cost grows.
func benchmarkLines(b *testing.B, sizes []int, filesOf func(b *testing.B, size int) map[string]string, lines ...string) {
	for _, size := range sizes {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			inFolder(b, filesOf(b, size))
			for _, named := range lines {
				name, line, _ := strings.Cut(strings.ReplaceAll(named, "SIZE", fmt.Sprint(size)), ": ")
				b.Run(name, func(b *testing.B) {
					for b.ReportAllocs(); b.Loop(); {
						os.RemoveAll("output")
						if _, stderr, status := runLine(b, line, ""); status > 1 {
							b.Fatal(stderr)
						}
					}
				})
			}
		})
	}
}

// linesOf joins the texts for the numbers below n.
func linesOf(n int, text func(i int) string) string {
	var joined strings.Builder
	for i := range n {
		joined.WriteString(text(i))
	}
	return joined.String()
}

func printed(b *testing.B, line, input string) string {
	stdout, stderr, status := runLine(b, line, input)
	if status != 0 {
		b.Fatal(line, stderr)
	}
	return stdout
}

// traces are walks of 12 events through a protocol of 8 states.
func traces(count int) [][]string {
	r := nfatest.Rand(count)
	protocol, walks := nfatest.RandomProtocol(r, "abcdefgh", 8), make([][]string, count)
	for i := range walks {
		walks[i] = nfatest.RandomWalk(r, protocol, 12).Symbols()
	}
	return walks
}

func BenchmarkReaders(b *testing.B) {
	files := func(_ *testing.B, count int) map[string]string {
		words := traces(count)
		each := func(format, joint string) string {
			return linesOf(count, func(i int) string { return fmt.Sprintf(format, strings.Join(words[i], joint), i, len(words[i])) })
		}
		events := func(i int, format string, at func(step int) string) string {
			return linesOf(len(words[i]), func(step int) string { return fmt.Sprintf(format, i, words[i][step], at(step)) })
		}
		clock := func(layout string) func(int) string {
			return func(step int) string { return time.Unix(1.7e9-int64(step)*86_461*3, 0).UTC().Format(layout) }
		}
		log := func(layout string) string {
			return "case,activity,timestamp\n" + linesOf(count, func(i int) string { return events(i, "%d,do %s,%s\n", clock(layout)) })
		}
		const xesEvent = `<event><int key="n" value="%d"/><string key="concept:name" value="%s"/><date key="time:timestamp" value="%s"/></event>` + "\n"
		return map[string]string{
			"iso.csv":   log(time.RFC3339),
			"local.csv": log("1/2/06 3:04 PM"),
			"a.xes":     "<log>" + linesOf(count, func(i int) string { return "<trace>" + events(i, xesEvent, clock(time.RFC3339)) + "</trace>" }) + "</log>",
			"words.csv": "word,label\n" + each("%[1]s,yes\n", ""),
			"a.json":    `{"accepting": [` + each(`["%[1]s"],`, `","`) + `[]], "rejecting": ["z"]}`,
			"a.fasta":   each(">%[2]d\n%[1]s\n", ""),
			"a.txt":     "title\n++\n" + each("%[1]s\n", "") + "--\nz\n",
			"a.pa":      fmt.Sprintln(count, 8) + each("%[3]d %[1]s\n", " "),
			"list.txt":  each("%[1]s\n", ""),
		}
	}
	benchmarkLines(b, []int{100, 50_000}, files,
		"log: convert iso.csv", "log-local-times: convert local.csv", "xes: convert a.xes", "table: convert words.csv", "json: convert a.json",
		"fasta: convert --positive a.fasta", "alpharegex: convert a.txt", "pautomac: convert a.pa", "list: convert --positive list.txt")
}

// randomDFA returns a DFA in which every state is reached.
func randomDFA(states int) *nfa.Automaton {
	r := nfatest.Rand(states)
	var final []int
	var transitions []nfa.Transition
	for state := range states {
		transitions = append(transitions, nfa.Transition{From: state, Symbol: "a", To: (state + 1) % states}, nfa.Transition{From: state, Symbol: "b", To: r.IntN(states)})
		if r.IntN(2) == 0 {
			final = append(final, state)
		}
	}
	return nfa.New(states, []string{"a", "b"}, final, transitions)
}

func BenchmarkAutomata(b *testing.B) {
	files := func(b *testing.B, states int) map[string]string {
		dot, r := export.DOT(randomDFA(states)), nfatest.Rand(1)
		return map[string]string{
			"a.dot": dot, "a.json": printed(b, "convert - --format json", dot), "a.jff": printed(b, "convert - --format jflap", dot),
			"words.txt": linesOf(10*states, func(int) string { return strings.Join(nfatest.RandomWord(r, "ab", 30).Symbols(), "") + "a\n" }),
		}
	}
	benchmarkLines(b, []int{10, 1000, 9000}, files,
		"read-dot: convert a.dot --format att", "read-json: convert a.json --format att", "read-jflap: convert a.jff --format att",
		"write-text: convert a.json", "write-jflap: convert a.json --format jflap", "write-mermaid: convert a.json --format mermaid",
		"determinize: convert a.json --complete --format att", "equiv: equiv a.json a.dot", "equiv-regex: equiv a.json --regex (a|b)*abb",
		"classify: classify a.json words.txt", "classify-json: classify a.json words.txt --format json",
		"classify-regex: classify --regex (a|b)*a(a|b){9} words.txt", "generate: generate a.json --words SIZE --near-miss")
}

func BenchmarkExpressions(b *testing.B) {
	none := func(*testing.B, int) map[string]string { return map[string]string{"empty": ""} }
	b.Run("exponential", func(b *testing.B) {
		benchmarkLines(b, []int{3, 12}, none,
			"determinize: convert --regex (a|b)*a(a|b){SIZE} --determinize --format att", "equiv: equiv --regex (a|b)*a(a|b){SIZE} --regex [ab]*a[ab]{SIZE}")
	})
	b.Run("long", func(b *testing.B) {
		benchmarkLines(b, []int{10, 100}, none,
			"convert: convert --regex ([a-z]+[0-9]?){1,SIZE} --format att", "equiv: equiv --regex [a-z]{0,SIZE} --regex ([a-z]?){SIZE}")
	})
	b.Run("exact", func(b *testing.B) {
		benchmarkLines(b, []int{1, 3, 5}, none, "generate: generate --regex (a|b)*a(a|b){SIZE} --exact --jobs 1")
	})
}

func BenchmarkLearnWithFlags(b *testing.B) {
	files := func(b *testing.B, count int) map[string]string {
		r, walks := nfatest.Rand(count), traces(count)
		return map[string]string{
			"a.samples":    printed(b, fmt.Sprint("generate --regex (ab|aab|bcb)*c --near-miss --words ", count), ""),
			"hard.samples": needsSolver + linesOf(count, func(i int) string { return fmt.Sprintf("- %b\n", i) }),
			"traces.txt":   linesOf(count, func(i int) string { return strings.Join(walks[i], "") + "\n" }),
			"versions.txt": linesOf(count, func(int) string { return fmt.Sprintf("v%d.%d.%d\n", r.IntN(30), r.IntN(200), r.IntN(2000)) }),
		}
	}
	benchmarkLines(b, []int{100, 20_000}, files,
		"none: learn a.samples", "never: learn a.samples --never .*ccc.*", "always: learn a.samples --always (ab)*c",
		"prefix-closed: learn --positive traces.txt --prefix-closed --never .*z --goal smallest", "likeliest: learn --positive traces.txt",
		"class: learn --positive versions.txt --class [0-9] --format regex", "validate: learn a.samples --validate",
		"certificate: learn a.samples --certificate output", "certificate-formula: learn hard.samples --certificate output",
		"certificate-dfa: learn a.samples --encoding dfa --certificate output",
		"dimacs: dimacs a.samples --states 4", "compare-aided: compare a.samples --encoding default,plain --aided")
}

func BenchmarkVerifyAgainst(b *testing.B) {
	files := func(b *testing.B, count int) map[string]string {
		return map[string]string{
			"a.samples":   printed(b, fmt.Sprint("generate --regex (ab|b)*a --near-miss --words ", count), ""),
			"same.lp":     builtin.Text("plain") + "unused(0).",
			"no-loops.lp": builtin.Text("plain") + ":- delta(I,_,I).",
		}
	}
	benchmarkLines(b, []int{20, 2000}, files, "same: verify same.lp a.samples --against plain", "different: verify no-loops.lp a.samples --against plain")
}

func BenchmarkSolve(b *testing.B) {
	files := func(_ *testing.B, nodes int) map[string]string {
		return map[string]string{
			"colour.lp": "{ colour(N,1..3) } = 1 :- node(N).\n:- edge(M,N), colour(M,C), colour(N,C).\n",
			"path.lp":   linesOf(nodes, func(i int) string { return fmt.Sprintf("node(%d). edge(%d,%d).\n", i, i, i+1) }),
			"clique.lp": "edge(0,2). edge(0,3). edge(1,3).\n",
			"many.lp":   "{ bit(1..20) }.\n",
		}
	}
	benchmarkLines(b, []int{100, 20_000}, files,
		"one-answer: solve colour.lp path.lp", "json: solve colour.lp path.lp --format json", "many-answers: solve many.lp -n SIZE",
		"no-answer: solve colour.lp path.lp clique.lp --no-explain", "explanation: solve colour.lp path.lp clique.lp")
}
