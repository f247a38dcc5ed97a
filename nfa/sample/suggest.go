package sample

import (
	"maps"
	"slices"
	"strings"

	"nfa-lsp/nfa"
	"nfa-lsp/source"
)

// maxSuggestingSymbols is the size of the largest sample for which classes are suggested. That is done at each keystroke.
const maxSuggestingSymbols = 20_000

// A commonClass is suggested if the positive words have enough of its members, and none of the characters that rule it out.
type commonClass struct {
	name, members string
	enough        int
	ruledOutBy    string
}

const (
	digits    = "0123456789"
	lowerCase = "abcdefghijklmnopqrstuvwxyz"
	upperCase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// commonClasses are in the order of preference, since some overlap.
var commonClasses = []commonClass{
	{"[0-9a-f]", digits + lowerCase[:6], 14, lowerCase[6:]},
	{"[0-9A-F]", digits + upperCase[:6], 14, upperCase[6:]},
	{"[0-9]", digits, 6, ""},
	{"[a-z]", lowerCase, 13, ""},
	{"[A-Z]", upperCase, 13, ""},
}

// suggestClasses offers each common class that makes some positive words the same, and no two words with different labels.
func (p *parser) suggestClasses() {
	if p.Symbols != Chars || p.options.Unlabelled || p.totalSymbols > maxSuggestingSymbols || source.HasErrors(p.Problems) {
		return
	}
	positives := slices.DeleteFunc(slices.Clone(p.Entries), func(e Entry) bool { return e.Label != Positive })
	used, classes := alphabet(positives), p.Classes
	for _, common := range commonClasses {
		count := len(slices.DeleteFunc(slices.Clone(used), func(symbol string) bool { return !isAmong(symbol, common.members) }))
		if count < common.enough || slices.ContainsFunc(used, func(symbol string) bool { return isAmong(symbol, common.ruledOutBy) }) {
			continue
		}
		widened, err := AddClass(classes, common.name)
		if err != nil || maps.Equal(widened, classes) || !p.gainsFrom(classes, widened) {
			continue
		}
		classes = widened
		first := slices.IndexFunc(positives, func(e Entry) bool { return strings.ContainsAny(p.Symbols.Spell(e.Word), common.members) })
		p.suggestClass(common, count, positives[first])
	}
}

func isAmong(symbol, characters string) bool {
	return len(symbol) == 1 && strings.Contains(characters, symbol)
}

// gainsFrom reports whether wider classes leave fewer distinct words, and contradict no label or constraint.
func (p *parser) gainsFrom(classes, widened nfa.Classes) bool {
	before := &Document{Entries: p.Entries, Settings: Settings{Classes: classes}}
	after := &Document{File: p.File, parts: p.parts, Directives: p.Directives, Entries: p.Entries, Settings: Settings{Classes: widened}}
	return len(after.Sample().Examples) < len(before.Sample().Examples) && len(after.Sample().Conflicts()) == 0 &&
		!source.HasErrors(after.ConstraintProblems(p.Constraints))
}

func (p *parser) suggestClass(common commonClass, count int, first Entry) {
	const message = "the positive words have %d different characters of %s. To treat all its characters as one symbol, %s"
	if p.Format != Samples {
		p.report(first.WordSpan, source.Info, "class", message, count, common.name, "pass `--class '"+common.name+"'`")
		return
	}
	line := "@class " + common.name
	p.report(first.WordSpan, source.Info, "class", message, count, common.name, "add `"+line+"`").Fixes =
		[]source.Fix{{Title: "Add `" + line + "`", Edits: []source.Edit{p.addDirectiveLine(line)}}}
}
