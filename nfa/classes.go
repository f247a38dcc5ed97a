package nfa

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Classes make sets of characters count as one symbol each. They map each member
// to the symbol of its class, such as "7" to "[0-9]". They are immutable, and nil if there are none.
type Classes map[string]string

// Symbol returns the class of a member, and any other symbol as it is.
func (c Classes) Symbol(symbol string) string {
	if class, isMember := c[symbol]; isMember {
		return class
	}
	return symbol
}

// Word returns a word with each member replaced by its class.
func (c Classes) Word(w Word) Word {
	if len(c) == 0 {
		return w
	}
	// Each keystroke in a large sample comes here for all words, so only those that change are copied.
	packed := make([]byte, 0, 256)
	copied, at := 0, 0
	for symbol := range w.All() {
		if class, isMember := c[symbol]; isMember {
			packed = append(append(packed, w.packed[copied:at]...), class...)
			copied = at + len(symbol)
		}
		at += len(symbol) + len(terminator)
	}
	if copied == 0 {
		return w
	}
	return Word{string(append(packed, w.packed[copied:]...))}
}

// Members returns the sorted members of each class.
func (c Classes) Members() map[string][]string {
	members := map[string][]string{}
	for _, member := range slices.Sorted(maps.Keys(c)) {
		members[c[member]] = append(members[c[member]], member)
	}
	return members
}

// Instance returns a concrete word for one over classes: each class is replaced by its first member.
func (c Classes) Instance(w Word) Word { return c.Instantiator()(w) }

// Instantiator returns [Classes.Instance] as a function that is quick for many words.
func (c Classes) Instantiator() func(Word) Word {
	firsts := Classes{}
	for class, members := range c.Members() {
		firsts[class] = members[0]
	}
	return firsts.Word
}

// Expand returns the symbols, sorted, with each class replaced by all its members.
func (c Classes) Expand(symbols []string) []string {
	members := c.Members()
	var expanded []string
	for _, symbol := range symbols {
		if class, isClass := members[symbol]; isClass {
			expanded = append(expanded, class...)
		} else {
			expanded = append(expanded, symbol)
		}
	}
	slices.Sort(expanded)
	return expanded
}

// Collapse returns an automaton over classes. It accepts a word if the given one accepts any instance of it.
func (c Classes) Collapse(a *Automaton) *Automaton {
	if len(c) == 0 {
		return a
	}
	transitions := slices.Clone(a.Transitions)
	for i, t := range transitions {
		transitions[i].Symbol = c.Symbol(t.Symbol)
	}
	return New(a.States, c.Word(NewWord(a.Alphabet...)).Symbols(), a.Final, transitions)
}

// MarshalJSON writes an object with the members of each class.
func (c Classes) MarshalJSON() ([]byte, error) { return json.Marshal(c.Members()) }

// UnmarshalJSON reads an object with the members of each class.
func (c *Classes) UnmarshalJSON(data []byte) error {
	var members map[string][]string
	if err := json.Unmarshal(data, &members); err != nil {
		return err
	}
	*c = Classes{}
	for _, class := range slices.Sorted(maps.Keys(members)) {
		if len(members[class]) == 0 {
			return fmt.Errorf("the class %q has no members", class)
		}
		for _, member := range members[class] {
			if other, isTaken := (*c)[member]; isTaken && other != class {
				return fmt.Errorf("%q is a member of both %q and %q", member, other, class)
			}
			if _, isClass := members[member]; isClass {
				return fmt.Errorf("%q is both a class and a member of one", member)
			}
			(*c)[member] = class
		}
	}
	return nil
}

// WithClasses returns the automaton with those of the classes that are in its alphabet.
func (a *Automaton) WithClasses(classes Classes) *Automaton {
	if len(classes) == 0 {
		return a
	}
	with := *a
	with.Classes = maps.Clone(classes)
	maps.DeleteFunc(with.Classes, func(_, class string) bool {
		_, isUsed := slices.BinarySearch(a.Alphabet, class)
		return !isUsed
	})
	return &with
}

// Expanded returns an automaton for the same words without classes: it has a transition for each member.
func (a *Automaton) Expanded() *Automaton {
	if len(a.Classes) == 0 {
		return a
	}
	members := a.Classes.Members()
	var transitions []Transition
	for _, t := range a.Transitions {
		class, isClass := members[t.Symbol]
		if !isClass {
			transitions = append(transitions, t)
		}
		for _, member := range class {
			transitions = append(transitions, Transition{t.From, member, t.To})
		}
	}
	return New(a.States, a.Classes.Expand(a.Alphabet), a.Final, transitions)
}
