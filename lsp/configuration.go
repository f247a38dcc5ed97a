package lsp

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/settings"
)

// A configuration applies the section "nfa" on top of the user's own settings. Editors merge files of
// the workspace into that section, so a setting in it that makes code run needs the user's consent.
type configuration struct {
	*feature.Host
	own     settings.Settings
	changes *editor.Serial

	// Only changes use these.
	section []byte
	agreed  map[string]bool // by question
}

func newConfiguration(host *feature.Host, flags settings.Settings, initializationOptions []byte) *configuration {
	c := &configuration{Host: host, own: flags, changes: host.Editor.NewSerial(), agreed: map[string]bool{}}
	c.own = c.read(initializationOptions)
	c.configure(c.own)
	return c
}

func (c *configuration) read(object []byte) settings.Settings {
	read, err := c.own.With(object)
	if err != nil {
		c.Editor.WarnOnce(err.Error(), "nfa-lsp: "+err.Error())
	}
	return read
}

// changed takes the section from a notification or, failing that, asks for it.
func (c *configuration) changed(pushed []byte) {
	var sections map[string]json.RawMessage
	_ = json.Unmarshal(pushed, &sections) // Anything but an object has no sections.
	c.changes.Add(func() {
		switch {
		case sections["nfa"] != nil:
			c.apply(pushed)
		case c.Editor.Can.Configuration:
			var answers []protocol.LSPAny
			params := &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new("nfa")}}}
			if c.Editor.Call(c.Editor.Session(), protocol.MethodWorkspaceConfiguration, params, &answers) == nil && len(answers) == 1 {
				c.apply(answers[0])
			}
		case len(sections) > 0:
			c.apply(pushed)
		}
	})
}

func (c *configuration) apply(section []byte) {
	c.section = section
	wanted := c.read(section)
	wanted.Untrusted = c.own.Untrusted
	own, other := c.own.Solver().Config(), wanted.Solver().Config()
	safe := wanted
	safe.Clingo.Command, safe.Clingo.AllowScripts = c.own.Clingo.Command, own.AllowScripts && other.AllowScripts

	var risks []string
	if !slices.Equal(other.Command, own.Command) {
		risks = append(risks, "run `"+shellquote.Join(other.Command...)+"` as clingo")
	}
	if other.AllowScripts && !own.AllowScripts {
		risks = append(risks, "run the scripts in encodings")
	}
	question := "A setting that may come from this folder asks nfa-lsp to " + strings.Join(risks, " and ") +
		". Allow that for this session? (Settings in initializationOptions need no confirmation.)"
	if _, asked := c.agreed[question]; len(risks) > 0 && !asked && !c.own.Untrusted {
		c.agreed[question] = false
		c.Editor.Go(func() { c.ask(question) })
	}
	if c.agreed[question] {
		safe = wanted
	}
	c.configure(safe)
	c.Problems.Changed() // Diagnostics of scripts depend on the settings.
}

func (c *configuration) configure(next settings.Settings) {
	if c.Store.Configure(next) {
		c.Runs.Reconfigured()
	}
}

func (c *configuration) ask(question string) {
	if choice, _ := c.Editor.Ask(c.Editor.Session(), question, "Ignore", "Allow"); choice == "Allow" {
		c.changes.Add(func() {
			c.agreed[question] = true
			c.apply(c.section)
		})
	}
}
