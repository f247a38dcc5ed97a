package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nfa-lsp/clingo/family"
	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/encoding"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// A checker reads and parses each file once, however many of the checked ones are related to it.
type checker struct {
	words        *wordFlags
	allowScripts bool
	programs     []string // those on the command line

	texts     map[string]*source.File
	parsed    map[*source.File]*syntax.File
	summaries map[*source.File]*family.Summary
	nearby    map[string][]string // by folder
	named     map[string]bool     // the encodings of the samples that were looked at
	looked    map[string]bool     // the folders whose samples were looked at
	version   func() string
}

func newChecker(words *wordFlags) *checker {
	return &checker{
		words: words, texts: map[string]*source.File{}, parsed: map[*source.File]*syntax.File{}, summaries: map[*source.File]*family.Summary{},
		nearby: map[string][]string{}, named: map[string]bool{}, looked: map[string]bool{},
	}
}

func (c *checker) read(path string) (*source.File, error) {
	if c.texts[path] == nil {
		file, err := source.Read(path)
		if err != nil {
			return nil, err
		}
		c.texts[path] = file
	}
	return c.texts[path], nil
}

func (c *checker) parse(file *source.File) *syntax.File {
	if c.parsed[file] == nil {
		c.parsed[file] = syntax.Parse(file)
	}
	return c.parsed[file]
}

func (c *checker) summarize(file *source.File) *family.Summary {
	if c.summaries[file] == nil {
		c.summaries[file] = family.Summarize(file)
	}
	return c.summaries[file]
}

// noteEncodings notes the files that some samples name as their encodings.
func (c *checker) noteEncodings(samples []string) {
	for _, path := range samples {
		file, err := source.Read(path)
		if err != nil || !strings.Contains(file.Text, "@encoding") {
			continue // A sample that cannot be read is reported if it is checked itself.
		}
		if named := encoding.Path(sample.Parse(file, sample.Options{}).Encoding, filepath.Dir(path)); named != "" {
			c.named[program.Identity(named)] = true
		}
	}
}

func isSample(path string) bool { return filepath.Ext(path) == ".samples" }

func (c *checker) checkProgram(ctx context.Context, file *source.File) []source.Problem {
	folder := filepath.Dir(file.Path)
	if _, known := c.nearby[folder]; !known {
		c.nearby[folder] = family.Nearby(file.Path, os.ReadDir)
		for _, folder := range []string{folder, filepath.Join(folder, "..")} {
			if !c.looked[folder] {
				c.looked[folder] = true
				c.noteEncodings(samplesIn(folder))
			}
		}
	}
	c.texts[file.Path] = file
	c.summaries[file] = family.SummarizeParsed(syntax.Parse(file))
	c.parsed[file] = c.summaries[file].Syntax
	defer c.forget(file)
	working, _ := os.Getwd() // Without it, only the files that are named together know of one another.
	around := encoding.Around(ctx, file, encoding.Surroundings{
		Files: family.Files{
			Paths: slices.Concat(c.nearby[folder], c.programs), Together: c.programs, WorkingDirectory: working,
			Read: c.read, ReadDir: os.ReadDir, Size: family.FileSize, Summarize: c.summarize,
		},
		Parse: c.parse, Named: c.named, Clingo: c.version,
	}, family.Typing)
	return around.Check(around.Analyze(), c.allowScripts)
}

// forget frees a checked file, so that many large ones take no more memory than a few.
func (c *checker) forget(file *source.File) {
	delete(c.texts, file.Path)
	delete(c.parsed, file)
	delete(c.summaries, file)
}

func samplesIn(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // A folder that cannot be listed has none.
	for _, entry := range entries {
		if isSample(entry.Name()) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

func (c *checker) check(ctx context.Context, file *source.File) []source.Problem {
	if isProgram(file, c.words.options) {
		return c.checkProgram(ctx, file)
	}
	document := sample.Parse(file, c.words.options)
	task, problems := search.NewTask(document, nil, c.read)
	problems = slices.Concat(document.Problems, problems)
	source.Sort(problems)
	if task.Encoding != nil {
		problems = append(problems, task.Encoding.Obstacles(c.allowScripts)...)
	}
	return problems
}
