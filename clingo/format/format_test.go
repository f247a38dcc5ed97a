package format_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"nfa-lsp/clingo/format"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/clingo/syntax/syntaxtest"
	"nfa-lsp/source"
)

func parse(text string) *syntax.File { return syntax.Parse(source.NewFile("a.lp", text)) }

var cases = []struct{ in, want string }{
	{"", ""},
	{" \n\n", ""},
	{"p( X , Y ):-q(X),not  r( Y ),X!=Y + 1 .", "p(X,Y) :- q(X), not r(Y), X != Y+1.\n"},
	{"1{a(X):b(X),c;d}1:-N=#sum+{1,X:p(X)},1#count{}.", "1 { a(X) : b(X), c; d } 1 :- N = #sum+ { 1,X : p(X) }, 1 #count { }.\n"},
	{"a|b;c:d. p(1 .. n; - 2). q(1,2;3,4). r(| X |,(a , ),@ f).", "a | b; c : d.\np(1..n;-2). q(1,2; 3,4). r(|X|,(a,),@f).\n"},
	{":~a.[1 @ 2, X]#minimize{1@2,X:p(X)}.", ":~ a. [1@2,X]\n#minimize { 1@2,X : p(X) }.\n"},
	{"#show - p / 1 .#show .#const n=3.[default]#include < incmode >.", "#show -p/1.\n#show.\n#const n = 3. [default]\n#include <incmode>.\n"},
	{"#program step( t , u ). #external a:b.[true]", "#program step(t,u).\n#external a : b. [true]\n"},
	{"#theory t{e{- :1,binary,left};&len/0:e,{<=},e,any}.", "#theory t { e { - : 1, binary, left }; &len/0 : e, { <= }, e, any }.\n"},
	{"&len{u-v,[ - x],- - y:a}<= -2.", "&len { u-v,[-x],- -y : a } <= -2.\n"},
	{"&dom{1..n; 2*a +3*b}=w(J-1).", "&dom { 1..n; 2*a + 3*b } = w(J-1).\n"},
	{"p(1,\n2) :-\nq.", "p(1,\n  2) :-\n    q.\n"},
	{"up(X)    :- a.\ndown( X) :- b,\nc.\n         :- d.\ne   :- f.", "up(X)    :- a.\ndown(X)  :- b,\n            c.\n         :- d.\ne :- f.\n"},
	{"{a} :- b.\nc   :- d.", "{ a } :- b.\nc     :- d.\n"},
	{"  a :- b.\n  c :- d.\n  :- e.\n  :- f.", "a :- b.\nc :- d.\n:- e.\n:- f.\n"},
	{"#script(python)\n  x = 1  \n#end .", "#script (python)\n  x = 1  \n#end.\n"},
	{"\n\n  % one\n\n\n\n  a.% two\n%*  three\n   *%b.", "% one\n\na. % two\n%*  three\n   *% b.\n"},
	{"a :- b,\nc, % why\n% note\n#count { X : p(X),\nq(X);\nY : r(Y) } > 1.", `a :- b,
     c, % why
     % note
     #count { X : p(X),
                  q(X);
              Y : r(Y) } > 1.
`},
	{"a :-\nb,\n1 {\nc;\nd\n}.", "a :-\n    b,\n    1 {\n        c;\n        d\n    }.\n"},
	{"a\n:- b.", "a\n    :- b.\n"},
	{"a:-b.      % one\n           % more\nlong:-c.   % two", "a :- b.    % one\n           % more\nlong :- c. % two\n"},
	{"a.\r\n\r\n\r\nb:-c. % d\r\n", "a.\r\n\r\nb :- c. % d\r\n"},
	{"\r\n%* a\n*%", "%* a\n*%\n"},
	{"% a\rb\r\nc.", "% a\rb\r\nc.\r\n"},
	{"a:-b\nc  :-  d.", "a:-b\nc  :-  d."},
	{"asp 1 0 0\n0\n", "asp 1 0 0\n0\n"},
}

func TestFormat(t *testing.T) {
	for _, c := range cases {
		if got := format.Text(parse(c.in)); got != c.want {
			t.Errorf("%q\ngot:\n%s\nwant:\n%s", c.in, got, c.want)
		}
	}
}

// content lists all that formatting must keep.
func content(file *syntax.File) []string {
	var parts []string
	for _, token := range file.Tokens(file.Root().Span()) {
		parts = append(parts, file.At(token.Span).Text())
	}
	for _, comment := range file.Comments {
		parts = append(parts, file.At(comment).Text())
	}
	file.Root().Walk(func(n syntax.Node) bool {
		parts = append(parts, fmt.Sprint(n.Kind(), n.Len()))
		return true
	})
	return parts
}

func checkLaws(text string) error {
	file := parse(text)
	formatted := parse(format.Text(file))
	switch again := format.Text(formatted); {
	case len(file.Problems) > 0 && formatted.Text != text:
		return fmt.Errorf("%q has errors but became %q", text, formatted.Text)
	case !slices.Equal(content(file), content(formatted)) || len(formatted.Problems) != len(file.Problems):
		return fmt.Errorf("%q means something else as %q", text, formatted.Text)
	case again != formatted.Text:
		return fmt.Errorf("%q became %q and then %q", text, formatted.Text, again)
	}
	return nil
}

func TestKeepsTokensAndIsIdempotent(t *testing.T) {
	syntaxtest.Repeat(t, 5000, func(random *rand.Rand) error {
		return checkLaws(syntaxtest.Join(random, syntaxtest.Language.Words(random)))
	})
}

func TestDeepNestingStaysSmall(t *testing.T) {
	text := "p" + strings.Repeat("(\n", 4000) + strings.Repeat(")\n", 4000) + "."
	if size := len(format.Text(parse(text))); size > 50*len(text) {
		t.Errorf("%d bytes became %d", len(text), size)
	}
}

func FuzzFormat(f *testing.F) {
	for _, c := range cases {
		f.Add(c.in)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if err := checkLaws(text); err != nil {
			t.Fatal(err)
		}
	})
}

func BenchmarkFormat(b *testing.B) {
	for _, lines := range []int{100, 100_000} {
		file := parse(syntaxtest.Large(lines))
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			for b.Loop() {
				format.Text(file)
			}
		})
	}
}
