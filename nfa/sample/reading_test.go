package sample_test

import (
	"slices"
	"strings"
	"testing"

	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

func TestEachErrorThatAsksForAFlagHasChoices(t *testing.T) {
	const xes = `<log><trace><event><string key="step" value="go"/></event></trace></log>`
	for _, test := range []struct {
		name, text string
		picks      []string
		want       string
	}{
		{"a.csv", "Order,Activity\n7,a\n7,b\n", []string{`cases in "Order"`}, "+a|b"},
		{"a.csv", "Order,Step\n7,a\n7,b\n8,a\n", []string{`cases in "Order"`, `events in "Step"`}, "+a|b +a"},
		{"a.log", "Order;Step\n7;a\n7;b\n", []string{`cases in "Order"`, `events in "Step"`}, "+a|b"},
		{"a.csv", "id,event\n7,a\n8,b\n", []string{`cases in "id"`}, "+a +b"},
		{"a.xes", xes, []string{`events in "step"`}, "+go"},
		{"a.txt", "ab\nba\n", []string{"negative"}, "-a|b -b|a"},
		{"a.fasta", ">x\nAC\n", []string{"positive"}, "+A|C"},
		{"a.log", "open close\nopen\n", []string{"positive", "separates the symbols"}, "+open|close +open"},
		{"a.csv", "word,label\nab c,1\n", []string{"each character"}, "+a|b| |c"},
	} {
		var reading sample.Reading
		file := source.NewFile(test.name, test.text)
		for _, pick := range test.picks {
			d := reading.Parse(file)
			choices := d.Choices(d.Problems[0], reading)
			i := slices.IndexFunc(choices, func(c sample.Choice) bool { return strings.Contains(c.Title, pick) })
			if i < 0 {
				t.Fatalf("%q: %v has the choices %v", test.text, d.Problems[0], choices)
			}
			reading = choices[i].Reading
		}
		if d := reading.Parse(file); source.HasErrors(d.Problems) || words(d) != test.want {
			t.Errorf("%q with %s: got %s, %v", test.text, reading, words(d), d.Problems)
		}
	}
}
