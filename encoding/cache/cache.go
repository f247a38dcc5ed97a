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
// sample by its path. It is bounded, and safe for concurrent use.
type Cache struct {
	results *lru.Cache[search.Key, entry]
	latest  *lru.Cache[string, search.Knowledge]
}

// An entry's knowledge lacks its sample, which the key stands for.
type entry struct {
	result    search.Result
	knowledge search.Knowledge
}

// New returns an empty cache.
func New() *Cache {
	// These fail only for a size that is not positive.
	results, _ := lru.New[search.Key, entry](keptResults)
	latest, _ := lru.New[string, search.Knowledge](keptSamples)
	return &Cache{results, latest}
}

// Learn returns a task's result if it is known. Otherwise it searches, from what is known of the task's path.
func (c *Cache) Learn(ctx context.Context, task search.Task, options search.Options) search.Result {
	key := task.Key()
	// Whether a script may run is no part of the task.
	canRun := len(task.Encoding.Obstacles(options.Solver.Config().AllowScripts)) == 0
	if known, found := c.results.Get(key); found && canRun {
		known.knowledge.Sample, known.result.Stats = task.Sample, clingo.Stats{}
		c.latest.Add(task.Path, known.knowledge)
		return known.result
	}
	earlier, _ := c.latest.Get(task.Path)
	result, knowledge := search.Resume(ctx, task, earlier, options)
	c.latest.Add(task.Path, knowledge)
	if result.Err == nil {
		knowledge.Sample = nfa.Sample{}
		c.results.Add(key, entry{result, knowledge})
	}
	return result
}

// Forget drops the words of a sample that is no longer open. Its finished results stay.
func (c *Cache) Forget(path string) { c.latest.Remove(path) }
