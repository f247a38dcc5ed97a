package nfa

// A numbering gives symbols the numbers 0, 1, ... in the order in which they
// are added. Most symbols are one byte long, and an array finds those faster
// than a map. Both hold the number plus one, so that 0 means an unknown symbol.
type numbering struct {
	symbols []string
	short   [256]int32
	long    map[string]int32
}

func newNumbering(symbols []string) *numbering {
	n := &numbering{long: map[string]int32{}}
	for _, symbol := range symbols {
		n.add(symbol)
	}
	return n
}

// find returns a symbol's number, or -1.
func (n *numbering) find(symbol string) int {
	if len(symbol) == 1 {
		return int(n.short[symbol[0]]) - 1
	}
	return int(n.long[symbol]) - 1
}

func (n *numbering) add(symbol string) {
	if n.find(symbol) >= 0 {
		return
	}
	n.set(symbol, len(n.symbols))
	n.symbols = append(n.symbols, symbol)
}

// set gives a symbol a number, which it may share with others.
func (n *numbering) set(symbol string, number int) {
	if len(symbol) == 1 {
		n.short[symbol[0]] = int32(number + 1)
	} else {
		n.long[symbol] = int32(number + 1)
	}
}
