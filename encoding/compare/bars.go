package compare

import (
	"math"
	"slices"

	"github.com/rivo/uniseg"
)

// The measures of the bar chart, in pixels.
const (
	margin      = 8.0
	barLine     = 22.0
	barHeight   = 14.0
	longestBar  = 240.0
	figureWidth = 70.0 // for the time behind a bar
)

// bars returns a bar for the time of each row, grouped by sample. Each sample
// has a scale of its own. A row that is not solved shows its status in place of a bar.
func (c *Comparison) bars(backdrop Backdrop) string {
	samples := c.bySample()
	start := 2*margin + c.nameWidth()
	width := start + longestBar + figureWidth
	for _, name := range c.Samples {
		width = max(width, 2*margin+float64(uniseg.StringWidth(name)*letterWidth))
	}
	height := margin + barLine*float64(len(c.Rows)) + (barLine+margin)*float64(len(samples))
	svg := newSVG("The time of each encoding on each sample", width, height, backdrop)
	y := 0.0
	for _, rows := range samples {
		y += barLine
		svg.add("text", "x", margin, "y", y, "font-weight", "bold").Text = rows[0].Sample
		slowest := slowestSolved(rows)
		for _, r := range rows {
			y += barLine
			svg.add("text", "x", start-margin, "y", y, "text-anchor", "end").Text = r.Encoding
			if !r.Solved {
				svg.add("text", "x", start, "y", y, "font-style", "italic").Text = r.time()
				continue
			}
			index := slices.IndexFunc(c.Encodings, func(t Total) bool { return t.Name == r.Encoding })
			length := math.Ceil(longestBar * r.Time / slowest)
			svg.add("rect", "x", start, "y", y+2-barHeight, "width", length, "height", barHeight, "fill", palette[index%len(palette)])
			svg.add("text", "x", start+length+margin, "y", y).Text = r.time() + " s"
		}
		y += margin
	}
	return svg.String()
}

func slowestSolved(rows []Row) float64 {
	slowest := shortestTime
	for _, r := range rows {
		if r.Solved {
			slowest = max(slowest, r.Time)
		}
	}
	return slowest
}

// nameWidth returns the room for the longest name of an encoding.
func (c *Comparison) nameWidth() float64 {
	longest := 0
	for _, total := range c.Encodings {
		longest = max(longest, uniseg.StringWidth(total.Name))
	}
	return float64(longest * letterWidth)
}
