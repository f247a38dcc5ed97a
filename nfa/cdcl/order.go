package cdcl

const (
	activityDecay = 0.985 // for each conflict
	maxActivity   = 1e100
)

// An order chooses the open variable that was in the most conflicts of late. It makes it true, which implies far more than false does.
type order struct {
	activity  []float64 // by variable
	heap      []int32
	index     []int32 // by variable: its place in the heap, or -1
	increment float64
}

func (o *order) add(variable int32) {
	o.activity, o.index = append(o.activity, 0), append(o.index, -1)
	o.release(variable)
}

// release takes note that a variable is open.
func (o *order) release(variable int32) {
	if o.index[variable] < 0 {
		o.heap = append(o.heap, variable)
		o.moveUp(variable, int32(len(o.heap)-1))
	}
}

func (o *order) bump(variable int32) {
	o.activity[variable] += o.increment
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

// next returns the literal to choose, or false if no variable is open.
func (o *order) next(values []truth) (Literal, bool) {
	for len(o.heap) > 0 {
		top, last := o.heap[0], o.heap[len(o.heap)-1]
		if values[literalOf(top)] == isOpen {
			return literalOf(top), true
		}
		o.heap = o.heap[:len(o.heap)-1]
		o.index[top] = -1
		if last != top {
			o.moveDown(last)
		}
	}
	return True, false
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
func (s *Solver) Activity(l Literal) float64 { return s.order.activity[l.variable()] }

// A restart is due when the glue of the latest clauses is above that of many by a margin.
const (
	minRestartConflicts = 50
	latestClauses       = 32
	manyClauses         = 2048
	restartMargin       = 1.1
)

type restarts struct {
	conflicts    int // since the last
	latest, many float64
}

func (r *restarts) note(glue int) {
	r.conflicts++
	r.latest += (float64(glue) - r.latest) / latestClauses
	r.many += (float64(glue) - r.many) / manyClauses
}

func (r *restarts) isDue() bool {
	return r.conflicts >= minRestartConflicts && r.latest > restartMargin*r.many
}

func (r *restarts) begin() { r.conflicts = 0 }
