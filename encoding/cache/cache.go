// Package cache lets searches reuse what earlier ones found.
package cache

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
)

// How much a Cache holds.
const (
	keptResults = 256
	keptSamples = 32
)

// A Cache has finished results by their task, and the latest knowledge of each
// sample by its path. That knowledge is also kept on disk, for later processes.
// It is bounded, and safe for concurrent use.
type Cache struct {
	dir     string
	results *lru.Cache[search.Key, entry]
	latest  *lru.Cache[string, search.Knowledge]
}

// An entry's knowledge lacks its sample, which the key stands for.
type entry struct {
	result    search.Result
	knowledge search.Knowledge
}

// ResultsFolder names the [UserFolder] that the server and the command line share.
const ResultsFolder = "results"

// New returns a cache that keeps its files in a folder. With "" it keeps none.
func New(dir string) *Cache {
	// These fail only for a size that is not positive.
	results, _ := lru.New[search.Key, entry](keptResults)
	latest, _ := lru.New[string, search.Knowledge](keptSamples)
	return &Cache{dir, results, latest}
}

// Learn returns a task's result if it is known. Otherwise it searches, from what is known of the task's path.
func (c *Cache) Learn(ctx context.Context, task search.Task, options search.Options) search.Result {
	key := task.Key()
	// Whether a script may run is no part of the task.
	canRun := len(task.Encoding.Obstacles(options.Solver.Config().AllowScripts)) == 0
	if known, found := c.results.Get(key); found && canRun {
		known.knowledge.Sample, known.result.Stats = task.Sample, clingo.Stats{}
		c.keep(key, task, options, known)
		return known.result
	}
	earlier, found := c.latest.Get(task.Path)
	if !found {
		earlier = c.restore(ctx, key, task, options)
	}
	result, knowledge := search.Resume(ctx, task, earlier, options)
	c.keep(key, task, options, entry{result, knowledge})
	return result
}

// Relearn searches from nothing, and replaces what was known of the task.
func (c *Cache) Relearn(ctx context.Context, task search.Task, options search.Options) search.Result {
	key := task.Key()
	c.results.Remove(key)
	result, knowledge := search.Resume(ctx, task, search.Knowledge{}, options)
	c.keep(key, task, options, entry{result, knowledge})
	return result
}

func (c *Cache) restore(ctx context.Context, key search.Key, task search.Task, options search.Options) search.Knowledge {
	saved, found := newRecord(c.dir, task, options).read()
	if !found {
		return search.Knowledge{}
	}
	// A run may be stopped at once, and would then overwrite the file with the little that it has checked.
	return task.Restore(context.WithoutCancel(ctx), key, saved)
}

func (c *Cache) keep(key search.Key, task search.Task, options search.Options, e entry) {
	finished := e.result.Err == nil
	c.latest.Add(task.Path, e.knowledge)
	// After a fault in the task, the knowledge is still that of an earlier one.
	if e.knowledge.IsFor(task) {
		newRecord(c.dir, task, options).write(e.knowledge.Save(key, finished))
	}
	if finished {
		e.knowledge.Sample = nfa.Sample{}
		c.results.Add(key, e)
	}
}

// Forget drops the words of a sample that is no longer open. Its finished results stay.
func (c *Cache) Forget(path string) { c.latest.Remove(path) }
