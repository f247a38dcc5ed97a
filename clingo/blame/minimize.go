package blame

import "slices"

// minimize returns a subset of items that still conflicts, and from which no
// item can be removed. All of the items together must conflict. It tries to drop
// ever smaller ranges of them, so k items out of n take about k log n tests.
//
// After an error, the subset that it returns conflicts, but may not be minimal.
func minimize[T any](items []T, conflicts func([]T) (bool, error)) ([]T, error) {
	kept := slices.Clone(items)
	// drop removes what it can of the size items from start on, and returns how many of
	// them stay. isNeeded says that they are known not to be removable all at once.
	var drop func(start, size int, isNeeded bool) (int, error)
	drop = func(start, size int, isNeeded bool) (int, error) {
		if !isNeeded {
			without := slices.Concat(kept[:start], kept[start+size:])
			stillConflicts, err := conflicts(without)
			if err != nil {
				return 0, err
			}
			if stillConflicts {
				kept = without
				return 0, nil
			}
		}
		if size == 1 {
			return 1, nil
		}
		first, err := drop(start, size/2, false)
		if err != nil {
			return 0, err
		}
		// If the first half could go, what is needed lies in the second.
		second, err := drop(start+first, size-size/2, first == 0)
		return first + second, err
	}
	if len(items) == 0 {
		return nil, nil
	}
	_, err := drop(0, len(items), false)
	return kept, err
}
