package editor

import (
	"regexp"
	"strings"
	"sync"
)

// codeSpan matches text between backticks that stand at the edges of words, so a backtick within a user's word stays.
var codeSpan = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(^|[\\s(])`([^\\n]+?)`($|[\\s).,:;?])")
})

// Prose returns a message for a place that shows no Markdown, such as a
// notification, a diagnostic or a menu. Code stands in quotation marks, and a
// buffer that has no file goes by its name and not by its URI.
func Prose(message string) string {
	message = strings.ReplaceAll(message, "untitled:Untitled-", "Untitled-")
	if !strings.Contains(message, "`") {
		return message
	}
	// Two spans may share the blank between them, which only one match can take.
	for range 2 {
		message = codeSpan().ReplaceAllString(message, "$1“$2”$3")
	}
	return message
}
