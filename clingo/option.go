package clingo

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// An optionError is clingo's refusal of an option that the user's command sets.
type optionError struct {
	option string
	// repeated says that the option is valid, but that the call sets it too.
	repeated bool
	detail   string
}

func (e *optionError) Unwrap() error { return ErrCommand }

func (e *optionError) Error() string {
	if e.repeated {
		return fmt.Sprintf("%v: --%s is set twice. Take it out of the command", ErrCommand, e.option)
	}
	return ErrCommand.Error() + e.detail
}

// refusedOption matches clingo's complaint about an option, which ends with the option's name.
var refusedOption = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(multiple occurrences|unknown option|ambiguous option|invalid value for): '-*([^']*)'`)
})

// refusedCommandOption returns clingo's refusal of an option, unless the arguments of
// the call are enough to explain it. Otherwise it returns nil.
func refusedCommandOption(exit exit, args []string) *optionError {
	detail := failureDetail(exit.stderr)
	match := refusedOption().FindStringSubmatch(detail)
	if match == nil {
		return nil
	}
	fault := &optionError{option: match[2], repeated: match[1] == "multiple occurrences", detail: detail}
	switch ours := countOption(args, fault.option); {
	case ours > 1: // The call itself repeats it.
		return nil
	case ours == 1 && !fault.repeated: // The call itself has the bad option.
		return nil
	}
	return fault
}

// optionName returns NAME for --NAME, --no-NAME and --NAME=VALUE.
func optionName(option string) string {
	name, _, _ := strings.Cut(option, "=")
	return strings.TrimPrefix(strings.TrimPrefix(name, "--"), "no-")
}

func countOption(args []string, name string) (count int) {
	for _, argument := range args {
		if strings.HasPrefix(argument, "--") && optionName(argument) == name {
			count++
		}
	}
	return count
}
