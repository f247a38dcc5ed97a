package editor

import (
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// NewConn returns a connection that can carry LSP's union types.
func NewConn(stream jsonrpc2.Stream) jsonrpc2.Conn {
	return jsonrpc2.NewConn(stream, jsonrpc2.WithCodec(codec{}))
}

type codec struct{}

func (codec) Marshal(value any) ([]byte, error)      { return protocol.Marshal(value) }
func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }
