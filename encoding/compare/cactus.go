package compare

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

// The plot's frame, in pixels. The legend stands to its right.
const (
	left, right  = 70.0, 570.0
	top, bottom  = 20.0, 360.0
	legendLine   = 22.0
	letterWidth  = 8
	shortestTime = 0.001 // clingo's resolution, in seconds
)

// palette is Okabe and Ito's, which colour-blind readers can tell apart.
var palette = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"}

// An element is one of SVG.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []*element
}

// add adds and returns a child, whose attributes are given as names and values in turn.
func (e *element) add(name string, attributes ...any) *element {
	child := &element{XMLName: xml.Name{Local: name}}
	for pair := range slices.Chunk(attributes, 2) {
		child.Attributes = append(child.Attributes, xml.Attr{Name: xml.Name{Local: pair[0].(string)}, Value: fmt.Sprint(pair[1])})
	}
	e.Children = append(e.Children, child)
	return child
}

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

// SVG returns the cactus plot: each encoding's solved samples, by rising time.
func (c *Comparison) SVG() string {
	fastest, slowest, longestName := c.TimeLimit, c.TimeLimit, 0
	solved := map[string][]Row{}
	for _, r := range c.Rows {
		if r.Verdict.Solved() {
			solved[r.Encoding] = append(solved[r.Encoding], r)
			fastest, slowest = min(fastest, r.Time), max(slowest, r.Time)
		}
	}
	for _, total := range c.Encodings {
		longestName = max(longestName, uniseg.StringWidth(total.Name))
	}
	a := axes{samples: len(c.Samples), low: math.Floor(math.Log10(max(fastest, shortestTime)))}
	a.high = max(math.Ceil(math.Log10(slowest)), a.low+1)

	width, height := right+110+float64(longestName*letterWidth), max(bottom+50, top+legendLine*float64(len(c.Encodings)+1))
	svg := new(element).add("svg", "xmlns", "http://www.w3.org/2000/svg", "role", "img", "width", width, "height", height,
		"viewBox", fmt.Sprint("0 0 ", width, " ", height), "font-family", "sans-serif", "font-size", 13)
	svg.add("title").Text = "Cactus plot: the samples that each encoding solves within a time"
	svg.add("rect", "width", width, "height", height, "fill", "white")
	a.draw(svg, c.TimeLimit)
	for i, total := range c.Encodings {
		a.drawSeries(svg, i, total.Name, solved[total.Name])
	}
	data, _ := xml.Marshal(svg) // Elements always marshal.
	return string(data) + "\n"
}

func (a axes) draw(svg *element, limit float64) {
	for power := a.low; power <= a.high; power++ {
		time := math.Pow10(int(power))
		svg.add("line", "x1", left, "x2", right, "y1", a.y(time), "y2", a.y(time), "stroke", "#ddd")
		svg.add("text", "x", left-8, "y", a.y(time)+4, "text-anchor", "end").Text = strconv.FormatFloat(time, 'f', -1, 64)
	}
	for solved := 0; solved <= a.samples; solved += tickStep(a.samples) {
		svg.add("line", "x1", a.x(solved), "x2", a.x(solved), "y1", top, "y2", bottom, "stroke", "#ddd")
		svg.add("text", "x", a.x(solved), "y", bottom+18, "text-anchor", "middle").Text = strconv.Itoa(solved)
	}
	svg.add("line", "x1", left, "x2", right, "y1", a.y(limit), "y2", a.y(limit), "stroke", "#666", "stroke-dasharray", "2 4")
	svg.add("text", "x", left+6, "y", a.y(limit)-5, "fill", "#666").Text = "time limit"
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
