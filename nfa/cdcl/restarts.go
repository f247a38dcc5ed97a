package cdcl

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
