package cdcl

const (
	activityDecay = 0.99 // for each conflict
	maxActivity   = 1e100
	// matrixWeight is what a conflict counts for an entry of a matrix. Entries are in many
	// conflicts, but a search that mostly chooses them can take ten times as long.
	matrixWeight = 0.8
)

// An order has the variables by their activity: in how many conflicts they were of late.
type order struct {
	activity  []float64 // by variable
	literals  []Literal // by variable
	heap      []int32
	index     []int32 // by variable: its place in the heap, or -1
	increment float64
	// removed has the variables that are not in the heap, by rising level.
	removed []removal
}

// A removal says that a variable could not be chosen at a level.
type removal struct {
	variable int32
	level    int
}

func (o *order) addVector(width int) {
	o.activity = append(o.activity, make([]float64, width)...)
	o.literals, o.index = append(o.literals, make([]Literal, width)...), append(o.index, make([]int32, width)...)
}

func (o *order) add(variable int32, l Literal) {
	o.literals[variable] = l
	o.insert(variable)
}

func (o *order) insert(variable int32) {
	o.heap = append(o.heap, variable)
	o.moveUp(variable, int32(len(o.heap)-1))
}

// release puts back the variables that were removed above a level.
func (o *order) release(level int) {
	for last := len(o.removed) - 1; last >= 0 && o.removed[last].level > level; last-- {
		o.insert(o.removed[last].variable)
		o.removed = o.removed[:last]
	}
}

func (o *order) releaseAll() { o.release(-1) }

// bump takes note that a literal has a part in a conflict.
func (s *Solver) bump(l Literal) {
	o, variable := &s.order, s.variable(l)
	if s.constraints.links[l.side()].firstRow != 0 {
		o.activity[variable] += matrixWeight * o.increment
	} else {
		o.activity[variable] += o.increment
	}
	if o.index[variable] >= 0 {
		o.moveUp(variable, o.index[variable])
	}
}

func (o *order) decay() {
	o.increment /= activityDecay
	if o.increment > maxActivity {
		for variable := range o.activity {
			o.activity[variable] /= maxActivity
		}
		o.increment /= maxActivity
	}
}

// mostActive returns the open variable with the most activity, or false if there is none.
// It is best made true, which implies far more than false does.
func (s *Solver) mostActive() (Literal, bool) {
	for o := &s.order; len(o.heap) > 0; {
		if l := o.literals[o.heap[0]]; s.known.isOpen(l) && !s.suspension.isSuspended[l.side().vector()] {
			return l, true
		}
		o.removed = append(o.removed, removal{o.pop(), s.level()})
	}
	return True, false
}

// mostActiveFew returns up to so many open variables, by falling activity.
func (s *Solver) mostActiveFew(count int) (literals []Literal) {
	for l, found := s.mostActive(); found && len(literals) < count; l, found = s.mostActive() {
		literals = append(literals, l)
		s.order.pop()
	}
	for _, l := range literals {
		s.order.insert(s.variable(l))
	}
	return literals
}

// pop takes the most active variable out of the heap.
func (o *order) pop() int32 {
	top, last := o.heap[0], o.heap[len(o.heap)-1]
	o.heap = o.heap[:len(o.heap)-1]
	o.index[top] = -1
	if last != top {
		o.moveDown(last)
	}
	return top
}

func (o *order) put(variable, at int32) { o.heap[at], o.index[variable] = variable, at }

func (o *order) moveUp(variable, at int32) {
	for at > 0 && o.activity[o.heap[(at-1)/2]] < o.activity[variable] {
		o.put(o.heap[(at-1)/2], at)
		at = (at - 1) / 2
	}
	o.put(variable, at)
}

// moveDown puts a variable in place of the top.
func (o *order) moveDown(variable int32) {
	at := int32(0)
	for child := int32(1); int(child) < len(o.heap); child = 2*at + 1 {
		if int(child+1) < len(o.heap) && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		if o.activity[o.heap[child]] <= o.activity[variable] {
			break
		}
		o.put(o.heap[child], at)
		at = child
	}
	o.put(variable, at)
}

// Activity says how much a literal's variable was in conflicts of late, compared with the others.
func (s *Solver) Activity(l Literal) float64 { return s.order.activity[s.variable(l)] }
