package cache

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa/exact"
)

// ProofsFolder names the [UserFolder] in which the command line keeps unfinished proofs.
const ProofsFolder = "proofs"

// Proofs keeps nothing but the searches that were stopped in the middle of a
// proof by cases. So a command that ran to its end gives the same when it is repeated.
type Proofs struct {
	// Dir is the folder. With "" nothing is kept.
	Dir string
	// AfterLimit resumes a search that ended at a limit too, and not only one that was cancelled.
	AfterLimit bool
}

// Learn searches, from the finished cases of an earlier search on the task's path as far as they still hold.
func (p Proofs) Learn(ctx context.Context, task search.Task, options search.Options) search.Result {
	if task.Unaided {
		return search.Learn(ctx, task, options)
	}
	named := task
	named.Path, _ = filepath.Abs(task.Path) // Without a path, nothing is kept.
	file := newRecord(p.Dir, named, options)
	var earlier search.Knowledge
	saved, found := file.read()
	if found && (saved.WasCancelled || p.AfterLimit) {
		earlier = task.Restore(context.WithoutCancel(ctx), task.Key(), saved)
	}
	result, knowledge := search.Resume(ctx, task, earlier, options)
	switch {
	case result.Unfinished != nil && result.Err != nil:
		if !found || saved.Key != task.Key().String() || !isFurther(saved.Proof, result.Unfinished) {
			saved = knowledge.Save(task.Key(), false)
		}
		saved.WasCancelled = errors.Is(result.Err, context.Canceled)
		file.write(saved)
	case found && result.Status == search.Minimal:
		file.remove()
	}
	return result
}

// isFurther reports whether a proof has come further than another for the same task.
func isFurther(proof, other *exact.Proof) bool {
	return cmp.Or(cmp.Compare(proof.States, other.States), cmp.Compare(proof.Done(), other.Done())) > 0
}
