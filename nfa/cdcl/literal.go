package cdcl

import "math/bits"

// MaxWidth is the most variables in a vector.
const MaxWidth = 32

// A Vector is as many variables as the solver's width. Those of the zero Vector are all true.
type Vector int32

// At returns a variable of a vector.
func (v Vector) At(i int) Literal { return v.yes().at(i) }

// A side is a vector or its negation: as many literals as the solver's width.
type side uint32

func (v Vector) yes() side { return side(v) << 1 }
func (v Vector) no() side  { return side(v)<<1 | 1 }

// sideLike returns the yes side of a vector if d is one, and else its no side.
func (v Vector) sideLike(d side) side { return v.yes() | d&1 }

func (d side) vector() Vector   { return Vector(d >> 1) }
func (d side) opposite() side   { return d ^ 1 }
func (d side) isYes() bool      { return d&1 == 0 }
func (d side) at(i int) Literal { return Literal(d)*MaxWidth + Literal(i) }

// A Literal is a variable or its negation.
type Literal uint32

// True is the literal that always holds.
const True Literal = 0

// Not returns the negation.
func (l Literal) Not() Literal { return l ^ MaxWidth }

func (l Literal) side() side  { return side(l / MaxWidth) }
func (l Literal) index() int  { return int(l % MaxWidth) }
func (l Literal) bit() uint32 { return singleton(l.index()) }

// literalSet has a bit for each literal, by side.
type literalSet []uint32

func (set literalSet) has(l Literal) bool    { return set[l/MaxWidth]&l.bit() != 0 }
func (set literalSet) isOpen(l Literal) bool { return !set.has(l) && !set.has(l.Not()) }
func (set literalSet) add(l Literal)         { set[l/MaxWidth] |= l.bit() }
func (set literalSet) remove(l Literal)      { set[l/MaxWidth] &^= l.bit() }

func lowest(set uint32) int      { return bits.TrailingZeros32(set) }
func hasTwo(set uint32) bool     { return set&(set-1) != 0 }
func singleton(index int) uint32 { return 1 << (uint(index) % MaxWidth) }
