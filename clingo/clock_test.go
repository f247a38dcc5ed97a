package clingo

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestWaitingIsNotCharged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // Time is simulated here.
		ctx, cancel := WithTimeLimit(t.Context(), 10*time.Second)
		defer cancel()
		start := time.Now()
		time.Sleep(3 * time.Second)
		call := clockOf(ctx).enqueue()
		time.Sleep(time.Hour)
		call.begin()
		<-ctx.Done()
		if took := time.Since(start); took != time.Hour+10*time.Second || OwnTime(ctx) != 3*time.Second || !errors.Is(context.Cause(ctx), ErrTimeLimit) {
			t.Errorf("ended after %s, %s of its own: %v", took, OwnTime(ctx), context.Cause(ctx))
		}
	})
}

func FuzzOutput(f *testing.F) {
	f.Add("clingo version 5.8.2", "Answer: 1", `p("a\"",(1,2)) q`, "-:1:2-3:4: error: x\n  y\n-:1:1: note: z")
	f.Fuzz(func(t *testing.T, first, second, third, stderr string) {
		var reader outputReader
		for _, line := range []string{first, second, third} {
			reader.line(line)
		}
		for _, model := range reader.outcome.Models {
			for _, atom := range model.Atoms {
				if name, _ := atom.Split(); len(name) > len(atom) {
					t.Errorf("%q has the name %q", atom, name)
				}
			}
		}
		if len(parseMessages(stderr)) > len(stderr) || len(failureDetail(stderr)) > 202 {
			t.Errorf("too much was read from %q", stderr)
		}
	})
}
