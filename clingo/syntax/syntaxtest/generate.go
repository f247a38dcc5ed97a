// Package syntaxtest makes random clingo programs, and asks the real clingo about them.
package syntaxtest

import (
	"math/rand/v2"
	"strings"
)

// A Grammar maps a word in capitals to its alternatives. A word that starts
// with "$" is replaced; the first alternative of each must come to an end.
type Grammar map[string][]string

// Language is all of clingo's language but #script and the #include of a file.
var Language = Grammar{
	"START": {"$STATEMENT", "$STATEMENT", "$STATEMENT $STATEMENT"},
	"STATEMENT": {
		"$HEAD .", "$HEAD :- $BODY .", "$HEAD :- $BODY .", "$HEAD :- .", ":- $BODY .", ":~ $BODY . [ $WEIGHT ]", ":~ . [ $WEIGHT ]",
		"$OPTIMIZE { $WEIGHT $CONDITION ; $WEIGHT } .", "$OPTIMIZE { } .", "#show .", "#show $SIGNATURE .", "#show $TERM $IF",
		"#const n = $TERM .", "#const m = 1 . [ override ]", "#external $ATOM $IF", "#external $ATOM $IF [ $TERM ]",
		"#heuristic $ATOM $IF [ 1 @ $TERM , sign ]", "#project $SIGNATURE .", "#project $ATOM $IF", "#defined $SIGNATURE .",
		"#edge ( $TERM , $TERM ; 1 , 2 ) $IF", "#program step ( t , u ) .", "#program check .",
		"#theory t { $DEFINITION ; $DEFINITION } .", "#theory u { } .",
	},
	"IF":        {".", ": $BODY ."},
	"OPTIMIZE":  {"#minimize", "#maximise"},
	"WEIGHT":    {"$TERM", "$TERM @ $TERM , $TERMS"},
	"SIGNATURE": {"p / 1", "- q / 0"},
	"HEAD": {
		"$ATOM", "$LITERAL", "$LITERAL $CONDITION ; $LITERAL", "$ATOM | $ATOM , $LITERAL $CONDITION", "$THEORY",
		"$LOWER { $LITERAL $CONDITION ; $ATOM } $UPPER", "$LOWER $FUNCTION { $TERMS : $LITERAL $CONDITION ; : $ATOM } $UPPER",
	},
	"BODY": {"$LITERAL", "$PART", "$PART , $BODY", "$LITERAL $CONDITION ; $BODY", "$LITERAL : $LITERAL"},
	"PART": {
		"$LITERAL", "$LITERAL", "$SIGN $LOWER { $LITERAL $CONDITION } $UPPER", "$SIGN $THEORY", "$FUNCTION { } $UPPER",
		"$SIGN $LOWER $FUNCTION { $TERMS $CONDITION ; : $LITERAL } $UPPER",
	},
	"FUNCTION":  {"#count", "#sum", "#sum+", "#min", "#max"},
	"LOWER":     {"", "$TERM", "$TERM $RELATION"},
	"UPPER":     {"", "$TERM", "$RELATION $TERM"},
	"CONDITION": {"", ":", ": $LITERAL", ": $LITERAL , $LITERAL"},
	"SIGN":      {"", "", "", "not", "not not"},
	"LITERAL": {
		"$ATOM", "$SIGN $ATOM", "$SIGN $ATOM", "$SIGN $TERM $RELATION $TERM", "$SIGN $TERM $RELATION $TERM", "$SIGN #true", "#false",
		"$TERM $RELATION $TERM $RELATION $TERM",
	},
	"RELATION": {"=", "=", "<", "<=", ">", ">=", "!=", "==", "<>"},
	"ATOM":     {"a", "p ( $TERM )", "q ( $TERMS )", "- p ( $TERM )", "q ( $TERMS ; $TERMS )", "p ( )", "default"},
	"TERMS":    {"$TERM", "$TERM , $TERM"},
	"TERM":     {"$SIMPLE", "$SIMPLE", "$SIMPLE", "$SIMPLE", "$TERM $OPERATOR $TERM", "$COMPOUND"},
	"COMPOUND": {
		"( )", "f ( $TERMS )", "- $TERM", "~ $TERM", "| $TERM |", "| $TERM ; $TERM |", "( $TERMS )", "( $TERM , )", "( , ; $TERM )",
		"@ f ( $TERM )", "@ g",
	},
	"SIMPLE":   {"X", "X", "Y", "_", "0", "1", "2", "0x1F", "0o7", "0b1", "a", "_a'", "'B", `"s"`, `"%*\"\\\n"`, "#inf", "#supremum"},
	"OPERATOR": {"+", "-", "*", "/", `\`, "**", "..", "&", "?", "^"},
	"THEORY":   {"& a { }", "& a", "& a ( $TERM ) { $TTERM , $TTERM $CONDITION ; : $LITERAL }", "& a { $TTERM } $TOP $TTERM"},
	"TTERM": {
		"x", "X", "1", `"s"`, "#sup", "$TOP $TTERM", "$TTERM $TOP $TTERM", "f ( $TTERM )", "( $TTERM , )", "( $TTERM , $TTERM )",
		"[ $TTERM ]", "{ }", "( )",
	},
	"TOP": {"+", "-", "<=", "..", ";;", ":-:", "|", ".>?", "not"},
	"DEFINITION": {
		"e { }", "left { $TOP : 1 , unary ; $TOP : 2 , binary , right }", "& a / 0 : e , any", "& b / 1 : e , { $TOP , $TOP } , e , directive",
	},
}

// Rules are ordinary rules with many variables, of which about half are safe.
var Rules = Grammar{
	"START": {
		"$HEAD :- $BODY .", "$HEAD :- $BODY .", "$HEAD :- $BODY .", ":- $BODY .", ":~ $BODY . [ $TERM ]", "#show $TERM : $BODY .",
		"#external $ATOM : $BODY .", "#heuristic $ATOM : $BODY . [ $TERM , sign ]", "#project $ATOM : $BODY .",
		"#minimize { $TERM : $LITERALS ; $TERM : $LITERALS } .", "#edge ( $TERM , 1 ) : $BODY .",
	},
	"HEAD": {
		"$ATOM", "$ATOM", "a", "$LITERAL", "$ATOM ; $LITERAL : $LITERALS", "$ATOM | $LITERAL", "{ $LITERAL : $LITERALS } $UPPER", "{ $ATOM }",
		"#sum { $TERM : $ATOM : $LITERALS } $UPPER",
	},
	"BODY": {"$PART", "$PART ; $PART", "$PART ; $BODY", "$ATOM , $BODY", "q ( X , Y ) , $PART"},
	"PART": {
		"$LITERAL", "$LITERAL", "$LITERAL", "$LITERAL : $LITERALS", "$SIGN { $LITERAL : $LITERALS } $UPPER", "{ $LITERAL } $UPPER",
		"$SIGN #count { $TERM : $LITERALS } $UPPER", "$SIGN $TERM = #sum { $TERM : $LITERALS }",
	},
	"UPPER":    {"", "$TERM", "$RELATION $TERM"},
	"LITERALS": {"$LITERAL", "$ATOM", "$LITERAL , $LITERAL"},
	"LITERAL":  {"$ATOM", "$SIGN $ATOM", "$SIGN $ATOM", "$SIGN $TERM $RELATION $TERM"},
	"SIGN":     Language["SIGN"],
	"RELATION": Language["RELATION"],
	"ATOM":     {"p ( $TERM )", "p ( $TERM )", "q ( $TERM , $TERM )", "- p ( $TERM )", "p ( $TERM ; $TERM )"},
	"TERM":     {"$SIMPLE", "$SIMPLE", "$SIMPLE", "$SIMPLE", "$SIMPLE", "$TERM $OPERATOR $TERM", "$COMPOUND"},
	"COMPOUND": {"f ( $TERM )", "- $TERM", "~ $TERM", "| $TERM |", "( $TERM )", "( $TERM , $TERM )", "( $TERM $OPERATOR $TERM )", "a", "_"},
	"SIMPLE":   {"X", "X", "X", "Y", "Y", "Z", "0", "1", "2"},
	"OPERATOR": {"+", "+", "-", "-", "*", "*", "/", `\`, "**", "..", "&"},
}

func pick(random *rand.Rand, choices []string) string { return choices[random.IntN(len(choices))] }

// Words returns a random sentence of the grammar.
func (g Grammar) Words(random *rand.Rand) []string { return g.expand(random, "START", 0, nil) }

func (g Grammar) expand(random *rand.Rand, symbol string, depth int, words []string) []string {
	const maxDepth = 9
	choice := g[symbol][0]
	if depth < maxDepth {
		choice = pick(random, g[symbol])
	}
	for word := range strings.FieldsSeq(choice) {
		if symbol, ok := strings.CutPrefix(word, "$"); ok {
			words = g.expand(random, symbol, depth+1, words)
		} else {
			words = append(words, word)
		}
	}
	return words
}

// Mutate makes one typo: it drops, doubles, swaps or replaces a word.
func Mutate(random *rand.Rand, words []string) {
	i, j := random.IntN(len(words)), random.IntN(len(words))
	switch random.IntN(5) {
	case 0:
		words[i] = ""
	case 1:
		words[i] += " " + words[j]
	case 2:
		words[i], words[j] = words[j], words[i]
	case 3:
		words[i] = pick(random, Language.Words(random))
	default:
		words[i] += pick(random, strings.Fields(`" \ % %* *% #! # ' _ 0 ! é . : , ; | ( ) { } [ ] - = & @ not`+" \x00"))
	}
}

// Join puts blanks, line breaks, comments or nothing between words. With
// nothing between them two words may become one.
func Join(random *rand.Rand, words []string) string {
	var text strings.Builder
	for _, word := range words {
		text.WriteString(word)
		switch n := random.IntN(40); {
		case n < 8:
		case n < 11:
			text.WriteString(pick(random, []string{"\n", "\r\n", "\n\n\n  ", "\t", "    % c\n", "%* a\n%* b *% *%", "\n% c\n"}))
		default:
			text.WriteByte(' ')
		}
	}
	return text.String()
}
