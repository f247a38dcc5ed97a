package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"nfa-lsp/clingo/cnf/cnftest"
	"nfa-lsp/encoding/builtin"
	"nfa-lsp/nfa/generate"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
)

// needsSolver takes 5 states, and has no fooling set of that size.
const needsSolver = "+ a\n+ aaaaa\n+ aaaaaaaaaaa\n- aaaaaaa\n- aaaaaaaaaaaaaaaaaaaaaa\n"

var commandBlock = regexp.MustCompile("(?s)```text\n(.*?)\n```")

// referee follows the README in the current folder, and returns it.
func referee(t *testing.T) string {
	t.Helper()
	readme := readText(t, "README.md")
	for _, block := range commandBlock.FindAllStringSubmatch(readme, -1) {
		for line := range strings.SplitSeq(block[1], "\n") {
			if err := follow(t, line, readme); err != nil {
				t.Errorf("%s: %v\n%s", line, err, readme)
			}
		}
	}
	if strings.Contains(readme, "fooling-set.txt") {
		checkFoolingSet(t, readme)
	}
	if strings.Contains(readme, "each `accept` is a prefix") {
		checkFacts(t)
	}
	return readme
}

// checkFacts spells out the words of a program for all NFAs by its comments, and looks them up in the core.
func checkFacts(t *testing.T) {
	t.Helper()
	cores, _ := filepath.Glob("core*.samples")
	core, program := regexp.MustCompile(`ε|  #.*`).ReplaceAllString(readText(t, cores[0]), ""), readText(t, strings.TrimSuffix(cores[0], "samples")+"lp")
	spelled := map[string]string{}
	for _, comment := range regexp.MustCompile(`% ([ps]\(\d+\)) is (.*)`).FindAllStringSubmatch(program, -1) {
		spelled[comment[1]] = comment[2]
	}
	facts := regexp.MustCompile(`(?m)^(accept|reject)\((.*),(.*)\)\.$`).FindAllStringSubmatch(program, -1)
	for _, fact := range facts {
		line := map[string]string{"accept": "+ ", "reject": "- "}[fact[1]] + spelled[fact[2]] + spelled[fact[3]]
		if !strings.Contains("\n"+core, "\n"+line+"\n") {
			t.Errorf("%s stands for %s, which is not in\n%s", fact[0], line, core)
		}
	}
	if len(facts) == 0 {
		t.Errorf("no words in\n%s", program)
	}
}

// follow runs one command of a README, and returns how it fails to do what the README says.
func follow(t *testing.T, line, readme string) error {
	words, err := shellquote.Split(line)
	if err != nil {
		return err
	}
	switch words[0] {
	case "nfa-lsp":
		stdout, stderr, status := runLine(t, strings.Join(words[1:], " ")+" --strict", "")
		if (status == 1) != strings.Contains(readme, "It gets these words wrong") || status > 1 {
			return errors.New(stdout + stderr)
		}
	case "lrat-check":
		return cnftest.CheckLRAT(readText(t, words[1]), readText(t, words[2]))
	case "grep":
		known := slices.Collect(strings.Lines(readText(t, words[2])))
		for line := range strings.Lines(readText(t, words[3])) {
			if slices.Contains(known, line) == strings.Contains(line, "  # ") {
				return errors.New(line)
			}
		}
	default:
		if output, _ := exec.CommandContext(t.Context(), words[0], words[1:]...).CombinedOutput(); !strings.Contains(string(output), "UNSATISFIABLE") {
			return errors.New(string(output))
		}
	}
	return nil
}

// checkFoolingSet reads the tables as a person would. The symbols must be plain characters.
func checkFoolingSet(t *testing.T, readme string) {
	t.Helper()
	cores, _ := filepath.Glob("core*.samples")
	core := regexp.MustCompile(`ε|  #.*`).ReplaceAllString(readText(t, cores[0]), "")
	if strings.Contains(core, "@symbols words") {
		return
	}
	has := func(label, word string) bool { return strings.Contains("\n"+core, "\n"+label+" "+word+"\n") }
	places, pairs, _ := strings.Cut(readText(t, "fooling-set.txt"), "\n\n")
	rows := func(table string) (rows [][]string) {
		for _, line := range slices.Collect(strings.Lines(table))[1:] {
			fields := strings.Fields(line)
			for i, field := range fields {
				fields[i] = strings.TrimPrefix(field, "ε")
			}
			rows = append(rows, fields)
		}
		return rows
	}
	cuts, apart := rows(places), map[[2]int]bool{}
	for _, row := range rows(pairs) {
		from, _ := strconv.Atoi(row[0])
		to, _ := strconv.Atoi(row[1])
		head, tail := cuts[from-1], cuts[to-1]
		suffix := tail[2]
		if tail[1] == "" {
			suffix = row[len(row)-1]
		}
		if from != to && row[3] == head[1]+suffix && has("-", row[3]) && has("+", tail[1]+suffix) && (head[1] == "" || has("+", head[1]+head[2])) {
			apart[[2]int{min(from, to), max(from, to)}] = true
		}
	}
	if n := len(cuts); len(apart) != n*(n-1)/2 || !strings.Contains(readme, fmt.Sprintf("No automaton fits with %d state", n-1)) {
		t.Errorf("no fooling set in\n%s\n%s\nfor\n%s", places, pairs, core)
	}
}

// certify learns in a new folder, and goes into the certificate.
func certify(t *testing.T, flags, words string) (messages string, status int) {
	t.Helper()
	plain := builtin.Text("plain")
	inFolder(t, map[string]string{
		"words.samples": words,
		"from-four.lp":  plain + ":- k < least.",
		"no-loops.lp":   plain + "#edge (I,J) : delta(I,_,J).",
		"cheap.lp":      plain + ":- delta(I,_,I). #minimize { 1,I,C,J : delta(I,C,J) }.",
		"wrong.lp":      guess + ":- final(_).",
	})
	_, messages, status = runLine(t, "learn words.samples --jobs 1 --certificate out/proof "+flags, "")
	if _, err := os.Stat("out/proof"); err == nil {
		t.Chdir("out/proof")
	}
	return messages, status
}

func TestCertificateOfEachKindOfResult(t *testing.T) {
	const fooling, solver = "core.samples fooling-set.txt", "core.cnf core.lp core.samples"
	for _, c := range []struct {
		name, flags, words string
		files              string
		parts              []string
	}{
		{"one state", "", "+ a\n- b\n", "automaton.dot automaton.json words.samples", says("No automaton has fewer states")},
		{"the one-state argument", "", "+ a\n+ b\n- ab\n", "core.samples one-state.txt", says("So the automaton is minimal")},
		{"a fooling set", "", "+\n+ aaa\n- a\n- aa\n", fooling, says("with 2 states or fewer", "So the automaton is minimal")},
		{"odd symbols", "", "@symbols words\n+ \"a b\" ``` \"\\n\"\n- ``` \"\\n\"\n- \"a b\" ```\n- \"\\n\"\n- \"a b\" \"\\n\"\n- \"a b\"\n-\n", fooling, says("3 states or fewer")},
		{"core words", "", needsSolver, solver, says("with 4 states or fewer", "So the automaton is minimal")},
		{"unaided", "--unaided --encoding plain", needsSolver, solver, says("No automaton fits with 4 states or fewer")},
		{"a method", "--encoding oa-ps1", needsSolver, solver, says("No automaton fits with 4 states or fewer")},
		{"errors", "--errors 1", "+\n+ aa\n+ aaaa\n- a\n- aaa\n- aaaaa\n- aaaaaa\n", solver, says("except for at most 1 word", "- `- aaaaaa`")},
		{"never", "", "@goal smallest\n@never a(aaa)*\n@never aa(aaa)*\n+ aaaaaaaaaaaaaaa\n", "core.samples", says("`@never a(aaa)*`", "2 states or fewer")},
		{"always", "--always (aaa)*", "- aaaaa\n- aaaa\n", "core.samples", says("`@always (aaa)*`", "2 states or fewer", "follows from the constraints")},
		{"always and errors", "--always (aaa)* --errors 1", "- aaaaa\n- aaaa\n- a\n- aa\n", solver, says("2 states or fewer")},
		{"always and a method", "--always (aaa)* --unaided --encoding oa-ps1", "- aaaaa\n- aaaa\n", solver, says("2 states or fewer")},
		{"prefix-closed", "--prefix-closed", "+ aaa\n- aaaa\n", solver, says("3 states or fewer", "follows from the constraints")},
		{"the one-state argument with a prefix", "--prefix-closed", "+ abc\n- b\n", "core.samples", says("follows from the constraints")},
		{"prefix-closed DFA", "--prefix-closed --encoding dfa", "+ aa\n- aaa\n", solver, says("`dfa` has no answer with 3 states")},
		{"classes", "--class [0-9]", "+ 123\n+\n- 7\n- 45\n", fooling, says("cannot tell the characters of a class apart", "2 states or fewer")},
		{"too few states", "--states 1..4", needsSolver, solver, says("No automaton was found", "4 states or fewer")},
		{"too many states", "--states 5", evenAs, "automaton.json", says("5 states fits", "not shown to be minimal")},
		{"likeliest", "", strings.Repeat("+ abc\n+ abbc\n+ ac\n", 20), "automaton.json", says("not shown to be minimal", "no other is likelier")},
		{"dfa", "--encoding dfa", "+ ab\n- a\n- b\n- bb\n- aab\n- abb\n-\n- bab\n", "core-distinct.txt " + solver, says("`dfa` has no answer with 3 states or fewer", "A smaller NFA")},
		{"paper", "--encoding paper", "+ a\n- b\n", solver, says("`paper` has no answer with 1 state.")},
		{"a variant that skips sizes", "--encoding from-four.lp --const least=4", evenAs, "core-1.samples core-2.cnf core-3.cnf", says("no answer with 2 states.", "no answer with 3 states.")},
		{"costs", "--encoding cheap.lp", "+ a\n- b\n", solver, says("its cost is the lowest")},
		{"no formula", "--encoding no-loops.lp", "+ a\n- b\n", "core.lp", says("incomplete", "#edge")},
		{"no clingo", "--encoding oa-ps1 --clingo no-such-clingo", needsSolver, "core.lp", says("incomplete", "clingo was not found")},
	} {
		t.Run(c.name, func(t *testing.T) {
			messages, status := certify(t, c.flags, c.words)
			if !strings.Contains(messages, "wrote the certificate") {
				t.Fatal(messages)
			}
			readme := referee(t)
			if (status == 0) == strings.Contains(readme, "No automaton was found") || strings.Contains(readme, "incomplete") != strings.Contains(messages, "has no formula") {
				t.Errorf("status %d: %s", status, messages)
			}
			for _, part := range c.parts {
				if !strings.Contains(readme, part) {
					t.Errorf("no %q in\n%s", part, readme)
				}
			}
			for name := range strings.FieldsSeq(c.files) {
				readText(t, name)
			}
			// The certificate's own sample must pose the same task.
			if _, stderr, status := runLine(t, "check words.samples", ""); status != 0 {
				t.Error(stderr)
			}
		})
	}
}

func TestCertificatesOfRandomSamples(t *testing.T) {
	settings := []string{"", "", "--errors 1", "--encoding dfa", "--never .*bbb.*", "--always (ab)*a{5}", "--prefix-closed --errors 4", "--encoding paper"}
	for seed := range 24 {
		words := sample.WriteSamples(sample.Entries(nfatest.RandomSample(nfatest.Rand(seed), "ab", 8+seed%7, 4)), sample.Chars)
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			words = regexp.MustCompile(`\+ .*bbb.*\n`).ReplaceAllString(words, "")
			if messages, status := certify(t, settings[seed%len(settings)], words); status != 0 {
				t.Fatal(words, messages)
			}
			referee(t)
		})
	}
}

// A program that had no answer at any size would pass every other test.
func TestTheCertificatesProgramHasAnAnswerWithOneStateMore(t *testing.T) {
	made, err := generate.New(t.Context(), generate.Options{Regex: "(ab|aab|bba)*", Words: 60, NearMiss: true, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	certify(t, "--unaided", sample.WriteSamples(sample.Entries(made.Sample), sample.Chars)+needsSolverOver("c"))
	refuted := regexp.MustCompile(`-c k=(\d+)`).FindStringSubmatch(referee(t))
	if refuted == nil {
		t.Fatal("no program")
	}
	states, _ := strconv.Atoi(refuted[1])
	output, _ := exec.CommandContext(t.Context(), "clingo", "core.lp", "-c", fmt.Sprint("k=", states+1)).CombinedOutput()
	if !strings.Contains(string(output), "\nSATISFIABLE") || !strings.Contains(readText(t, "core-pinned.txt"), "suffix of") {
		t.Error(string(output))
	}
	if proof := readText(t, "core.lrat"); cnftest.CheckLRAT("p cnf 1 1\n1 0\n", proof) == nil {
		t.Error("the proof refutes a formula that has a model")
	}
}

func needsSolverOver(symbol string) string { return strings.ReplaceAll(needsSolver, "a", symbol) }

func TestNoCertificateWithoutAClaim(t *testing.T) {
	for flags, reason := range map[string]string{
		"--encoding wrong.lp":               "automaton does not fit",
		"--unaided --clingo no-such-clingo": "no size was ruled out",
	} {
		messages, status := certify(t, flags, evenAs)
		if left, err := os.ReadDir("out"); status != 1 || !strings.Contains(messages, reason) || err != nil || len(left) > 0 {
			t.Errorf("%s: status %d: %s", flags, status, messages)
		}
	}
}

func TestCertificateReplacesNothing(t *testing.T) {
	inFolder(t, map[string]string{"used/README.md": "mine", "file": "mine"})
	if err := os.Mkdir("empty", 0o777); err != nil {
		t.Fatal(err)
	}
	checkSessions(t, []session{
		{"learn - --certificate used", evenAs, 2, says("used is not empty")},
		{"learn - --certificate file", evenAs, 2, says("needs a new or empty folder")},
		{"learn - --certificate=", evenAs, 2, says("name a new or empty folder")},
		{"learn - --certificate empty", "+ a\n- a\n", 2, says("conflict")},
		{"learn - --certificate empty", evenAs, 0, says("wrote the certificate")},
		{"learn - --certificate empty", evenAs, 2, says("empty is not empty")},
	})
	if readText(t, "used/README.md")+readText(t, "file") != "minemine" {
		t.Error("a file was changed")
	}
}
