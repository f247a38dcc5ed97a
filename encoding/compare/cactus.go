package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The plot's frame, in pixels. The legend stands to its right.
const (
	left, right  = 70.0, 570.0
	top, bottom  = 20.0, 360.0
	legendLine   = 22.0
	shortestTime = 0.001 // clingo's resolution, in seconds
)

// The grid and the line of the time limit are fainter than the text.
const (
	gridOpacity  = 0.15
	limitOpacity = 0.65
)

// axes place a number of samples, and a time on a logarithmic scale.
type axes struct {
	samples   int
	low, high float64 // powers of ten
}

func (a axes) x(solved int) float64 {
	return math.Round(left + (right-left)*float64(solved)/float64(a.samples))
}

func (a axes) y(time float64) float64 {
	return math.Round(bottom - (bottom-top)*(math.Log10(max(time, shortestTime))-a.low)/(a.high-a.low))
}

// cactus returns the cactus plot: each encoding's solved samples, by rising time.
func (c *Comparison) cactus(backdrop Backdrop) string {
	fastest, slowest := c.TimeLimit, c.TimeLimit
	solved := map[string][]Row{}
	for _, r := range c.Rows {
		if r.Solved {
			solved[r.Encoding] = append(solved[r.Encoding], r)
			fastest, slowest = min(fastest, r.Time), max(slowest, r.Time)
		}
	}
	a := axes{samples: len(c.Samples), low: math.Floor(math.Log10(max(fastest, shortestTime)))}
	a.high = max(math.Ceil(math.Log10(slowest)), a.low+1)

	width, height := right+110+c.nameWidth(), max(bottom+50, top+legendLine*float64(len(c.Encodings)+1))
	svg := newSVG("Cactus plot: the samples that each encoding solves within a time", width, height, backdrop)
	a.draw(svg, c.TimeLimit)
	for i, total := range c.Encodings {
		a.drawSeries(svg, i, total.Name, solved[total.Name])
	}
	return svg.String()
}

func (a axes) draw(svg *element, limit float64) {
	for power := a.low; power <= a.high; power++ {
		time := math.Pow10(int(power))
		svg.add("line", "x1", left, "x2", right, "y1", a.y(time), "y2", a.y(time), "stroke", "currentColor", "opacity", gridOpacity)
		svg.add("text", "x", left-8, "y", a.y(time)+4, "text-anchor", "end").Text = strconv.FormatFloat(time, 'f', -1, 64)
	}
	for solved := 0; solved <= a.samples; solved += tickStep(a.samples) {
		svg.add("line", "x1", a.x(solved), "x2", a.x(solved), "y1", top, "y2", bottom, "stroke", "currentColor", "opacity", gridOpacity)
		svg.add("text", "x", a.x(solved), "y", bottom+18, "text-anchor", "middle").Text = strconv.Itoa(solved)
	}
	svg.add("line", "x1", left, "x2", right, "y1", a.y(limit), "y2", a.y(limit), "stroke", "currentColor", "opacity", limitOpacity, "stroke-dasharray", "2 4")
	svg.add("text", "x", left+6, "y", a.y(limit)-5, "opacity", limitOpacity).Text = "time limit"
	svg.add("text", "x", (left+right)/2, "y", bottom+40, "text-anchor", "middle").Text = "samples solved"
	svg.add("text", "x", -(top+bottom)/2, "y", 18, "transform", "rotate(-90)", "text-anchor", "middle").Text = "seconds for each"
}

// tickStep returns the first of 1, 2, 5, 10, 20, ... that gives at most ten ticks.
func tickStep(n int) int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if n <= 10*step {
				return step
			}
		}
	}
}

func (a axes) drawSeries(svg *element, index int, name string, rows []Row) {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.Time, b.Time) })
	colour, dashes := palette[index%len(palette)], fmt.Sprint("8 ", 3*(index/len(palette)))
	series := svg.add("g", "fill", colour)
	var points []string
	for i, r := range rows {
		x, y := a.x(i+1), a.y(r.Time)
		points = append(points, fmt.Sprint(x, ",", y))
		series.add("circle", "cx", x, "cy", y, "r", 3).add("title").Text = fmt.Sprintf("%s, %s: %s s", r.Sample, name, seconds(r.Time))
	}
	stroke := []any{"fill", "none", "stroke", colour, "stroke-width", 2, "stroke-dasharray", dashes}
	series.add("polyline", append(stroke, "points", strings.Join(points, " "))...)
	y := top + legendLine*(float64(index)+0.5)
	series.add("line", append(stroke, "x1", right+16, "x2", right+44, "y1", y, "y2", y)...)
	svg.add("text", "x", right+50, "y", y+4).Text = fmt.Sprintf("%s (%d)", name, len(rows))
}
