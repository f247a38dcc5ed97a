package results_test

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/protocol"

	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/results"
)

type object = map[string]any

// start learns an automaton that its encoding fixes: q0 -a-> q0, q0 -a,b-> q1, with q1 final.
func start(t *testing.T) *lsptest.Editor {
	e := lsptest.Config{Pictures: true, Files: lsptest.Files{
		"a.samples": "@encoding mine.lp\n@states 2\n+ a\n+ b\n+ aab\n- bb\n? aa\n",
		"mine.lp":   `delta(0,"a",0). delta(0,"a",1). delta(0,"b",1). final(1).`,
	}}.Start(t)
	e.Open("a.samples", "mine.lp")
	e.Result("a.samples")
	return e
}

func TestTrace(t *testing.T) {
	e := start(t)
	for _, test := range []struct {
		name   string
		params object
		want   string
	}{
		{"a.samples", object{"position": e.At("a.samples", "+ aab").Position}, `{"accepted":true,"path":[0,0,0,1],"reached":[[0],[0,1],[0,1],[1]],"word":["a","a","b"]}`},
		{"a.samples", object{"position": e.At("a.samples", "@states").Position}, `{}`},
		{"a.samples", object{"text": ""}, `{"accepted":false,"path":[0],"reached":[[0]],"word":[]}`},
		{"mine.lp", object{"text": "b b"}, `{"accepted":false,"path":[0,1],"reached":[[0],[1]],"word":["b","b"]}`},
		{"mine.lp", object{"position": protocol.Position{}}, `{}`},
	} {
		test.params["uri"] = e.URI(test.name)
		var got object
		if err := json.Unmarshal(lsptest.Call[protocol.LSPAny](e, "nfa/trace", test.params), &got); err != nil {
			t.Fatal(err)
		}
		if got["uri"] != string(e.URI("a.samples")) || got["dot"] != e.Result("a.samples").DOT {
			t.Errorf("%v: %v", test.params, got)
		}
		maps.DeleteFunc(got, func(key string, _ any) bool { return key == "uri" || key == "dot" })
		if diff := cmp.Diff(test.want, string(editor.JSON(got))); diff != "" {
			t.Errorf("%v: %s", test.params, diff)
		}
	}
	if _, err := lsptest.Try[protocol.LSPAny](e, "nfa/trace", object{"uri": e.URI("a.samples"), "text": "a bc"}); err == nil || !strings.Contains(err.Error(), "@symbols words") {
		t.Errorf("text that is no word: %v", err)
	}
}

func TestWords(t *testing.T) {
	e := start(t)
	for want, params := range map[string]object{
		"aab":     {"from": 0, "to": 0},
		"a":       {"from": 0, "to": 1, "symbols": []string{"a"}}, // aab takes it only on a path that dies
		"a b aab": {"from": 0, "to": 1},
		"":        {"from": 1, "to": 1},
	} {
		params["uri"] = e.URI("mine.lp")
		words := lsptest.Call[results.Words](e, "nfa/words", params)
		var got []string
		for _, word := range words.Words {
			got = append(got, e.TextAt("a.samples", word.Range))
		}
		if strings.Join(got, " ") != want || words.Total != len(got) {
			t.Errorf("%v: got %+v, want %s", params, words, want)
		}
	}
}

func TestPictureMarks(t *testing.T) {
	e := start(t)
	for name, marker := range map[string]string{"a.samples": "aab", "mine.lp": "fin‸al"} {
		_, rest, _ := strings.Cut(e.Hover(name, marker), "<!--nfa-->")
		if table, _, closed := strings.Cut(rest, "<!--/nfa-->"); !closed || !strings.Contains(table, "q1") {
			t.Errorf("%s: %s", name, e.Hover(name, marker))
		}
	}
}
