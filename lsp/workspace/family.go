package workspace

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"nfa-lsp/clingo/family"
	"nfa-lsp/clingo/program"
	"nfa-lsp/encoding"
	"nfa-lsp/source"
)

// Surroundings returns the means to find what belongs to a program's file.
func (s *Snapshot) Surroundings(file *source.File) encoding.Surroundings {
	paths, folder := s.Paths(ASP), s.WorkingDirectory(file.Path)
	if filepath.IsAbs(file.Path) && !s.inFolders(file.Path) {
		paths = slices.Compact(slices.Sorted(slices.Values(append(family.Nearby(file.Path, s.ReadDir), paths...))))
	}
	return encoding.Surroundings{
		Files: family.Files{
			Paths: paths, Read: s.readerFor(file.Path, s.Read), ReadDir: s.ReadDir, Summarize: s.summary,
			Size: func(path string) (int64, error) { return s.size(program.Join(folder, path)) },
		},
		Parse:  s.Syntax,
		Loaded: func() *program.Program { return s.Program(file) },
		Named:  s.namedEncodings(),
	}
}

func (s *Snapshot) summary(file *source.File) *family.Summary {
	type key struct{}
	return PerFile(s, file, key{}, func() *family.Summary {
		if doc, open := s.open[file.Path]; open && doc.File == file {
			return family.SummarizeParsed(s.Syntax(file))
		}
		return family.Summarize(file)
	})
}

func (s *Snapshot) namedEncodings() map[string]bool {
	type key struct{}
	return Cached(s, key{}, func() map[string]bool {
		named := map[string]bool{}
		for _, sample := range s.Paths(Samples) {
			if path := s.EncodingOf(sample); path != "" {
				named[program.Identity(path)] = true
			}
		}
		return named
	})
}

// Runs returns the ways to run a program's file, such as with each of its instances.
func (s *Snapshot) Runs(ctx context.Context, file *source.File) []family.Run {
	return encoding.Around(ctx, file, s.Surroundings(file), family.Search).Index.Runs()
}

// Summaries returns the summaries of the workspace's programs, smallest first, up to
// [family.SearchBytes] of text.
func (s *Snapshot) Summaries(ctx context.Context) (summaries []*family.Summary) {
	sizes := map[string]int64{}
	paths := slices.Clone(s.Paths(ASP))
	for _, path := range paths {
		sizes[path], _ = s.size(path) // What has no size cannot be read either.
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(sizes[a], sizes[b]) })
	left := int64(family.SearchBytes)
	for _, path := range paths {
		left -= sizes[path]
		if left < 0 || ctx.Err() != nil {
			break
		}
		if file, err := s.Read(path); err == nil {
			summaries = append(summaries, s.summary(file))
		}
	}
	return summaries
}
