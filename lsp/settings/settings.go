// Package settings reads what the user may configure in the editor.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"nfa-lsp/clingo"
)

// Settings say how and when to learn. The zero value has the defaults.
type Settings struct {
	Clingo clingo.Config
	// TimeLimit covers all the work on one sample. Zero is the default limit.
	TimeLimit   time.Duration
	LearnOnType bool
	// Untrusted keeps clingo from running.
	Untrusted bool
}

// With returns the settings changed by a JSON object, which may stand inside
// the section "nfa". A value that is wrong is reported, and changes nothing.
func (s Settings) With(object []byte) (Settings, error) {
	var values map[string]json.RawMessage
	if json.Unmarshal(object, &values) != nil {
		return s, nil // Clients send null, or Lua's empty table as [], for no settings.
	}
	if section, ok := values["nfa"]; ok {
		return s.With(section)
	}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if value := values[name]; string(value) != "null" {
			changed := s
			if wanted := changed.set(name, value); wanted != "" {
				errs = append(errs, fmt.Errorf("the setting %s must be %s, not %s", name, wanted, value))
			} else {
				s = changed
			}
		}
	}
	return s, errors.Join(errs...)
}

// set changes one setting, or returns what its value should have been. It ignores an unknown name,
// which may be a setting of the client.
func (s *Settings) set(name string, value json.RawMessage) (wanted string) {
	var err error
	text := string(value)
	_ = json.Unmarshal(value, &text) // A number or a Boolean is read as its spelling.
	switch name {
	case "clingo":
		wanted = `an argument list such as ["clingo"]`
		s.Clingo.Command, err = command(value)
	case "allowScripts":
		wanted, err = "true or false", json.Unmarshal(value, &s.Clingo.AllowScripts)
	case "trusted":
		var trusted bool
		wanted, err = "true or false", json.Unmarshal(value, &trusted)
		s.Untrusted = !trusted
	case "jobs":
		var jobs uint64
		jobs, err = strconv.ParseUint(text, 10, 16)
		wanted, s.Clingo.Jobs = "a number of cores, or 0 for all", int(jobs)
	case "timeLimit":
		wanted = `a duration such as "90s", or a number of seconds`
		s.TimeLimit, err = time.ParseDuration(text)
		if err != nil {
			s.TimeLimit, err = time.ParseDuration(text + "s")
		}
		if s.TimeLimit < 0 {
			return wanted
		}
	case "memoryLimit":
		wanted = `a size such as "2GB"`
		s.Clingo.MemoryLimit, err = humanize.ParseBytes(text)
		if s.Clingo.MemoryLimit < humanize.MByte {
			return wanted
		}
	case "learnOn":
		s.LearnOnType = text == "type"
		if !s.LearnOnType && text != "save" {
			return `"save" or "type"`
		}
	}
	if err == nil {
		return ""
	}
	return wanted
}

// command reads an argument list, or one string as the flag --clingo has it.
func command(value json.RawMessage) (arguments []string, err error) {
	var line string
	if json.Unmarshal(value, &line) == nil {
		return clingo.SplitCommand(line)
	}
	err = json.Unmarshal(value, &arguments)
	return arguments, err
}

// Solver returns a solver for these settings. It runs clingo in the background, so that the editor
// stays responsive.
func (s Settings) Solver() *clingo.Solver {
	s.Clingo.Background = true
	if s.Untrusted {
		s.Clingo.Refusal = errors.New("clingo does not run in a workspace that is not trusted. Trust the workspace to run it")
	}
	return clingo.New(s.Clingo)
}
