package sample

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/regex"
	"nfa-lsp/source"
)

// AddClass returns the classes with one more, which is written as the value of @class or --class.
func AddClass(classes nfa.Classes, text string) (nfa.Classes, error) {
	text, isQuoted := cutQuotes(text)
	if !isQuoted && strings.ContainsFunc(text, isBlank) {
		return classes, fmt.Errorf("%#q has a blank. Give each class by itself. If the blank is among its characters, put the class in double quotes", text)
	}
	name, members, err := regex.ParseClass(text)
	if err != nil {
		return classes, err
	}
	added := nfa.Classes{}
	for _, member := range members {
		added[member] = name
	}
	return joinClasses(classes, added)
}

// joinClasses returns the classes of two sets, or the first set and an error if two classes overlap.
func joinClasses(classes, added nfa.Classes) (nfa.Classes, error) {
	for _, member := range slices.Sorted(maps.Keys(added)) {
		if other, isTaken := classes[member]; isTaken && other != added[member] {
			return classes, fmt.Errorf("the classes %s and %s overlap, since both have %s. Take the shared characters out of one, or join the two", other, added[member], excerpt(member))
		}
	}
	joined := maps.Clone(added)
	maps.Copy(joined, classes)
	return joined, nil
}

// Example returns the example of a positive or negative entry, with classes in place of their members.
func (d *Document) Example(e Entry) nfa.Example {
	return nfa.Example{Word: d.Classes.Word(e.Word), Positive: e.Label == Positive}
}

// Written returns an entry that is not a query as an example, with the members of classes as they are written.
func (e Entry) Written() nfa.Example { return nfa.Example{Word: e.Word, Positive: e.Label == Positive} }

// Written returns all the different ways in which some examples of the sample are written.
func (d *Document) Written(examples []nfa.Example) []nfa.Example {
	if len(d.Classes) == 0 {
		return examples
	}
	wanted := nfa.NewSample(examples)
	var written []nfa.Example
	for _, entry := range d.Entries {
		if entry.Label != Query && wanted.Has(d.Example(entry)) {
			written = append(written, entry.Written())
		}
	}
	return nfa.NewSample(written).Examples
}

// classesNote returns the end of a message on a word that has members of classes, and else "".
func (d *Document) classesNote(word nfa.Word) string {
	var names []string
	for symbol := range word.All() {
		if name, isMember := d.Classes[symbol]; isMember && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return ""
	}
	return ", since all characters of " + strings.Join(names, ", and of ") + " count as the same"
}

// checkClassNames refuses a symbol that is spelled like a class, which `@symbols words` makes possible.
func (d *Document) checkClassNames(classes nfa.Classes) []source.Problem {
	if len(classes) == 0 || d.Symbols != Words {
		return nil
	}
	members := classes.Members()
	for _, entry := range d.Entries {
		for symbol := range entry.Word.All() {
			if members[symbol] != nil {
				message := fmt.Sprintf("the symbol %s has the same name as a class. Rename the symbol", excerpt(symbol))
				return []source.Problem{{Location: d.Locate(entry.WordSpan), Severity: source.Error, Code: "class", Message: message}}
			}
		}
	}
	return nil
}

// checkClasses warns of a class that changes nothing.
func (p *parser) checkClasses() {
	if len(p.Classes) == 0 || p.options.Unlabelled || len(p.Entries) == 0 {
		return
	}
	p.Problems = append(p.Problems, p.checkClassNames(p.Classes)...)
	if p.Symbols == Words && !slices.ContainsFunc(alphabet(p.Entries), func(symbol string) bool { return p.Classes[symbol] != "" }) {
		place := p.start()
		if directive, isSet := p.Directive("class"); isSet {
			place = directive.Span()
		}
		p.report(place, source.Warning, "class", "no symbol is in a class. Here blanks separate the symbols, and a class holds only symbols of one character")
	}
}

// reportClassConflict marks two words with different labels that the classes make the same.
func (p *parser) reportClassConflict(positive, negative *Entry, severity source.Severity, consequence string) {
	var fixes []source.Fix
	for _, directive := range p.Directives {
		if directive.Name != "class" {
			continue
		}
		// The class is at fault if the words differ in its members.
		class, _ := AddClass(nil, directive.Value)
		others := maps.Clone(p.Classes)
		maps.DeleteFunc(others, func(member, _ string) bool { return class[member] != "" })
		if others.Word(positive.Word) != others.Word(negative.Word) {
			fixes = append(fixes, source.Fix{Title: "Remove `@class " + directive.Value + "`", Edits: []source.Edit{p.Remove(directive.Span())}})
		}
	}
	for _, pair := range [][2]*Entry{{positive, negative}, {negative, positive}} {
		here, there := pair[0], pair[1]
		problem := p.report(here.Span(), severity, "conflict", "this word is %s and %s on %s is %s, but they are one word%s. %s. Narrow or remove the class, or correct a label",
			here.Label, excerpt(p.Symbols.Abridge(there.Word)), p.where(there.Span()), there.Label, p.classesNote(differingSymbols(here.Word, there.Word)), consequence)
		problem.Related = []source.Note{{Location: p.Locate(there.Span()), Message: there.Label.String() + " here"}}
		problem.Fixes = fixes
	}
}

// differingSymbols returns the symbols of a word at the places where another of its length differs.
func differingSymbols(w, other nfa.Word) nfa.Word {
	var differing []string
	others := other.Symbols()
	for i, symbol := range w.Symbols() {
		if symbol != others[i] {
			differing = append(differing, symbol)
		}
	}
	return nfa.NewWord(differing...)
}
