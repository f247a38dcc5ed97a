package samples_test

import (
	"encoding/json"
	"testing"

	"nfa-lsp/lsp/lsptest"
	"nfa-lsp/lsp/samples"
)

func TestRepliesTakeThePlaceOfMessages(t *testing.T) {
	experimental := map[string]any{"nfaResult": true, "nfaReply": true}
	e := lsptest.Config{Capabilities: map[string]any{"experimental": experimental}, Files: lsptest.Files{name: "@class [0-9]\n+ 7\n- ε\n? 777\n? x\n"}}.Start(t)
	e.Open(name)
	reply := func(command string) (reply samples.Reply) {
		t.Helper()
		e.Forget()
		execute[any](t, e, command)
		if err := json.Unmarshal(e.AwaitEvent(samples.ReplyMethod, "").Params, &reply); err != nil {
			t.Fatal(err)
		}
		if shown := e.Events("window/showMessage"); len(shown) > 0 {
			t.Errorf("%s also showed %s", command, shown[0].Params)
		}
		return reply
	}
	if why := reply(samples.Why); len(why.Words) != 2 || e.TextAt(name, why.Words[0].Range) != "+ 7" {
		t.Errorf("%+v", why)
	}
	if asked := reply(samples.Ask); len(asked.Words) != 2 || asked.Words[0].Text != "? 777" || asked.Words[0].Note == "" {
		t.Errorf("%+v", asked)
	}
	proposal := reply(samples.Enough).Proposal
	if proposal == nil || proposal.Text != "00" {
		t.Fatalf("%+v", proposal)
	}
	execute[any](t, e, samples.Label, proposal.Word, false)
	execute[any](t, e, samples.Label, []string{"7", "7", "7"}, true)
	wantText(t, e, "@class [0-9]\n+ 7\n- ε\n+ 777\n? x\n- 00\n")
	if _, err := e.Execute(samples.Label, name); err == nil {
		t.Error("a word was labelled though none was given")
	}
}
