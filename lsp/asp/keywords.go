package asp

// A keyword is a word of the language, with the snippet that completes it.
type keyword struct {
	name, snippet, doc string
	place              place
}

// A place says where a keyword can stand.
type place int

const (
	startsStatement place = iota
	startsLiteral
	isTerm
)

var keywords = []keyword{
	{"#show", "#show ${1:p/1}.", "`#show p/1.` prints the atoms of a predicate and hides all that are not listed. `#show T : BODY.` prints a term.", startsStatement},
	{"#const", "#const ${1:n} = ${2:1}.", "Gives a constant a value, which the option `-c n=VALUE` overrides.", startsStatement},
	{"#include", `#include "$1".`, "Reads another file here. A file is read only once.", startsStatement},
	{"#defined", "#defined ${1:p/1}.", "Says that a predicate may have no rule here, as input often has.", startsStatement},
	{"#minimize", `#minimize { ${1:1},${2:X} : ${3:p(X)} \}.`, "Prefers the answer sets with the least sum of weights. An element is `WEIGHT@PRIORITY,TERMS : CONDITION`. Equal tuples count once.", startsStatement},
	{"#maximize", `#maximize { ${1:1},${2:X} : ${3:p(X)} \}.`, "Prefers the answer sets with the greatest sum of weights. An element is `WEIGHT@PRIORITY,TERMS : CONDITION`. Equal tuples count once.", startsStatement},
	{"#heuristic", "#heuristic ${1:p(X)} : ${2:q(X)}. [${3:1},${4|sign,level,true,false,init,factor|}]", "Steers the solver's choices, with the option `--heuristic=Domain`. It changes no answer set.", startsStatement},
	{"#external", "#external ${1:p}.", "Keeps an atom in the ground program, for a script to set. It is false until then.", startsStatement},
	{"#program", "#program ${1:base}.", "Starts a part of the program. Only `base` is grounded, unless a script asks for more.", startsStatement},
	{"#project", "#project ${1:p/1}.", "With the option `--project`, answer sets that agree on these atoms count as one.", startsStatement},
	{"#edge", "#edge (${1:U},${2:V}) : ${3:p(U,V)}.", "Adds an edge to a graph that must have no cycle.", startsStatement},
	{"#script", "#script (${1|python,lua|})\n$0\n#end.", "Code that runs when clingo reads the file.", startsStatement},
	{"#theory", "#theory ${1:name} {\n\t$0\n\\}.", "Defines the terms and atoms of a theory, as in `&diff { X - Y } <= 3`.", startsStatement},
	{"not", "not ", "Holds if nothing derives what follows. It gives no value to a variable.", startsLiteral},
	{"#count", `#count { ${1:X} : ${2:p(X)} \}`, "The number of different tuples whose condition holds.", startsLiteral},
	{"#sum", `#sum { ${1:W},${2:X} : ${3:p(X,W)} \}`, "The sum of the first terms of the different tuples whose condition holds.", startsLiteral},
	{"#sum+", `#sum+ { ${1:W},${2:X} : ${3:p(X,W)} \}`, "Like `#sum`, but only positive weights count.", startsLiteral},
	{"#min", `#min { ${1:X} : ${2:p(X)} \}`, "The least first term of the tuples whose condition holds, or `#sup` if there is none.", startsLiteral},
	{"#max", `#max { ${1:X} : ${2:p(X)} \}`, "The greatest first term of the tuples whose condition holds, or `#inf` if there is none.", startsLiteral},
	{"#true", "#true", "A literal that always holds.", startsLiteral},
	{"#false", "#false", "A literal that never holds.", startsLiteral},
	{"#inf", "#inf", "The term that is less than all others.", isTerm},
	{"#sup", "#sup", "The term that is greater than all others.", isTerm},
}
