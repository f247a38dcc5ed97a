package compare

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Four columns of Table 2 in Wieczorek, Jastrzab and Unold (2020), with 1000 for a time-out.
var table2 = map[string][]float64{
	"paper": {
		77.46, 0.18, 0.49, 0.39, 0.52, 4.50, 1.99, 0.57, 0.09, 2.57, 0.15, 0.04, 0.96, 0.05, 0.70, 0.13, 0.48, 0.81, 0.65, 0.16,
		0.15, 0.37, 0.13, 0.20, 0.18, 0.16, 4.14, 1.88, 0.06, 0.86, 0.06, 1.40, 0.19, 0.44, 1.94, 0.35, 0.45, 0.21, 2.07, 0.33,
	},
	"sat": {
		148.11, 1.86, 6.40, 2.78, 2.08, 791.19, 49.72, 10.05, 0.47, 526.07, 1.32, 0.13, 78.93, 0.20, 21.78, 0.83, 7.19, 20.33, 21.00, 0.77,
		1.13, 4.62, 1.05, 1.97, 1.43, 1.15, 441.95, 272.27, 0.20, 15.97, 0.20, 63.71, 1.44, 7.63, 324.29, 5.86, 9.14, 1.23, 279.74, 5.20,
	},
	"paper@8": {
		10.69, 0.25, 0.40, 0.25, 0.37, 3.50, 0.93, 0.59, 0.10, 3.47, 0.17, 0.05, 1.15, 0.06, 1.08, 0.13, 0.50, 0.82, 0.71, 0.13,
		0.16, 0.33, 0.16, 0.21, 0.22, 0.16, 2.03, 1.86, 0.06, 0.81, 0.06, 1.24, 0.20, 0.66, 2.61, 0.42, 0.69, 0.38, 2.32, 0.58,
	},
	"ra-ps1": {
		1000, 1.07, 1000, 9.14, 1000, 1000, 1000, 20.59, 0.53, 1000, 1000, 6.45, 1000, 0.48, 1000, 1.39, 729.40, 1000, 1000, 0.76,
		1.59, 1000, 3.15, 0.85, 0.86, 2.10, 1000, 1000, 0.85, 1000, 0.46, 15.73, 1.55, 1000, 1000, 1000, 1000, 1.52, 1000, 1000,
	},
}

func TestTotalsAreThoseOfThePaper(t *testing.T) {
	c := &Comparison{Encodings: []Total{{Name: "paper", Cores: 1}, {Name: "sat", Cores: 1}, {Name: "paper@8", Cores: 8}, {Name: "ra-ps1", Cores: 8}}}
	for i := range 40 {
		for _, total := range c.Encodings {
			c.Rows = append(c.Rows, Row{Sample: fmt.Sprint(i), Encoding: total.Name, Figures: Figures{Time: table2[total.Name][i]}})
		}
	}
	c.sumUp()
	for i, want := range map[int]string{1: "78.3 paper 0.00773", 3: "545.0 paper@8 2.72e-08"} {
		if total := c.Encodings[i]; fmt.Sprintf("%.1f %s %s", total.Mean, total.Against, total.p()) != want {
			t.Errorf("%s: got %.1f %s %s, want %s", total.Name, total.Mean, total.Against, total.p(), want)
		}
	}
}

func TestTTestSaysNothingWithoutVariation(t *testing.T) {
	if pairedTTest([]float64{1}, []float64{2}) != nil || pairedTTest([]float64{60, 60}, []float64{60, 60}) != nil {
		t.Error("got a p value")
	}
}

func TestMedians(t *testing.T) {
	solved := func(time float64, conflicts int) Figures {
		return Figures{Status: Minimal, Time: time, Conflicts: conflicts}
	}
	late, wrong := Figures{Status: TimedOut, Time: 60}, Figures{Status: Wrong, Time: 60}
	for _, test := range []struct {
		runs []Figures
		want Figures
	}{
		{[]Figures{solved(9, 1), solved(1, 5), solved(2, 7)}, solved(2, 5)},
		{[]Figures{solved(1, 10), solved(2, 20)}, solved(1.5, 15)},
		{[]Figures{late, solved(1, 10), solved(2, 20)}, solved(2, 15)},
		{[]Figures{late, solved(1, 10)}, late},
		{[]Figures{solved(1, 1), wrong, solved(2, 2)}, wrong},
	} {
		if diff := cmp.Diff(test.want, combine(test.runs)); diff != "" {
			t.Error(diff)
		}
	}
}

// example has two samples, and an encoding that times out on the second.
func example(firstSample, slowEncoding string) *Comparison {
	fast := Figures{Status: Minimal, States: 3, Transitions: 7, LowerBound: 3, Reached: 3, Calls: 3, Rules: 1200, Conflicts: 40, Grounding: 0.01, Solving: 0.02, Time: 0.031}
	slow := fast
	slow.Solving, slow.Time, slow.Cost, slow.Optimal = 2, 2.011, []int{7, 2}, true
	c := &Comparison{
		Complete: true, TimeLimit: 10, Runs: 1, Samples: []string{firstSample, "b.txt"}, Notes: []string{"A note."},
		Encodings: []Total{{Name: "plain", Cores: 1}, {Name: slowEncoding, Cores: 1}},
	}
	for i, figures := range []Figures{fast, slow, fast, {Status: TimedOut, LowerBound: 3, Reached: 3, Time: 10}} {
		c.Rows = append(c.Rows, Row{Sample: c.Samples[i/2], Encoding: c.Encodings[i%2].Name, Figures: figures, Times: []float64{figures.Time}})
	}
	c.markSolved(c.Rows)
	c.sumUp()
	return c
}

func TestFormats(t *testing.T) {
	data, err := os.ReadFile("testdata/formats.txt")
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, format := range Formats {
		if format.Name != "svg" && format.Name != "json" {
			fmt.Fprintf(&got, "-- %s --\n%s", format.Name, format.Render(example("a.txt", "mine.lp")))
		}
	}
	if diff := cmp.Diff(string(data), got.String()); diff != "" {
		t.Error(diff)
	}
}

const oddSample, oddEncoding = "=1+1 \"<x>|*`\n", "@a&b].lp"

func TestNamesStayText(t *testing.T) {
	c := example(oddSample, oddEncoding)
	records, err := csv.NewReader(strings.NewReader(c.CSV())).ReadAll()
	if err != nil || !slices.Equal(records[2][:2], []string{"'=1+1 \"<x>|*` ", "'@a&b].lp"}) {
		t.Errorf("CSV: %q, %v", records, err)
	}
	if want := "| =1+1 \"\\<x\\>\\|\\*\\`  | @a\\&b\\].lp |"; !strings.Contains(c.Markdown(), want) {
		t.Errorf("no %q in\n%s", want, c.Markdown())
	}
	if want := `=1+1 "\textless{}x\textgreater{}\textbar{}{*}\textasciigrave{}`; !strings.Contains(c.LaTeX(), want) || !strings.Contains(c.LaTeX(), `@a\&b].lp`) {
		t.Errorf("no %q in\n%s", want, c.LaTeX())
	}
	var back Comparison
	if err := json.Unmarshal([]byte(c.JSON()), &back); err != nil || !cmp.Equal(c, &back) {
		t.Errorf("JSON: %v, %s", err, cmp.Diff(c, &back))
	}
}

func TestCactusHasAPointForEachSolvedSample(t *testing.T) {
	type point struct {
		X     float64 `xml:"cx,attr"`
		Y     float64 `xml:"cy,attr"`
		Title string  `xml:"title"`
	}
	var plot struct {
		Points []point `xml:"g>circle"`
	}
	if err := xml.Unmarshal([]byte(example(oddSample, oddEncoding).SVG()), &plot); err != nil {
		t.Fatal(err)
	}
	// The frame runs from 0.01 s at y = 360 to 10 s at y = 20.
	want := []point{
		{320, 304, oddSample + ", plain: 0.031 s"}, {570, 304, "b.txt, plain: 0.031 s"},
		{320, 99, oddSample + ", " + oddEncoding + ": 2.011 s"},
	}
	if diff := cmp.Diff(want, plot.Points); diff != "" {
		t.Error(diff)
	}
}

func TestEveryFormatTakesAComparisonWithNoRow(t *testing.T) {
	c := &Comparison{TimeLimit: 60, Samples: []string{"a"}, Encodings: []Total{{Name: "plain"}}, Notes: []string{"Interrupted."}}
	c.sumUp()
	for _, format := range Formats {
		if text := format.Render(c); text == "" || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Errorf("%s: %s", format.Name, text)
		}
	}
}

func TestPaperTablesTellNoAutomatonFromATimeOut(t *testing.T) {
	c := example("a.txt", "mine.lp")
	c.Rows[1].Figures = Figures{Status: None}
	c.markSolved(c.Rows)
	sizes := c.paperTables()[0].Rows
	if sizes[0][2] != "none" || sizes[1][2] != "timeout" {
		t.Errorf("got %q", sizes)
	}
	c.Rows = c.Rows[:2]
	if text := c.PaperTables(); strings.Contains(text, "Table 4") {
		t.Errorf("a table with no rows is in\n%s", text)
	}
}

func TestSummaryDoubtsADifferenceThatMayBeChance(t *testing.T) {
	const fastest = "The sizes agree. a was the fastest: 1.000 s a sample, against 2.000 s for b."
	for want, times := range map[string][]float64{fastest: {1.9, 2, 2.1}, fastest + " That difference may be chance.": {0.5, 0.5, 5}} {
		c := &Comparison{Encodings: []Total{{Name: "b"}, {Name: "a"}}}
		for i, time := range times {
			c.Rows = append(c.Rows,
				Row{Sample: fmt.Sprint(i), Encoding: "b", Solved: true, Figures: Figures{Time: time}},
				Row{Sample: fmt.Sprint(i), Encoding: "a", Solved: true, Figures: Figures{Time: 1}})
		}
		c.sumUp()
		if got := c.Summary(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFewSamplesGetBars(t *testing.T) {
	c := example(oddSample, oddEncoding)
	var chart struct {
		Bars []struct {
			Width float64 `xml:"width,attr"`
		} `xml:"rect"`
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(c.Chart(OnPage)), &chart); err != nil {
		t.Fatal(err)
	}
	if fmt.Sprint(chart.Bars) != "[{4} {240} {240}]" || !slices.Contains(chart.Texts, "timeout") || !slices.Contains(chart.Texts, oddEncoding) {
		t.Errorf("got %v", chart)
	}
	c.Samples = make([]string, maxBarSamples+1)
	if c.Chart(OnWhite) != c.SVG() {
		t.Error("many samples did not get the cactus plot")
	}
}
