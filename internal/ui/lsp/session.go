package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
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
	checks  *checks
	ended   chan error
	// working counts the requests being answered, and background what goes on between them.
	working, background sync.WaitGroup

	initialized, shutDown bool
	client                abilities

	submitting sync.Mutex

	mu      sync.Mutex
	buffers map[string]text
	// folders holds the URIs of the workspace's folders.
	folders []string
	cancels map[jsonrpc2.ID]context.CancelFunc
	// turns has a semaphore for each repository, by its root.
	turns map[string]chan struct{}
}

func newSession(server Server) *session {
	s := &session{
		Server: server, watcher: newWatcher(5 * time.Second), checks: newChecks(), ended: make(chan error, 1),
		buffers: map[string]text{}, cancels: map[jsonrpc2.ID]context.CancelFunc{}, turns: map[string]chan struct{}{},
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

func (s *session) requested(ctx context.Context, req *jsonrpc2.Request) error {
	switch req.Method {
	case "textDocument/hover":
		return ask(ctx, s, req, s.hover)
	case "textDocument/codeLens":
		return ask(ctx, s, req, s.lenses)
	case "textDocument/codeAction":
		return ask(ctx, s, req, s.actions)
	case "textDocument/documentSymbol":
		return ask(ctx, s, req, s.documentSymbols)
	case "workspace/symbol":
		return answer(ctx, s, req, s.workspaceSymbols)
	case "git-why/search":
		return answer(ctx, s, req, s.search)
	case "git-why/read":
		return answer(ctx, s, req, s.read)
	case "workspace/executeCommand":
		return answer(ctx, s, req, s.execute)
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
	case "textDocument/didSave":
		s.checks.add(s.openURIs()...) // lines may have moved between files
	case "workspace/didChangeWorkspaceFolders":
		return s.changeFolders(req)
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

// tell puts a message before the user.
func (s *session) tell(ctx context.Context, text string) error {
	return s.conn.Notify(ctx, "window/showMessage", message{messageInfo, text})
}

func decode[T any](req *jsonrpc2.Request) (params T, err error) {
	if req.Params == nil {
		err = errors.New("there are none")
	} else if err = json.Unmarshal(*req.Params, &params); err == nil {
		return params, nil
	}
	return params, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: fmt.Sprintf("cannot read the parameters of %q: %v", req.Method, err)}
}
