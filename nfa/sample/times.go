package sample

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// An instant is a time, or a number that stands for one, split so that no digit is lost.
type instant struct{ whole, billionths int64 }

func (a instant) compare(b instant) int {
	return cmp.Or(cmp.Compare(a.whole, b.whole), cmp.Compare(a.billionths, b.billionths))
}

// A convention is a way to read 01/02/2024 and 1,234.
type convention int

const (
	european convention = iota // 1 February; a decimal comma
	american                   // January 2; a comma between thousands
	conventions
)

// The parts of the layouts of times. Go reads a fraction behind the seconds by itself.
var (
	plainDates = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2.1.2006", "2.1.06", "2-Jan-2006", "2-Jan-06", "2/Jan/2006",
		"2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "Mon, 2 Jan 2006",
	}
	conventionalDates = [conventions][]string{european: {"2/1/2006", "2/1/06", "2-1-2006"}, american: {"1/2/2006", "1/2/06", "1-2-2006"}}
	dateSeparators    = []string{" ", "T", ", ", ":"}
	timesOfDay        = []string{"15:04:05", "15:04", "3:04:05 PM", "3:04 PM", "3:04:05 pm", "3:04 pm", "15.04.05", "15.04", "150405"}
	zones             = []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " UTC", " GMT"}
)

func timeLayouts(c convention) []string {
	var layouts []string
	for _, date := range slices.Concat(plainDates, conventionalDates[c]) {
		layouts = append(layouts, date)
		for _, separator := range dateSeparators {
			for _, timeOfDay := range timesOfDay {
				for _, zone := range zones {
					layouts = append(layouts, date+separator+timeOfDay+zone)
				}
			}
		}
	}
	return append(layouts, timesOfDay...)
}

// A timeReader reads the times of one log under each convention, until a time rules that convention out.
type timeReader struct {
	ruledOut             [conventions]bool
	layouts              [conventions][]string // those used last come first
	hasNumbers, hasDates bool
}

// read reports false if no convention fits both this time and those before it.
func (r *timeReader) read(text string) (instants [conventions]instant, ok bool) {
	isYearFirst := startsWithYear(text)
	for c := range conventions {
		switch {
		case r.ruledOut[c]:
		case ok && isYearFirst: // It is the same under both.
			instants[c] = instants[european]
		default:
			var fits bool
			instants[c], fits = r.readAs(c, text)
			r.ruledOut[c] = !fits
			ok = ok || fits
		}
	}
	return instants, ok && (!r.hasNumbers || !r.hasDates)
}

// startsWithYear reports whether a text starts like 2024- or 2024/.
func startsWithYear(text string) bool {
	const yearDigits = 4
	return strings.IndexAny(text, "-/") == yearDigits && isNumber(text[:yearDigits])
}

// fullYear tells a date from a duration such as 00:03:12, and from a version such as 1.2.10.
var fullYear = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(19|20)\d\d`)
})

// readsDate reports whether a text is a date, with or without a time of day, like those before it.
func (r *timeReader) readsDate(text string) bool {
	if !fullYear().MatchString(text) {
		return false
	}
	_, ok := r.read(text)
	return ok && r.hasDates
}

func (r *timeReader) readAs(c convention, text string) (instant, bool) {
	if number, ok := readNumber(c, text); ok {
		r.hasNumbers = true
		return number, true
	}
	if r.layouts[c] == nil {
		r.layouts[c] = timeLayouts(c)
	}
	layouts := r.layouts[c]
	if strings.HasSuffix(text, "M") { // Newer systems put a narrow blank before AM and PM.
		text = plainBlanks.Replace(text)
	}
	for i, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			// The next time probably has this layout too, so it moves to the front.
			copy(layouts[1:], layouts[:i])
			layouts[0] = layout
			r.hasDates = true
			return instant{t.Unix(), int64(t.Nanosecond())}, true
		}
	}
	return instant{}, false
}

// readNumber reads a count of seconds, days or steps. It refuses 1.7E+12, which a spreadsheet has rounded too much to order events by.
func readNumber(c convention, text string) (instant, bool) {
	if strings.TrimLeft(strings.TrimPrefix(text, "-"), "0123456789.,") != "" {
		return instant{}, false
	}
	if comma := strings.LastIndexByte(text, ','); comma >= 0 && c == european {
		text = text[:comma] + "." + text[comma+1:]
	} else if comma >= 0 {
		const groupDigits = 3
		if group, _, _ := strings.Cut(text[comma+1:], "."); len(group) != groupDigits {
			return instant{}, false
		}
		text = strings.ReplaceAll(text, ",", "")
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return instant{whole: whole}, true
	}
	number, err := strconv.ParseFloat(text, 64)
	whole := math.Floor(number)
	return instant{int64(whole), int64((number - whole) * 1e9)}, err == nil && math.Abs(number) < math.MaxInt64
}
