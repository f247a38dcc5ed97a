package cnftest

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// CheckLRAT checks a refutation in LRAT's text form, as far as its steps are unit propagation.
func CheckLRAT(formula, proof string) error {
	clauses := map[int][]int{}
	for line := range strings.Lines(formula) {
		if line[0] != 'c' && line[0] != 'p' {
			clauses[len(clauses)+1] = numberLists(line)[0]
		}
	}
	for line := range strings.Lines(proof) {
		if strings.Contains(line, " d ") {
			continue // A clause that is deleted stays true.
		}
		lists := numberLists(line)
		id, derived, hints := lists[0][0], lists[0][1:], lists[1]
		if !follows(derived, hints, clauses) {
			return fmt.Errorf("step %d does not follow", id)
		}
		if len(derived) == 0 {
			return nil
		}
		clauses[id] = derived
	}
	return errors.New("the proof does not reach the empty clause")
}

// follows reports whether the hinted clauses lead to a conflict once a clause is taken to be false.
func follows(derived, hints []int, clauses map[int][]int) bool {
	isFalse := map[int]bool{}
	for _, literal := range derived {
		isFalse[literal] = true
	}
	for _, hint := range hints {
		clause, isKnown := clauses[hint]
		open := 0
		for _, literal := range clause {
			switch {
			case isFalse[literal]:
			case open != 0 && open != literal:
				return false
			default:
				open = literal
			}
		}
		if open == 0 {
			return isKnown
		}
		isFalse[-open] = true
	}
	return false
}

// numberLists returns the lists of a line, each of which a zero closes.
func numberLists(line string) (lists [][]int) {
	var list []int
	for field := range strings.FieldsSeq(line) {
		if n, _ := strconv.Atoi(field); n != 0 {
			list = append(list, n)
		} else {
			lists, list = append(lists, list), nil
		}
	}
	return lists
}
