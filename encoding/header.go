package encoding

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// A Header is what an encoding says of itself in the %@ comments of its main file.
type Header struct {
	Lazy       bool
	Restricted bool
	// Options are for clingo, each as one argument that starts with "--".
	Options   []string
	Constants map[string]string
}

// searchOptions only steer the search: none touches a file or changes what an answer is.
var searchOptions = strings.Fields(`
	acyc-prop backprop berk-huang block-restarts configuration contraction counter-restarts del-cfl del-estimate
	del-glue del-grow del-init del-max del-on-restart deletion dom-mod eq eq-dfs heuristic init-moms init-watches
	learn-explicit local-restarts lookahead loops nant opt-heuristic opt-strategy opt-usc-shrink otfs rand-freq
	rand-prob reset-restarts restart-on-model restarts reverse-arcs sat-prepro save-progress score-other score-res
	seed shuffle sign-def sign-def-disj sign-fix strengthen trans-ext update-act update-lbd vsids-acids vsids-progress`)

// presets are the values of --configuration that do not name a file.
var presets = strings.Fields("auto frumpy jumpy tweety handy crafty trendy many")

func readHeader(p *program.Program) (Header, []source.Problem) {
	header := Header{Constants: map[string]string{}}
	var problems []source.Problem
	report := func(at source.Location, severity source.Severity, code, message string) {
		problems = append(problems, source.Problem{Location: at, Severity: severity, Code: code, Message: message})
	}
	main := p.Files[0]
	for _, span := range main.Comments {
		at := main.At(span)
		text, found := strings.CutPrefix(at.Text(), "%@")
		if !found {
			continue
		}
		text, _, _ = strings.Cut(text, "%")
		switch fields := strings.Fields(text); {
		case slices.Equal(fields, []string{"lazy"}):
			header.Lazy = true
		case slices.Equal(fields, []string{"restricted"}):
			header.Restricted = true
		case len(fields) > 0 && fields[0] == "options":
			if err := header.addOptions(text); err != nil {
				report(at, source.Error, "header", err.Error())
			}
		default:
			report(at, source.Warning, "header", "this header comment has no effect. Write %@ lazy, %@ restricted or %@ options ..., each on its own line")
		}
	}
	heuristics := statements(p, syntax.Heuristic)
	if len(heuristics) > 0 && !slices.ContainsFunc(header.Options, func(o string) bool { return strings.HasPrefix(strings.ToLower(o), "--heuristic=domain") }) {
		report(heuristics[0].Location, source.Warning, "heuristic", "#heuristic has no effect without the header comment %@ options --heuristic=Domain")
	}
	return header, problems
}

func (h *Header) addOptions(text string) error {
	arguments, err := shellquote.Split(text)
	if err != nil {
		return fmt.Errorf("the options cannot be read: %w", err)
	}
	for i := 1; i < len(arguments); i++ {
		name, value, _ := strings.Cut(arguments[i], "=")
		if value == "" && i+1 < len(arguments) && !strings.HasPrefix(arguments[i+1], "-") {
			i++
			value = arguments[i]
		}
		long, isLong := strings.CutPrefix(name, "--")
		switch {
		case name == "-c" || name == "--const":
			err = AddConstant(h.Constants, value)
		case !isLong || !slices.Contains(searchOptions, strings.TrimPrefix(long, "no-")):
			err = fmt.Errorf("%s is not allowed here. Use only -c NAME=VALUE and clingo's search options, spelled in full, such as --heuristic=Domain", name)
		case long == "configuration" && !slices.Contains(presets, value):
			err = fmt.Errorf("--configuration must be one of %s", strings.Join(presets, ", "))
		case value == "":
			h.Options = append(h.Options, name)
		default:
			h.Options = append(h.Options, name+"="+value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// AddConstant checks a definition NAME=VALUE and adds it to the constants.
func AddConstant(constants map[string]string, definition string) error {
	name, value, err := invoke.ParseConstant(definition)
	if err != nil {
		return err
	}
	if err := CheckConstants(map[string]string{name: value}); err != nil {
		return err
	}
	constants[name] = value
	return nil
}

// CheckConstants returns an error if constants cannot be set for an encoding.
func CheckConstants(constants map[string]string) error {
	if _, set := constants["k"]; set {
		return errors.New("the constant k is the number of states. Set it with @states or --states")
	}
	return nil
}
