package encoding

var dfaFacts []Fact
