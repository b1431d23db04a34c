package lsp

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/why"
)

// ask answers a request about a document. For one that is no file in a work
// tree the answer is null, because editors ask about every buffer they have.
func ask[T any](ctx context.Context, s *session, req *jsonrpc2.Request, question func(context.Context, document, position) (T, error)) error {
	params, err := decode[documentParams](req)
	if err != nil {
		return err
	}
	buffer, isOpen := s.buffers[params.TextDocument.URI]
	start(ctx, s, req.ID, func(ctx context.Context) (nothing T, err error) {
		doc, err := s.locate(ctx, params.TextDocument.URI)
		doc.text = buffer
		if err == nil && !isOpen {
			doc.text, err = readText(doc.path)
		}
		switch {
		case errors.Is(err, errNoFile), errors.Is(err, gitx.ErrNoRepository):
			return nothing, nil
		case err != nil:
			return nothing, err
		}
		return question(ctx, doc, params.Position)
	})
	return nil
}

// document is a file in a work tree, with the text that the editor has for it.
type document struct {
	uri, path string
	repo      *why.Repo
	text      text
}

func (s *session) locate(ctx context.Context, uri string) (doc document, err error) {
	doc.uri = uri
	if doc.path, err = filePath(uri); err == nil {
		doc.repo, err = why.Open(ctx, filepath.Dir(doc.path), s.Options)
	}
	return doc, err
}

// start replies with the result of work, which the client can cancel meanwhile.
func start[T any](ctx context.Context, s *session, id jsonrpc2.ID, work func(context.Context) (T, error)) {
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancels[id] = cancel
	s.working.Go(func() {
		result, err := work(ctx)
		if ctx.Err() != nil {
			err = &jsonrpc2.Error{Code: codeCancelled, Message: "cancelled"}
		}
		s.cancel(id)
		if err == nil {
			err = s.conn.Reply(ctx, id, result)
		}
		if err != nil {
			replyError(ctx, s.conn, id, err)
		}
	})
}

func (s *session) cancel(id jsonrpc2.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.cancels[id]; cancel != nil {
		cancel()
		delete(s.cancels, id)
	}
}

func replyError(ctx context.Context, conn *jsonrpc2.Conn, id jsonrpc2.ID, err error) {
	failure, ok := errors.AsType[*jsonrpc2.Error](err)
	if !ok {
		failure = &jsonrpc2.Error{Code: codeFailed, Message: plain(err.Error())}
	}
	_ = conn.ReplyWithError(ctx, id, failure) // it fails only when the client has gone
}
