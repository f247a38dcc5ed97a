package sample

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"nfa-lsp/source"
)

// xesStart matches XML whose root is <log>, behind any declaration and comments.
var xesStart = regexp.MustCompile(`(?s)^\s*(<\?xml.*?\?>\s*)?(<!--.*?-->\s*)*<log(\s+\w|\s*>\s+<|><(trace|extension|global|string))`)

// The keys of the attributes that are read. The Process Discovery Contest labels its traces with pdc:isPos.
const (
	nameKey = "concept:name"
	timeKey = "time:timestamp"
)

var labelKeys = []string{"label", "pdc:isPos"}

// The depths of the elements of XES. A trace's attributes are as deep as its events.
const (
	logDepth = iota + 1
	traceDepth
	eventDepth
	attributeDepth
	maxDepth = 100
)

func (p *parser) isXES() bool { return p.isNamed(".xes") || xesStart.MatchString(p.head()) }

// An xesReader follows the elements of a log. Its first error ends the reading.
type xesReader struct {
	log      *eventLog
	eventKey string
	span     source.Span // of the tag that was read last, or of an error
	depth    int
	events   int       // in the whole log
	trace    *logCase  // nil outside a trace
	event    *xesEvent // nil outside an event
}

// An xesEvent is an event whose end tag has not been read.
type xesEvent struct {
	name, time     string
	span, timeSpan source.Span
	keys           []string
}

func (p *parser) readXES() {
	if !p.isText(source.Span{End: len(p.text)}) {
		return
	}
	r := &xesReader{log: p.newEventLog(), eventKey: cmp.Or(p.options.Event, nameKey)}
	decoder := xml.NewDecoder(strings.NewReader(p.text))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for ok := true; ok; {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		r.span = source.Span{Start: start, End: int(decoder.InputOffset())}
		if errors.Is(err, io.EOF) {
			r.log.finish()
			return
		}
		if malformed, isMalformed := errors.AsType[*xml.SyntaxError](err); isMalformed {
			err = errors.New(malformed.Msg)
		}
		if err != nil {
			p.fail(source.Span{Start: r.span.End, End: r.span.End}, "syntax", "this is not well-formed XML: %v", err)
			return
		}
		switch element := token.(type) {
		case xml.StartElement:
			ok = r.open(element)
		case xml.EndElement:
			ok = r.close()
		}
	}
}

// fail reports a problem at the current tag, and returns false.
func (r *xesReader) fail(code, format string, args ...any) bool {
	r.log.parser.fail(r.span, code, format, args...)
	return false
}

func (r *xesReader) open(element xml.StartElement) bool {
	r.depth++
	switch name := element.Name.Local; {
	case r.depth == logDepth && name != "log":
		return r.fail("format", "this is XML, but not an XES log, whose root is <log>")
	case r.depth > maxDepth:
		return r.fail("limit", "the elements are nested deeper than the limit of %d", maxDepth)
	case len(r.log.cases) > MaxWords || r.events > MaxSymbols:
		return r.fail("limit", "this log has more than the limit of %d traces or %d events", MaxWords, MaxSymbols)
	case r.depth == traceDepth && name == "event":
		return r.fail("format", "this event is not in a <trace>, so it belongs to no case")
	case r.depth == traceDepth && name == "trace":
		r.trace = r.log.addCase(strconv.Itoa(len(r.log.cases)+1), r.span)
	case r.trace == nil:
	case r.depth == eventDepth && name == "event":
		r.event = &xesEvent{span: r.span}
		r.events++
	case r.depth == eventDepth:
		return r.readTraceAttribute(keyAndValue(element))
	case r.depth == attributeDepth && r.event != nil:
		r.readEventAttribute(keyAndValue(element))
	}
	return true
}

func keyAndValue(element xml.StartElement) (key, value string) {
	for _, attribute := range element.Attr {
		switch attribute.Name.Local {
		case "key":
			key = attribute.Value
		case "value":
			value = strings.TrimFunc(attribute.Value, isBlank)
		}
	}
	return key, value
}

func (r *xesReader) readTraceAttribute(key, value string) bool {
	if key == cmp.Or(r.log.parser.options.Case, nameKey) {
		r.trace.name = value
	}
	if slices.Contains(labelKeys, key) {
		r.trace.label = tableLabel(value)
		if r.trace.label == "" {
			return r.fail("label", "%s", noLabel(value))
		}
	}
	return true
}

func (r *xesReader) readEventAttribute(key, value string) {
	r.event.keys = append(r.event.keys, key)
	if key == r.eventKey {
		r.event.name = value
	}
	if key == timeKey {
		r.event.time, r.event.timeSpan = value, r.span
	}
}

func (r *xesReader) close() bool {
	r.depth--
	if r.depth < traceDepth {
		r.trace = nil
	}
	e := r.event
	if r.depth >= eventDepth || e == nil {
		return true
	}
	r.event = nil
	if e.name == "" {
		r.span, r.log.parser.Columns = e.span, e.keys
		return r.fail(NeedsEvent, "this event has no value for %s. Name another attribute with `--event`%s", excerpt(r.eventKey), choices(e.keys))
	}
	r.log.addEvent(r.trace, e.name, e.time, e.timeSpan)
	return true
}
