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

// A subject is what a question is about: a finished result, and the present text, for which it still
// holds.
type subject struct {
	explain.Subject
	result   *learn.Result
	document *sample.Document
}

// resultFor returns the latest result of the request's sample, or of its encoding's current sample.
func (f samples) resultFor(r *feature.Request) (*learn.Result, error) {
	f.Runs.Flush(r.Context)
	result := f.Runs.Result(r.Snapshot, r.File.Path)
	if result == nil {
		return nil, fmt.Errorf("%s is not an open sample, and no sample in the workspace uses it", filepath.Base(r.File.Path))
	}
	return result, nil
}

// withResult does slow work on a sample's result once learning has ended. If
// the result is out of date, it has the text in the editor learned first.
func withResult[T any](f samples, r *feature.Request, title string, question func(context.Context, subject) (T, error)) (answer T, s subject, err error) {
	result, err := f.resultFor(r)
	if err != nil {
		return answer, s, err
	}
	path := result.Task.Path
	if result.Stale(f.Store.Snapshot()) {
		f.Runs.Learn(path)
		f.Runs.Flush(r.Context)
	}
	err = f.Work.Do(r.Context, work.Kind(title).On(path), title, func(ctx context.Context, _ *editor.Progress) (err error) {
		snapshot := f.Store.Snapshot()
		s, err = f.subjectOf(snapshot, f.Runs.Result(snapshot, path))
		if err == nil {
			answer, err = question(ctx, s)
		}
		// Work that learning has interrupted is done again, not answered with "unknown".
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return err
	})
	return answer, s, err
}

var errChanged = errors.New("the sample has changed in the meantime. Ask again")

func (f samples) subjectOf(snapshot *workspace.Snapshot, result *learn.Result) (subject, error) {
	if result == nil {
		return subject{}, errChanged
	}
	if blocked := result.BlockedResult(snapshot); blocked != nil {
		return subject{}, fmt.Errorf("%s: %s", result.StatusLine(snapshot), blocked.Message)
	}
	if result.Stale(snapshot) {
		return subject{}, errChanged
	}
	file, err := snapshot.Read(result.Task.Path)
	if err != nil {
		return subject{}, err
	}
	return subject{explain.Subject{Task: result.Task, Result: result.Result, Options: snapshot.Options()}, result, snapshot.Sample(file)}, nil
}

func (f samples) why(r *feature.Request) (any, error) {
	reason, s, err := withResult(f, r, "Looking for the words that force the size", func(ctx context.Context, s subject) (explain.Reason, error) {
		return s.Why(ctx, s.document)
	})
	if err != nil {
		return nil, err
	}
	f.mark(r.Context, s, reason)
	reply, hint := Reply{Question: "Why this many states?", Message: reason.Message}, ""
	for _, culprit := range reason.Words {
		for _, entry := range s.document.Within(culprit.At.Span) {
			reply.Words = append(reply.Words, f.replyWord(s, entry, ""))
		}
	}
	if len(reason.Words)+len(reason.Constraints) > 0 {
		hint = " They are marked in the file."
	}
	f.reply(s, reply, hint)
	return reason, nil
}

func (f samples) ask(r *feature.Request) (any, error) {
	found, s, err := withResult(f, r, "Asking all automata", func(ctx context.Context, s subject) (explain.Poll, error) {
		return s.Ask(ctx, s.document.Queries())
	})
	if err != nil {
		return nil, err
	}
	poll := &cachedPoll{found, s.result, map[nfa.Word]explain.Verdict{}}
	for _, verdict := range found.Verdicts {
		poll.byWord[verdict.Word] = verdict
	}
	f.polls.Add(s.Task.Path, poll)
	f.Editor.Refresh()
	reply, hint := Reply{Question: "Do all automata agree on the ? words?", Message: found.Message}, " The hint and the hover of each word give its answer."
	if len(found.Verdicts) == 1 {
		reply.Message, hint = fmt.Sprintf("`%s` is %s.", s.document.Symbols.Abridge(found.Verdicts[0].Word), found.Describe(found.Verdicts[0])), ""
	}
	for _, entry := range s.document.Entries {
		if verdict, asked := poll.byWord[entry.Word]; asked && isQuery(entry) && len(found.Verdicts) > 1 {
			reply.Words = append(reply.Words, f.replyWord(s, entry, found.Describe(verdict)))
		}
	}
	f.reply(s, reply, hint)
	return found, nil
}

func (f samples) enough(r *feature.Request) (any, error) {
	found, s, err := withResult(f, r, "Looking for another language", func(ctx context.Context, s subject) (explain.Sufficiency, error) {
		return s.Enough(ctx)
	})
	if err != nil {
		return nil, err
	}
	reply := Reply{Question: "Is the sample enough?", Message: found.Message}
	if found.Word == nil {
		f.reply(s, reply, "")
	} else {
		f.propose(s, reply, *found.Word)
	}
	return found, nil
}

// propose asks for a word's label. A client that cannot show a [Reply] is offered the word as a new
// query, both in a dialog and as a quick fix for a user who dismisses the dialog.
func (f samples) propose(s subject, reply Reply, word nfa.Word) {
	edits, editable := labelEdits(s.document, word, sample.Query)
	if editable {
		reply.Proposal = &Proposal{s.document.Symbols.Spell(word), word}
	}
	if entry, found := s.document.FindWord(word); found {
		f.reply(s, reply, fmt.Sprintf(" That word is on line %d.", s.document.Locate(entry.Span()).Line()))
		return
	}
	if f.Editor.Can.Replies || !editable {
		f.reply(s, reply, "")
		return
	}
	title, last := "Add `? "+s.document.Symbols.Abridge(word)+"`", s.document.Entries[len(s.document.Entries)-1]
	f.Problems.Set(enoughWork.On(s.Task.Path).String(), []source.Problem{{
		Location: s.document.Locate(last.Span()), Severity: source.Info, Code: "not-enough", Message: reply.Message,
		Fixes: []source.Fix{{Title: title, Edits: edits}},
	}})
	f.Editor.Go(func() {
		if choice, _ := f.Editor.Ask(f.Editor.Session(), filepath.Base(s.Task.Path)+": "+reply.Message, title); choice == title {
			f.addQuery(s.Task.Path, word, title)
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
		edits, _ := document.Add(word, sample.Query)
		err = f.Editor.Apply(f.Editor.Session(), title, mapper.Changes{file: edits})
	}
	if err != nil {
		f.Editor.Show(protocol.MessageTypeError, err.Error())
	}
}
