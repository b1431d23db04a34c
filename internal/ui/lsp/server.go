// Package lsp is a language server that shows the decisions behind a line on
// hover, and marks with a code lens where each begins.
//
// It keeps nothing but the text of the open buffers. Each request finds the
// repository of its file and asks it afresh, so one server answers for any
// number of repositories and never needs a restart.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/gitwhy/git-why/why"
)

// Server speaks the Language Server Protocol.
type Server struct {
	Version string
	// Options open each repository. Warnings go to the client's log, whatever Warn is.
	Options why.Options
}

// Serve answers one client until it says "exit" or its input ends.
func (s Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	return newSession(s).serve(ctx, in, out)
}

func (s *session) serve(ctx context.Context, in io.Reader, out io.Writer) error {
	stream := &watchedStream{ObjectStream: jsonrpc2.NewBufferedStream(pipes{in, out}, jsonrpc2.VSCodeObjectCodec{}), ended: make(chan error, 1)}
	conn := jsonrpc2.NewConn(ctx, stream, s, jsonrpc2.SetLogger(silence{}))
	defer conn.Close()
	select {
	case err := <-s.exited:
		return err
	case err := <-stream.ended:
		select {
		case err = <-s.exited: // the input ended right after "exit"
			return err
		default:
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return fmt.Errorf("cannot read the editor's message: %w", err)
	}
}

// pipes joins two halves of a connection, which are the caller's to close.
type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

// watchedStream passes on why reading ended, which the connection only logs.
type watchedStream struct {
	jsonrpc2.ObjectStream
	ended chan error
}

func (w *watchedStream) ReadObject(v any) error {
	err := w.ObjectStream.ReadObject(v)
	if err != nil {
		w.ended <- err
	}
	return err
}

type silence struct{}

func (silence) Printf(string, ...any) {}
