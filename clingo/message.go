package clingo

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Message is something that clingo said about a place in the program.
type Message struct {
	// Lines and columns count from 1, columns in bytes. The end is exclusive.
	Line, Column, EndLine, EndColumn int
	// Kind is "error", "warning", "info" or "note".
	Kind string
	// Text is the first line, and Detail the indented ones after it.
	Text, Detail string
	Notes        []Message
}

var messageStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^-:(\d+):(\d+)(?:-(?:(\d+):)?(\d+))?: (error|warning|info|note): (.*)`)
})

func parseMessages(stderr string) []Message {
	var messages []Message
	var last *Message
	for line := range strings.Lines(stderr) {
		line = strings.TrimRight(line, "\r\n")
		match := messageStart().FindStringSubmatch(line)
		if match == nil {
			if last != nil && strings.HasPrefix(line, " ") {
				last.Detail = strings.TrimSpace(last.Detail + " " + strings.TrimSpace(line))
			} else {
				last = nil
			}
			continue
		}
		number := func(digits string) int {
			n, _ := strconv.Atoi(digits) // It is 0 if that part is left out.
			return n
		}
		message := Message{Line: number(match[1]), Column: number(match[2]), Kind: match[5], Text: match[6]}
		message.EndLine = cmp.Or(number(match[3]), message.Line)
		message.EndColumn = cmp.Or(number(match[4]), message.Column)
		list := &messages
		if message.Kind == "note" && len(messages) > 0 {
			list = &messages[len(messages)-1].Notes
		}
		*list = append(*list, message)
		last = &(*list)[len(*list)-1]
	}
	return messages
}

var errorPrefix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\*\*\* ERROR: \([^)]*\): (In context '[^']*': )?`)
})

// maxDetail is how many bytes of clingo's own message an error quotes.
const maxDetail = 200

// failureDetail returns ": " and the line of standard error that best explains a failure, or "".
func failureDetail(stderr string) string {
	var best string
	for line := range strings.Lines(stderr) {
		// srun reports every status but 0 as an error of its own.
		line = strings.TrimSpace(line)
		if line == "" || strings.Contains(line, "Exited with exit code") {
			continue
		}
		best = line
		if strings.Contains(strings.ToLower(line), "error") {
			break
		}
	}
	if best == "" {
		return ""
	}
	best = errorPrefix().ReplaceAllString(best, "")
	return ": " + strings.ToValidUTF8(best[:min(len(best), maxDetail)], "")
}

// outOfMemory holds what clingo, the system and Slurm say when memory runs out, in lower case.
var outOfMemory = []string{
	"bad_alloc", "cannot allocate memory", "out of memory", "oom-kill", "oom_kill", "exceeded memory limit", "exceeded job memory limit",
}

func isOutOfMemory(stderr string) bool {
	for line := range strings.Lines(strings.ToLower(stderr)) {
		// An indented line quotes the user's program, which may hold any text.
		quoted := strings.HasPrefix(line, " ")
		if !quoted && slices.ContainsFunc(outOfMemory, func(words string) bool { return strings.Contains(line, words) }) {
			return true
		}
	}
	return false
}
