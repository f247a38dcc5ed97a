package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// significance is the p value below which a difference in time is not put down to chance.
const significance = 0.05

// Summary says in a few sentences which encodings are at fault, whether the
// sizes agree, and which encoding did best.
func (c *Comparison) Summary() string {
	whole := c.wholeSamples()
	sentences := []string{
		c.faultSentence(Wrong, "gave a wrong automaton"),
		c.faultSentence(Failed, "ended in an error"),
		c.sizeSentence(whole),
		c.timeSentence(whole),
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// encodingsWith returns the encodings that have a row of some kind, as "a, b and c".
func (c *Comparison) encodingsWith(isOfKind func(Row) bool) string {
	var names []string
	for _, row := range c.Rows {
		if isOfKind(row) && !slices.Contains(names, row.Encoding) {
			names = append(names, row.Encoding)
		}
	}
	return english.WordSeries(names, "and")
}

func (c *Comparison) faultSentence(status Status, what string) string {
	names := c.encodingsWith(func(r Row) bool { return r.Status == status })
	if names == "" {
		return ""
	}
	return names + " " + what + "."
}

func (c *Comparison) sizeSentence(whole [][]Row) string {
	if names := c.encodingsWith(func(r Row) bool { return r.Disagrees }); names != "" {
		return "The sizes disagree: " + names + " ruled out a size that fits."
	}
	if len(whole) == 0 || len(c.Encodings) < 2 {
		return ""
	}
	for _, rows := range whole {
		if slices.ContainsFunc(rows, func(r Row) bool { return !r.Solved || r.States != rows[0].States }) {
			return ""
		}
	}
	return "The sizes agree."
}

// timeSentence sets the best encoding against the next. More solved samples count before a shorter time.
func (c *Comparison) timeSentence(whole [][]Row) string {
	if len(whole) == 0 {
		return "No sample was run under every encoding."
	}
	ranks := make([]int, len(c.Encodings))
	for i := range ranks {
		ranks[i] = i
	}
	slices.SortStableFunc(ranks, func(i, j int) int {
		a, b := c.Encodings[i], c.Encodings[j]
		return cmp.Or(cmp.Compare(b.Solved, a.Solved), cmp.Compare(a.Mean, b.Mean))
	})
	best := c.Encodings[ranks[0]]
	switch {
	case best.Solved == 0:
		return "No sample was solved."
	case len(ranks) == 1:
		return fmt.Sprintf("%s solved %d of %d, in a mean time of %s s.", best.Name, best.Solved, best.Samples, best.mean())
	}
	next := c.Encodings[ranks[1]]
	if best.Solved > next.Solved {
		return fmt.Sprintf("%s solved the most: %d of %d, against %d for %s.", best.Name, best.Solved, best.Samples, next.Solved, next.Name)
	}
	sentence := fmt.Sprintf("%s was the fastest: %s s a sample, against %s s for %s.", best.Name, best.mean(), next.mean(), next.Name)
	if p := pairedTTest(timesOf(whole, ranks[0]), timesOf(whole, ranks[1])); p == nil || *p >= significance {
		sentence += " That difference may be chance."
	}
	return sentence
}
