package cdcl

// ChangeSuspension does at once what else takes hundreds of conflicts.
func (s *Solver) ChangeSuspension() { s.changeSuspension() }
