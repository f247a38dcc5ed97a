package certificate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/constraint"
	"nfa-lsp/nfa/sample"
)

// A spelling writes words as a .samples file has them.
type spelling struct {
	mode sample.Mode
	// instance puts a member in the place of each class.
	instance func(nfa.Word) nfa.Word
}

func spellingOf(task search.Task) spelling {
	s := spelling{sample.Words, task.Sample.Classes.Instantiator()}
	if task.Symbols != sample.Words {
		s.mode = sample.ModeFor(s.instance(nfa.NewWord(task.Sample.Alphabet...)).Symbols())
	}
	return s
}

func (s spelling) word(w nfa.Word) string     { return s.mode.Spell(s.instance(w)) }
func (s spelling) abridged(w nfa.Word) string { return s.mode.Abridge(s.instance(w)) }

func (s spelling) example(e nfa.Example) string {
	return string(sample.LabelOf(e.Positive)) + " " + s.word(e.Word)
}

// directives returns the lines that say which automata fit.
func (b *builder) directives() (lines []string) {
	if b.spelling.mode == sample.Words {
		lines = append(lines, "@symbols words")
	}
	for _, class := range slices.Sorted(maps.Keys(b.task.Sample.Classes.Members())) {
		lines = append(lines, sample.WriteClass(class))
	}
	if b.task.Errors > 0 {
		lines = append(lines, fmt.Sprint("@errors ", b.task.Errors))
	}
	for _, c := range b.task.Constraints.All() {
		lines = append(lines, sample.WriteConstraint(c, b.spelling.mode))
	}
	return lines
}

// samplesFile returns a .samples file, with a comment for each word that has a reason.
func (b *builder) samplesFile(examples []nfa.Example, reasons map[nfa.Example]string) string {
	var text strings.Builder
	for _, line := range b.directives() {
		text.WriteString(line + "\n")
	}
	for _, positive := range []bool{true, false} {
		for _, example := range examples {
			if example.Positive != positive {
				continue
			}
			text.WriteString(b.spelling.example(example))
			if reason, isImplied := reasons[example]; isImplied {
				text.WriteString("  # " + reason)
			}
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// reasonsFor says how each of the examples that the sample lacks follows from the constraints.
func (b *builder) reasonsFor(examples []nfa.Example) (map[nfa.Example]string, error) {
	reasons := map[nfa.Example]string{}
	for _, example := range slices.DeleteFunc(slices.Clone(examples), b.task.Sample.Has) {
		premise, follows := b.task.Constraints.Premise(example, b.task.Sample)
		// Where words may be wrong, a label proves nothing, and a word that must be right cannot be among them.
		if !follows || b.task.Errors > 0 {
			return nil, fmt.Errorf("the proof uses the word %s, which does not follow from the sample", b.spelling.example(example))
		}
		reasons[example] = b.explain(example, premise)
	}
	return reasons, nil
}

func (b *builder) explain(example nfa.Example, premise constraint.Premise) string {
	source := b.spelling.example(nfa.Example{Word: premise.Word, Positive: example.Positive})
	if premise.Matches != nil {
		directive := sample.WriteConstraint(*premise.Matches, b.spelling.mode)
		if premise.Word == example.Word {
			return "matches " + directive
		}
		source += ", which matches " + directive
	}
	if example.Positive {
		return "is a prefix of " + source
	}
	return "starts with " + source
}
