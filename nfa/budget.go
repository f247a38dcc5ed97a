package nfa

import (
	"context"
	"errors"
)

// The usual sizes of a [Budget].
const (
	// DefaultSteps is for work that a user has asked for and waits for.
	DefaultSteps = 30_000_000
	// QuickSteps is for work that must not be noticed, as for a hover.
	QuickSteps = 3_000_000
)

// StoreSteps is the cost of storing a state or a transition. Charging it makes a budget bound memory as well as time.
const StoreSteps = 16

// stepsPerCheck is the number of steps between two checks of the context.
const stepsPerCheck = 1 << 14

// ErrBudget says that a computation was given up because it took too many steps.
var ErrBudget = errors.New("it takes more work than the limit allows")

// A Budget bounds computations whose cost can outgrow their input, and ends
// them with their context. A step is about one look at one transition. Several
// computations can share a budget, but not at the same time.
type Budget struct {
	ctx        context.Context
	left       int
	untilCheck int
}

// NewBudget returns a budget with the given number of steps.
func NewBudget(ctx context.Context, steps int) *Budget { return &Budget{ctx: ctx, left: steps} }

// Spend takes steps from the budget. It returns [ErrBudget] once they are used
// up, and the context's cause soon after the context ends.
func (b *Budget) Spend(steps int) error {
	b.left -= steps
	b.untilCheck -= steps
	if b.untilCheck <= 0 {
		if err := context.Cause(b.ctx); err != nil {
			return err
		}
		b.untilCheck = stepsPerCheck
	}
	if b.left < 0 {
		return ErrBudget
	}
	return nil
}
