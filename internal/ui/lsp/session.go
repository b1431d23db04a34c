package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/gitwhy/git-why/internal/text/term"
)

// session is the conversation with one client. Messages arrive one by one, in
// order; a request that asks git takes its buffer along to a goroutine.
type session struct {
	Server
	conn    *jsonrpc2.Conn
	watcher *watcher
	ended   chan error
	working sync.WaitGroup

	initialized, shutDown bool
	markdown              bool
	buffers               map[string]text

	mu      sync.Mutex
	cancels map[jsonrpc2.ID]context.CancelFunc
}

func newSession(server Server) *session {
	s := &session{
		Server: server, watcher: newWatcher(5 * time.Second), ended: make(chan error, 1),
		buffers: map[string]text{}, cancels: map[jsonrpc2.ID]context.CancelFunc{},
	}
	s.Options.Warn = s.log
	return s
}

// Handle implements [jsonrpc2.Handler].
func (s *session) Handle(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) {
	var err error
	switch {
	case req.Notif && req.Method == "exit":
		s.exit()
	case req.Notif && s.initialized:
		if err := s.notified(req); err != nil {
			s.log(err.Error())
		}
	case req.Notif:
	case req.Method == "initialize" && !s.initialized:
		err = s.initialize(ctx, conn, req)
	case !s.initialized:
		err = &jsonrpc2.Error{Code: codeNotInitialized, Message: `"initialize" must come first`}
	case s.shutDown, req.Method == "initialize":
		err = &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: fmt.Sprintf("too late for %q", req.Method)}
	default:
		err = s.requested(ctx, req)
	}
	if err != nil {
		replyError(ctx, conn, req.ID, err)
	}
}

func (s *session) initialize(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) error {
	params, err := decode[initializeParams](req)
	if err != nil {
		return err
	}
	formats := params.Capabilities.TextDocument.Hover.ContentFormat
	s.conn, s.initialized, s.markdown = conn, true, slices.Contains(formats, "markdown")
	if params.Capabilities.Workspace.CodeLens.RefreshSupport {
		s.watcher.start(ctx, func() { _ = conn.Call(ctx, "workspace/codeLens/refresh", nil, nil) })
	}
	var result initializeResult
	result.ServerInfo.Name, result.ServerInfo.Version = "git-why", s.Version
	offer := &result.Capabilities
	offer.TextDocumentSync.OpenClose, offer.TextDocumentSync.Change = true, syncIncremental
	offer.HoverProvider, offer.ExecuteCommandProvider.Commands = true, []string{showCommand}
	return conn.Reply(ctx, req.ID, result)
}

func (s *session) requested(ctx context.Context, req *jsonrpc2.Request) error {
	switch req.Method {
	case "textDocument/hover":
		return ask(ctx, s, req, s.hover)
	case "textDocument/codeLens":
		return ask(ctx, s, req, s.lenses)
	case "workspace/executeCommand":
		return s.execute(ctx, req)
	case "shutdown":
		s.shutDown = true
		s.working.Wait()
		return s.conn.Reply(ctx, req.ID, nil)
	}
	return &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: fmt.Sprintf("no method %q", req.Method)}
}

func (s *session) notified(req *jsonrpc2.Request) error {
	switch req.Method {
	case "textDocument/didOpen", "textDocument/didChange", "textDocument/didClose":
		return s.synchronize(req)
	case "$/cancelRequest":
		params, err := decode[struct{ ID jsonrpc2.ID }](req)
		if err == nil {
			s.cancel(params.ID)
		}
		return err
	}
	return nil
}

// log writes to the client's log. A client that has gone needs no telling.
func (s *session) log(text string) {
	_ = s.conn.Notify(context.Background(), "window/logMessage", message{messageWarning, term.Escape(text)})
}

func decode[T any](req *jsonrpc2.Request) (params T, err error) {
	if req.Params == nil {
		err = errors.New("there are none")
	} else if err = json.Unmarshal(*req.Params, &params); err == nil {
		return params, nil
	}
	return params, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: fmt.Sprintf("cannot read the parameters of %q: %v", req.Method, err)}
}
