package family

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"nfa-lsp/clingo/invoke"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// A Declaration is a comment such as "%@ program domain.lp instances/*.lp -c n=3".
// It names one way to run the file that has it.
type Declaration struct {
	source.Location
	// Names are relative to the file. Each match of a pattern is an alternative.
	Names     []string
	Constants map[string]string
	Err       error
}

// Declared returns the declarations of a file.
func Declared(file *syntax.File) (declarations []Declaration) {
	for _, span := range file.Comments {
		at := file.At(span)
		text, isHeader := strings.CutPrefix(at.Text(), "%@")
		if !isHeader {
			continue
		}
		if fields := strings.Fields(text); len(fields) > 0 && fields[0] == "program" {
			d := Declaration{Location: at, Constants: map[string]string{}}
			d.Err = d.read(text)
			declarations = append(declarations, d)
		}
	}
	return declarations
}

func (d *Declaration) read(text string) error {
	words, err := splitWords(text)
	if err != nil {
		return fmt.Errorf("this line cannot be read: %w", err)
	}
	if len(words) == 1 {
		return errors.New("name the program's other files and its constants, as in %@ program instance.lp -c n=3")
	}
	for rest := words[1:]; len(rest) > 0; rest = rest[1:] {
		definition, isConstant := strings.CutPrefix(rest[0], "--const=")
		if (rest[0] == "-c" || rest[0] == "--const") && len(rest) > 1 {
			definition, isConstant, rest = rest[1], true, rest[1:]
		}
		switch {
		case isConstant:
			name, value, err := invoke.ParseConstant(definition)
			if err != nil {
				return err
			}
			d.Constants[name] = value
		case strings.HasPrefix(rest[0], "-"):
			return fmt.Errorf("%s is not allowed here. Write only files and -c NAME=VALUE", rest[0])
		default:
			d.Names = append(d.Names, rest[0])
		}
	}
	return nil
}

// splitWords splits a line as a shell does, up to a word that starts with an
// unquoted "%". The rest is a remark, in which an apostrophe opens no quote.
func splitWords(line string) ([]string, error) {
	for i := 1; i < len(line); i++ {
		if line[i] != '%' || !strings.ContainsRune(" \t", rune(line[i-1])) {
			continue
		}
		if words, err := shellquote.Split(line[:i]); err == nil {
			return words, nil
		}
	}
	return shellquote.Split(line)
}

// matches returns the paths that one of a declaration's names stands for. Only its last part may be a pattern.
func (x *Index) matches(d Declaration, name string) (paths []string) {
	path := program.Beside(d.File.Path, name)
	folder, pattern := filepath.Split(path)
	if _, err := x.files.Size(path); err == nil {
		return []string{path}
	}
	entries, _ := x.files.ReadDir(filepath.Clean(folder)) // A folder that cannot be listed has no match.
	for _, entry := range entries {
		if match, _ := filepath.Match(pattern, entry.Name()); match && !entry.IsDir() {
			paths = append(paths, folder+entry.Name())
		}
	}
	return paths
}

// Problems returns the problems of the file's declarations.
func (x *Index) Problems() (problems []source.Problem) {
	for _, d := range x.Own.Files[0].declarations {
		err := d.Err
		for _, name := range d.Names {
			if err == nil && len(x.matches(d, name)) == 0 {
				err = fmt.Errorf("no file that can be read matches %q. A name is relative to this file", name)
			}
		}
		if err != nil {
			problems = append(problems, source.Problem{Location: d.Location, Severity: source.Warning, Code: "program", Message: err.Error()})
		}
	}
	return problems
}

// DeclareConstant returns the fix that sets a constant in each of the file's declarations, or in a new one.
func (x *Index) DeclareConstant(name string) source.Fix {
	words := "-c " + name + "=1"
	fix := source.Fix{Title: "Set " + name + " in a %@ program line"}
	for _, d := range x.Own.Files[0].declarations {
		end := d.Start + strings.Index(d.Text(), "program") + len("program")
		fix.Edits = append(fix.Edits, source.Edit{Span: source.Span{Start: end, End: end}, Text: " " + words})
	}
	if fix.Edits == nil {
		fix.Edits = x.newLines([]string{words})
	}
	return fix
}

// maxDeclared is the most lines that a fix writes.
const maxDeclared = 20

// Declare returns the fix that names the files of the file's runs, if it has no such lines yet.
// It takes files from anywhere in the workspace for what the family does not supply.
func (x *Index) Declare() (source.Fix, bool) {
	if x.Own.isDeclared() || x.Own.closed || x.Own.IsInstance() {
		return source.Fix{}, false
	}
	suppliers := slices.Clone(x.suppliers(x.Own))
	lacking := lackedBy(append([]*Unit{x.Own}, suppliers...))
	for _, other := range x.Units {
		if other.IsInstance() && !x.hasConsumer(other) && slices.ContainsFunc(lacking, other.supplies) {
			suppliers = append(suppliers, other)
		}
	}
	var lines []string
	for _, names := range x.withPatterns(combine(x.Own, suppliers)) {
		// The shell's quoting would escape the star, which is read as a pattern either way.
		lines = append(lines, strings.ReplaceAll(shellquote.Join(names...), `\*`, "*"))
	}
	if len(lines) == 0 {
		return source.Fix{}, false
	}
	lines = lines[:min(len(lines), maxDeclared)]
	title := "Name the program's files: %@ program " + lines[0]
	if len(lines) > 1 {
		title += fmt.Sprintf(", and %d more", len(lines)-1)
	}
	return source.Fix{Title: title, Edits: x.newLines(lines)}, true
}

// withPatterns names the suppliers of each run. Where the runs differ in one
// file and take all of another folder in turn, they become one with a pattern.
func (x *Index) withPatterns(runs [][]*Unit) (named [][]string) {
	own := x.Own.Path()
	relative := func(path string) string {
		if name, err := filepath.Rel(filepath.Dir(own), path); err == nil {
			path = name
		}
		return filepath.ToSlash(path)
	}
	var plain [][]string
	for _, run := range runs {
		var names []string
		for _, unit := range run[1:] {
			names = append(names, relative(unit.Path()))
		}
		plain = append(plain, names)
	}
	patternAt := func(names []string, i int) []string {
		folder, _ := filepath.Split(names[i])
		return slices.Replace(slices.Clone(names), i, i+1, folder+"*"+filepath.Ext(names[i]))
	}
	counts := map[string]int{}
	for _, names := range plain {
		for i := range names {
			counts[shellquote.Join(patternAt(names, i)...)]++
		}
	}
	at := Declaration{Location: x.Own.Files[0].Syntax.At(source.Span{})}
	for _, names := range plain {
		for i := range names {
			pattern := patternAt(names, i)
			count := counts[shellquote.Join(pattern...)]
			if count > 1 && count == x.countRead(x.matches(at, pattern[i])) {
				names = pattern
				break
			}
		}
		if !slices.ContainsFunc(named, func(other []string) bool { return slices.Equal(other, names) }) {
			named = append(named, names)
		}
	}
	return named
}

func (x *Index) countRead(paths []string) (count int) {
	for _, path := range paths {
		if x.byPath[path] != nil {
			count++
		}
	}
	return count
}

// newLines puts declarations at the top of the file, but below a "#!" line.
func (x *Index) newLines(lines []string) []source.Edit {
	file := x.Own.Files[0].Syntax
	newline := "\n"
	if strings.HasPrefix(file.Text[file.Line(0).End:], "\r\n") {
		newline = "\r\n"
	}
	start := len(file.Text) - len(strings.TrimPrefix(file.Text, syntax.ByteOrderMark))
	if strings.HasPrefix(file.Text, "#!") {
		start = file.Line(1).Start
	}
	const prefix = "%@ program "
	return []source.Edit{{Span: source.Span{Start: start, End: start}, Text: prefix + strings.Join(lines, newline+prefix) + newline}}
}
