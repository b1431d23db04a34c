// Package lsp is a language server that shows the decisions behind a line, lists and
// searches them, hints at those that an edit disturbs, and records new ones. An
// editor's plug-in has only to draw; docs/lsp.md says what it can rely on.
//
// It keeps the open buffers, and what the client was last told of them. Each request
// finds the repository of its file and asks it afresh, so one server answers for
// any number of repositories and never needs a restart.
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

// Serve answers one client until it says "exit", its input ends or ctx is done.
func (s Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	return newSession(s).serve(ctx, in, out)
}

func (s *session) serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer s.background.Wait()
	defer cancel()
	stream := newFrames(in, out, s.inputEnded)
	defer jsonrpc2.NewConn(ctx, stream, s, jsonrpc2.SetLogger(silence{})).Close()
	select {
	case err := <-s.ended:
		return err
	case <-ctx.Done():
		return nil
	}
}

// inputEnded lets the answers that are being worked out go first.
func (s *session) inputEnded(err error) {
	s.working.Wait()
	if errors.Is(err, io.EOF) {
		s.end(nil)
	} else {
		s.end(fmt.Errorf("cannot read the editor's message: %w", err))
	}
}

func (s *session) exit() {
	if s.shutDown {
		s.end(nil)
	} else {
		s.end(errors.New(`the editor sent "exit" without "shutdown"`))
	}
}

// end makes serve return. Only the first call counts.
func (s *session) end(err error) {
	select {
	case s.ended <- err:
	default:
	}
}

type silence struct{}

func (silence) Printf(string, ...any) {}
