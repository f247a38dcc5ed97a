package sample

import (
	"slices"
	"strconv"
	"strings"
)

// labelPairs are the labels that people write: a positive one, and its negative one.
var labelPairs = [][2]string{
	{"1", "0"}, {"1", "-1"}, {"+", "-"}, {"true", "false"}, {"t", "f"}, {"yes", "no"}, {"y", "n"},
	{"accept", "reject"}, {"accepted", "rejected"}, {"positive", "negative"}, {"pos", "neg"},
}

// plainLabel returns the text as labelPairs would have it: in lower case, with a plain dash, and 1 for 1.00.
func plainLabel(text string) string {
	const longest = 12
	if len(text) > longest {
		return ""
	}
	sign, size := cutMark(text)
	if sign == Query {
		return text
	}
	if digit, ok := zeroOrOne(text[size:]); ok {
		if sign == Negative {
			return "-" + digit
		}
		return digit
	}
	if size == len(text) {
		return string(sign)
	}
	return strings.ToLower(text)
}

// zeroOrOne returns "0" or "1" for a way in which spreadsheets write that number, such as 1.00, 1,0 or 1E+00.
func zeroOrOne(text string) (digit string, ok bool) {
	if text == "0" || text == "1" {
		return text, true
	}
	if len(text) < 2 || !strings.ContainsRune("01", rune(text[0])) || !strings.ContainsRune(".,eE", rune(text[1])) {
		return "", false
	}
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return text[:1], err == nil && n == float64(text[0]-'0')
}

// tableLabel reads a label as people write them. It returns "" for other text.
func tableLabel(text string) Label {
	text = plainLabel(text)
	for _, pair := range labelPairs {
		if text == pair[0] || text == pair[1] {
			return LabelOf(text == pair[0])
		}
	}
	if text == string(Query) {
		return Query
	}
	return ""
}

// noLabel returns the message for a text that stands where a label should.
func noLabel(text string) string {
	return excerpt(text) + " is not a label. Write 1/0, +/-, true/false, yes/no or accept/reject, or ? to ask"
}

// spellLabel returns a label as another entry has it or, failing that, as the counterpart of the opposite label.
func (d *Document) spellLabel(label Label) string {
	switch {
	case d.Format == Samples:
		return string(label)
	case d.Format == Abbadingo:
		return abbadingoLabel(label)
	case label == Query:
		return string(label)
	}
	if mark := d.firstMark(label); mark != "" {
		return mark
	}
	opposite, side := d.firstMark(Negative), 0
	if label == Negative {
		opposite, side = d.firstMark(Positive), 1
	}
	bare := strings.Trim(opposite, `"`)
	for _, pair := range labelPairs {
		if pair[1-side] == plainLabel(bare) {
			return strings.Replace(opposite, bare, inCaseOf(bare, pair[side]), 1)
		}
	}
	return abbadingoLabel(label)
}

// firstMark returns a label as the first entry with it spells it, or "".
func (d *Document) firstMark(label Label) string {
	if i := slices.IndexFunc(d.Entries, func(e Entry) bool { return e.Label == label }); i >= 0 {
		return d.File.At(d.Entries[i].MarkSpan).Text()
	}
	return ""
}

// inCaseOf returns a word in lower case, in upper case or with a capital, like an example.
func inCaseOf(example, word string) string {
	switch example {
	case strings.ToLower(example):
		return word
	case strings.ToUpper(example):
		return strings.ToUpper(word)
	}
	return strings.ToUpper(word[:1]) + word[1:]
}
