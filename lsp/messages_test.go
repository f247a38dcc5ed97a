//go:build unix

package lsp_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
)

func frame(body string) []byte {
	return fmt.Appendf(nil, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

// A rawClient sends what no client library would.
type rawClient struct {
	*process
	t      *testing.T
	stream jsonrpc2.Stream
}

func newRawClient(t *testing.T, p *process) rawClient {
	return rawClient{p, t, jsonrpc2.NewHeaderStream(p)}
}

// expect sends the members of a message, and unless want is empty checks the next response.
func (c rawClient) expect(members, want string) {
	c.t.Helper()
	c.expectRaw(frame(`{"jsonrpc":"2.0",`+members+`}`), want)
}

func (c rawClient) expectRaw(data []byte, want string) {
	c.t.Helper()
	_, err := c.Write(data)
	must(c.t, err)
	for want != "" {
		message, _, err := c.stream.Read(context.Background())
		must(c.t, err)
		text, _ := jsonrpc2.EncodeMessage(message)
		if _, isResponse := message.(*jsonrpc2.Response); isResponse || strings.Contains(string(text), "internal error") {
			if !strings.Contains(string(text), want) {
				c.t.Errorf("%.200s\ngave %s, want %s", data, text, want)
			}
			return
		}
	}
}

func (b binary) badMessages(t *testing.T) {
	c := newRawClient(t, b.spawn(t, t.TempDir(), ""))
	const document = `"textDocument":{"uri":"untitled:a","languageId":"samples","version":1`
	hover := func(position string) string {
		return `"id":1,"method":"textDocument/hover","params":{` + document + `},"position":` + position + `}`
	}
	for _, step := range [][2]string{
		{hover(`{}`), "-32002"},
		{`"method":"textDocument/didOpen","params":{}`, ""},
		{`"id":1,"method":"initialize","params":7`, "-32602"},
		{`"id":1,"method":"initialize","params":{"capabilities":{"experimental":[],"textDocument":{"codeAction":{"codeActionLiteralSupport":{"codeActionKind":{"valueSet":[]}}}}},"initializationOptions":7,"processId":null,"rootUri":null}`, "hoverProvider"},
		{`"id":1,"method":"initialize","params":{"capabilities":{"textDocument":{"codeAction":{"codeActionLiteralSupport":{"codeActionKind":{"valueSet":[]}}}}}}`, "-32600"},
		{`"id":"x","method":"no/such"`, "-32601"},
		{`"method":"$/unknown"`, ""},
		{`"method":"$/cancelRequest","params":{"id":[]}`, ""},
		{`"method":"$/cancelRequest"`, ""},
		{`"method":"window/workDoneProgress/cancel","params":{}`, ""},
		{`"id":99,"result":null`, ""},
		{`"id":1,"method":7`, `"error"`},
		{`"method":"textDocument/didOpen","params":"text"`, ""},
		{`"method":"textDocument/didChange","params":{` + document + `},"contentChanges":[{"text":"not open"}]}`, ""},
		{`"method":"textDocument/didSave","params":{` + document + `}}`, ""},
		{`"method":"textDocument/didClose","params":{` + document + `}}`, ""},
		{hover(`{"line":0,"character":0}`), `"error"`},
		{`"method":"textDocument/didOpen","params":{` + document + `,"text":"# \ud83d\n+ a"}}`, ""},
		{`"method":"textDocument/didChange","params":{` + document + `},"contentChanges":[{"text":"\n- a","range":{"start":{"line":9,"character":9},"end":{"line":1,"character":99}}}]}`, ""},
		{`"id":1,"method":"nfa/currentResult","params":{"uri":"untitled:a"}`, `"states"`},
		{`"id":1,"method":"textDocument/codeAction","params":{` + document + `},"context":{"only":["quickfix"]}}`, "conflict"},
		{hover(`{"line":4294967295,"character":4294967295}`), `"result"`},
		{hover(`{"line":-1,"character":0}`), "-32602"},
		{`"id":1,"method":"textDocument/hover"`, "-32602"},
		{`"id":1,"method":"workspace/executeCommand","params":{"command":"rm"}`, "no command"},
		{`"id":1,"method":"workspace/executeCommand","params":{"command":"nfa.learn"}`, "URI of a document is missing"},
		{`"id":1,"method":"workspace/executeCommand","params":{"command":"nfa.learn","arguments":[7]}`, "-32602"},
	} {
		c.expect(step[0], step[1])
	}
	for _, data := range [][]byte{frame(`{"id":1,`), frame(`[]`), frame("\xff"), []byte("no header\r\n"), []byte("Content-Length: 0\r\n\r\n"), []byte("Content-Length: 99999999999999\r\n")} {
		c.expectRaw(data, `"error"`)
	}
	c.expect(`"id":1,"method":"shutdown"`, `"result":null`)
	c.expect(hover(`{}`), "-32600")
	c.expect(`"method":"exit"`, "")
	if c.wait(t) != 0 {
		t.Error("exit after shutdown fails")
	}

	c = newRawClient(t, b.spawn(t, t.TempDir(), ""))
	c.expect(`"method":"exit"`, "")
	if c.wait(t) != 1 {
		t.Error("exit without shutdown does not give status 1")
	}
}
