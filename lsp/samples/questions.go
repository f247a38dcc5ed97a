package samples

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"go.lsp.dev/protocol"

	"nfa-lsp/encoding/explain"
	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/learn"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/lsp/work"
	"nfa-lsp/lsp/workspace"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// A moment is a finished result, and the present text, for which it holds.
type moment struct {
	explain.Subject
	result   *learn.Result
	document *sample.Document
}

// resultFor returns the latest result of the request's sample, or of its encoding's current sample.
func (f samples) resultFor(r *feature.Request) (*learn.Result, error) {
	f.Runs.Flush(r.Context)
	result := f.Runs.Result(r.Snapshot, r.File.Path)
	if result == nil {
		return nil, fmt.Errorf("%s is not an open sample, and no open sample uses it", filepath.Base(r.File.Path))
	}
	return result, nil
}

// withResult does slow work on a sample's result once learning has ended. If
// the result is out of date, it has the text in the editor learned first.
func withResult[T any](f samples, r *feature.Request, title string, question func(context.Context, moment) (T, error)) (answer T, m moment, err error) {
	result, err := f.resultFor(r)
	if err != nil {
		return answer, m, err
	}
	path := result.Task.Path
	if !holds(f.Store.Snapshot(), result) {
		f.Runs.Learn(path)
		f.Runs.Flush(r.Context)
	}
	err = f.Work.Do(r.Context, work.Kind(title).On(path), title, func(ctx context.Context, _ *editor.Progress) (err error) {
		snapshot := f.Store.Snapshot()
		if m, err = f.momentOf(snapshot, f.Runs.Result(snapshot, path)); err == nil {
			answer, err = question(ctx, m)
		}
		// Work that learning has interrupted is done again, not answered with "unknown".
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return err
	})
	return answer, m, err
}

var errChanged = errors.New("the sample has changed meanwhile; ask again")

func (f samples) momentOf(snapshot *workspace.Snapshot, result *learn.Result) (moment, error) {
	if result == nil || !holds(snapshot, result) {
		return moment{}, errChanged
	}
	file, err := snapshot.Read(result.Task.Path)
	if err != nil {
		return moment{}, err
	}
	return moment{explain.Subject{Task: result.Task, Result: result.Result, Options: snapshot.Options()}, result, snapshot.Sample(file)}, nil
}

func (f samples) tell(m moment, message string) {
	f.Editor.Show(protocol.MessageTypeInfo, filepath.Base(m.Task.Path)+": "+message)
}

func (f samples) why(r *feature.Request) (any, error) {
	reason, m, err := withResult(f, r, "Looking for the words that force the size", func(ctx context.Context, m moment) (explain.Reason, error) {
		return m.Why(ctx, m.document)
	})
	if err != nil {
		return nil, err
	}
	f.mark(r.Context, m, reason)
	message := reason.Message
	if len(reason.Words)+len(reason.Constraints) > 0 {
		message += ". They are marked in the file."
	}
	f.tell(m, message)
	return reason, nil
}

func (f samples) settle(r *feature.Request) (any, error) {
	found, m, err := withResult(f, r, "Asking all automata", func(ctx context.Context, m moment) (explain.Poll, error) {
		return m.Ask(ctx, m.document.Queries())
	})
	if err != nil {
		return nil, err
	}
	s := &settlement{found, m.result, map[nfa.Word]explain.Verdict{}}
	for _, verdict := range found.Verdicts {
		s.byWord[verdict.Word] = verdict
	}
	f.settled.Add(m.Task.Path, s)
	f.Editor.Refresh()
	if len(found.Verdicts) == 1 {
		f.tell(m, fmt.Sprintf("`%s` is %s", m.document.Symbols.Abridge(found.Verdicts[0].Word), found.Describe(found.Verdicts[0])))
	} else {
		f.tell(m, found.Message+". The hint and the hover of each word say which.")
	}
	return found, nil
}

func (f samples) enough(r *feature.Request) (any, error) {
	found, m, err := withResult(f, r, "Looking for another language", func(ctx context.Context, m moment) (explain.Sufficiency, error) {
		return m.Enough(ctx)
	})
	if err != nil {
		return nil, err
	}
	if found.Word == nil {
		f.tell(m, found.Message)
	} else {
		f.offer(m, found.Message, *found.Word)
	}
	return found, nil
}

// offer proposes a word as a new query: in a question, and as a quick fix for whoever lets that pass.
func (f samples) offer(m moment, message string, word nfa.Word) {
	if entry, found := m.document.FindWord(word); found {
		f.tell(m, fmt.Sprintf("%s. That word is on line %d.", message, m.document.Locate(entry.Span()).Line()))
		return
	}
	edit, editable := m.document.Ask(word)
	if !editable {
		f.tell(m, message)
		return
	}
	title, last := "Add `? "+m.document.Symbols.Abridge(word)+"`", m.document.Entries[len(m.document.Entries)-1]
	f.Problems.Set(enoughWork.On(m.Task.Path).String(), []source.Problem{{
		Location: m.document.Locate(last.Span()), Severity: source.Info, Code: "not-enough", Message: message,
		Fixes: []source.Fix{{Title: title, Edits: []source.Edit{edit}}},
	}})
	f.Editor.Go(func() {
		if choice, _ := f.Editor.Ask(f.Editor.Session(), filepath.Base(m.Task.Path)+": "+message, title); choice == title {
			f.addQuery(m.Task.Path, word, title)
		}
	})
}

// addQuery edits the text as it is by now.
func (f samples) addQuery(path string, word nfa.Word, title string) {
	snapshot := f.Store.Snapshot()
	file, err := snapshot.Read(path)
	if err == nil {
		document := snapshot.Sample(file)
		if _, found := document.FindWord(word); found {
			return
		}
		edit, _ := document.Ask(word)
		err = f.Editor.Apply(f.Editor.Session(), title, mapper.Changes{file: {edit}})
	}
	if err != nil {
		f.Editor.Show(protocol.MessageTypeError, err.Error())
	}
}
