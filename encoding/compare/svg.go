package compare

import (
	"encoding/xml"
	"fmt"
	"slices"
)

// maxBarSamples is the most samples that a chart shows as bars.
const maxBarSamples = 5

// letterWidth is the room that a letter needs at most, in pixels.
const letterWidth = 8

// palette is Okabe and Ito's, which colour-blind readers can tell apart. The text's colour stands for its black.
var palette = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "currentColor"}

// A Backdrop is what a chart is drawn on.
type Backdrop bool

// The backdrops.
const (
	OnWhite Backdrop = false
	// OnPage is transparent, and turns the text light where the page's colour scheme is dark.
	OnPage Backdrop = true
)

// SVG returns the cactus plot as a file.
func (c *Comparison) SVG() string { return c.cactus(OnWhite) }

// Chart returns the picture that suits the number of samples: bars for a few, and else the cactus plot.
func (c *Comparison) Chart(backdrop Backdrop) string {
	if len(c.Samples) <= maxBarSamples {
		return c.bars(backdrop)
	}
	return c.cactus(backdrop)
}

// newSVG returns an empty picture. Its text and lines take their colour from currentColor.
func newSVG(title string, width, height float64, backdrop Backdrop) *element {
	svg := new(element).add("svg", "xmlns", "http://www.w3.org/2000/svg", "role", "img", "width", width, "height", height,
		"viewBox", fmt.Sprint("0 0 ", width, " ", height), "font-family", "sans-serif", "font-size", 13, "color", "black", "fill", "currentColor")
	svg.add("title").Text = title
	if backdrop == OnPage {
		svg.add("style").Text = "@media (prefers-color-scheme: dark) { svg { color: #ddd } }"
	} else {
		svg.add("rect", "width", width, "height", height, "fill", "white")
	}
	return svg
}

func (e *element) String() string {
	data, _ := xml.Marshal(e) // Elements always marshal.
	return string(data) + "\n"
}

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
