package cdcl

// The search goes back and forth between all constraints and some, after so many conflicts.
const (
	firstSuspension = 500
	withAll         = 100
	withSome        = 900
)

const (
	// A vector is suspended if an assignment of it is used in fewer conflicts than this share of the average.
	minUseShare = 0.1
	// tallyDecay is how much the earlier counts weigh each time.
	tallyDecay = 0.8
)

// A suspension saves the time for vectors that are often assigned and seldom have
// a part in a conflict, as most are in a large formula. For a while their
// products and pairs are not propagated, and their variables are not chosen.
// What is learned without some constraints still follows from all.
type suspension struct {
	isOn        bool
	isSuspended []bool  // by vector
	tallies     []tally // by vector
	nextChange  int     // in conflicts
}

// A tally counts, while no vector is suspended, how often one was assigned and how often used in a conflict.
type tally struct{ assigned, used float32 }

func newSuspension() suspension { return suspension{nextChange: firstSuspension} }

func (u *suspension) addVector() {
	u.isSuspended, u.tallies = append(u.isSuspended, false), append(u.tallies, tally{})
}

func (u *suspension) noteAssigned(assignments []assignment) {
	for i := 0; i < len(assignments) && !u.isOn; i++ {
		u.tallies[assignments[i].side.vector()].assigned++
	}
}

func (u *suspension) noteUsed(l Literal) {
	if !u.isOn {
		u.tallies[l.side().vector()].used++
	}
}

// changeSuspension suspends the least useful vectors, or takes them back.
func (s *Solver) changeSuspension() {
	s.propagateAgain()
	u, c := &s.suspension, &s.constraints
	u.isOn = !u.isOn
	if u.isOn {
		u.nextChange = s.Stats.Conflicts + withSome
		u.suspend(c)
	} else {
		u.nextChange = s.Stats.Conflicts + withAll
		clear(u.isSuspended)
		s.order.releaseAll()
	}
	c.relink(u.isSuspended)
	s.Stats.Steps += len(c.pairs) + 2*len(c.directions)
}

// suspend picks among the vectors that are the Out of a product. It spares those from which a useful one follows.
func (u *suspension) suspend(c *constraints) {
	var total tally
	for _, t := range u.tallies {
		total = tally{total.assigned + t.assigned, total.used + t.used}
	}
	for _, d := range c.directions {
		t := u.tallies[d.out.vector()]
		u.isSuspended[d.out.vector()] = t.used*total.assigned <= minUseShare*total.used*t.assigned
	}
	for v, t := range u.tallies {
		for in := c.sourceOf(Vector(v)); !u.isSuspended[v] && u.isSuspended[in]; in = c.sourceOf(in) {
			u.isSuspended[in] = false
		}
		u.tallies[v] = tally{tallyDecay * t.assigned, tallyDecay * t.used}
	}
}
