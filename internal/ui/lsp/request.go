package lsp

import (
	"context"
	"errors"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/gitwhy/git-why/why"
)

// ask answers a request about a document. For one that is no file in a work
// tree that git will open, the answer is null, because editors ask about every buffer they have.
func ask[T any](ctx context.Context, s *session, req *jsonrpc2.Request, question func(context.Context, document, documentParams) (T, error)) error {
	params, err := decode[documentParams](req)
	if err != nil {
		return err
	}
	buffer := s.buffer(params.TextDocument.URI)
	start(ctx, s, req.ID, func(ctx context.Context) (nothing T, err error) {
		doc, err := s.document(ctx, buffer)
		if err != nil {
			s.logFailure(ctx, err)
			return nothing, nil
		}
		return question(ctx, doc, params)
	})
	return nil
}

// answer answers any other request that asks git.
func answer[Params, T any](ctx context.Context, s *session, req *jsonrpc2.Request, question func(context.Context, Params) (T, error)) error {
	params, err := decode[Params](req)
	if err == nil {
		start(ctx, s, req.ID, func(ctx context.Context) (T, error) { return question(ctx, params) })
	}
	return err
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
	if errors.Is(err, why.ErrSecret) {
		failure.SetError(refusal{Secret: true})
	}
	_ = conn.ReplyWithError(ctx, id, failure) // it fails only when the client has gone
}
