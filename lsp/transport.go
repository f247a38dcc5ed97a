package lsp

import (
	"context"
	"errors"
	"io"

	"go.lsp.dev/jsonrpc2"
)

// A stream answers malformed messages and reads on, where the library's own
// would end the connection. It also ends the session when the editor is gone.
type stream struct {
	jsonrpc2.Stream
	frames frameReader
	gone   func()
}

type frameReader interface {
	ReadFrame(context.Context) ([]byte, int64, error)
}

func newStream(connection io.ReadWriteCloser, gone func()) *stream {
	inner := jsonrpc2.NewHeaderStream(connection)
	return &stream{Stream: inner, frames: inner.(frameReader), gone: gone}
}

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		frame, size, err := s.frames.ReadFrame(ctx)
		if err != nil && !errors.Is(err, jsonrpc2.ErrInvalidHeader) {
			s.gone()
			return nil, 0, err
		}
		if err == nil {
			var message jsonrpc2.Message
			message, err = jsonrpc2.DecodeMessage(frame)
			if err == nil {
				return message, size, nil
			}
		}
		_, _ = s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, jsonrpc2.NewError(jsonrpc2.ParseError, err.Error())))
	}
}

func (s *stream) Write(ctx context.Context, message jsonrpc2.Message) (int64, error) {
	size, err := s.Stream.Write(ctx, message)
	if err != nil && ctx.Err() == nil {
		s.gone()
	}
	return size, err
}
