package clingo

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// WithTimeLimit returns a context that ends with [ErrTimeLimit] as its cause.
// Its clock stands still while the work only waits: for one of the solver's
// cores, or in a cluster's queue. A limit of zero is the default limit.
func WithTimeLimit(parent context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit <= 0 {
		limit = DefaultTimeLimit
	}
	ctx, cancel := context.WithCancelCause(parent)
	c := &clock{outer: clockOf(parent), left: limit, since: time.Now()}
	c.timer = time.AfterFunc(limit, func() { cancel(fmt.Errorf("%w (%s)", ErrTimeLimit, limit)) })
	return context.WithValue(ctx, clockKey{}, c), func() {
		c.timer.Stop()
		cancel(nil)
	}
}

// OwnTime returns how long the work under a [WithTimeLimit] context has gone on
// with no call of clingo waiting or running.
func OwnTime(ctx context.Context) time.Duration {
	c := clockOf(ctx)
	c.add(0, 0)
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.own
}

type clockKey struct{}

// A clock counts down while its work is not merely waiting. A nil clock does nothing.
type clock struct {
	outer *clock

	mu               sync.Mutex
	timer            *time.Timer
	left, own        time.Duration // both as of since
	since            time.Time
	waiting, running int
}

func clockOf(ctx context.Context) *clock {
	c, _ := ctx.Value(clockKey{}).(*clock)
	return c
}

func (c *clock) paused() bool { return c.waiting > 0 && c.running == 0 }

func (c *clock) add(waiting, running int) {
	if c == nil {
		return
	}
	c.outer.add(waiting, running)
	c.mu.Lock()
	defer c.mu.Unlock()
	wasPaused, passed := c.paused(), time.Since(c.since)
	c.since = c.since.Add(passed)
	if !wasPaused {
		c.left -= passed
	}
	if c.waiting+c.running == 0 {
		c.own += passed
	}
	c.waiting += waiting
	c.running += running
	switch {
	case c.paused() && !wasPaused:
		c.timer.Stop()
	case wasPaused && !c.paused():
		c.timer.Reset(c.left)
	}
}

// A call is one run of clingo as its clock sees it: first waiting, then running.
type call struct {
	clock *clock
	begun bool
}

func (c *clock) enqueue() *call {
	c.add(1, 0)
	return &call{clock: c}
}

func (c *call) begin() {
	if !c.begun {
		c.begun = true
		c.clock.add(-1, 1)
	}
}

func (c *call) finish() {
	c.begin()
	c.clock.add(0, -1)
}
