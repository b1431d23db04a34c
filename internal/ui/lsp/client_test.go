package lsp

import (
	"context"
	"encoding/json"
	"maps"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

type object = map[string]any

const capable = `{"capabilities": {
	"textDocument": {"hover": {"contentFormat": ["markdown"]}},
	"window": {"showDocument": {"support": true}},
	"workspace": {"codeLens": {"refreshSupport": true}}}}`

// client plays an editor.
type client struct {
	t    *testing.T
	conn *jsonrpc2.Conn
	// heard has what the server has sent unasked.
	heard chan *jsonrpc2.Request
}

func connect(t *testing.T, initialize string) *client {
	ours, theirs := net.Pipe()
	s, served := newSession(Server{}), make(chan error)
	s.watcher.interval = 20 * time.Millisecond
	go func() { served <- s.serve(t.Context(), theirs, theirs) }()
	c := &client{t: t, heard: make(chan *jsonrpc2.Request, 10000)}
	c.conn = jsonrpc2.NewConn(t.Context(), jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{}), c, jsonrpc2.SetLogger(silence{}))
	t.Cleanup(func() {
		_ = c.conn.Close()
		<-served
	})
	c.call("initialize", json.RawMessage(initialize), nil)
	return c
}

func (c *client) Handle(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) {
	c.heard <- req
	if !req.Notif {
		_ = conn.Reply(ctx, req.ID, nil)
	}
}

func (c *client) await(method string) *jsonrpc2.Request {
	c.t.Helper()
	for {
		select {
		case req := <-c.heard:
			if req.Method == method {
				return req
			}
		case <-time.After(time.Minute):
			c.t.Fatalf("the server never sent %q", method)
		}
	}
}

// awaitParams waits for a message whose parameters pass a test.
func awaitParams[T any](c *client, method string, test func(T) bool) T {
	c.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; {
		params, err := decode[T](c.await(method))
		if err == nil && test(params) {
			return params
		}
		if err != nil || time.Now().After(deadline) {
			c.t.Fatalf("%s: %v, and lastly %+v", method, err, params)
		}
	}
}

// hinted waits until just these lines have hints.
func (c *client) hinted(lines ...int) []diagnostic {
	c.t.Helper()
	return awaitParams(c, "textDocument/publishDiagnostics", func(d diagnostics) bool {
		return slices.Equal(lists.Map(d.Diagnostics, func(hint diagnostic) int { return hint.Range.Start.Line }), lines)
	}).Diagnostics
}

func (c *client) told(parts ...string) {
	c.t.Helper()
	said := string(*c.await("window/showMessage").Params)
	for _, part := range parts {
		if !strings.Contains(said, part) {
			c.t.Errorf("no %q in %s", part, said)
		}
	}
}

func (c *client) edit(uri, text string) {
	c.notify("didChange", object{"textDocument": object{"uri": uri}, "contentChanges": []change{{Text: text}}})
}

func (c *client) actions(uri string, at span, only ...string) (actions []codeAction) {
	c.t.Helper()
	c.call("textDocument/codeAction", object{"textDocument": object{"uri": uri}, "range": at, "context": object{"only": only}}, &actions)
	return actions
}

// run adds words to the argument of a command, as a plug-in does.
func (c *client) run(action codeAction, words object) error {
	args := object{}
	if err := json.Unmarshal(action.Command.Arguments[0], &args); err != nil {
		return err
	}
	maps.Copy(args, words)
	return c.conn.Call(c.t.Context(), "workspace/executeCommand", object{"command": action.Command.Command, "arguments": []object{args}}, nil)
}

func (c *client) call(method string, params, result any) {
	c.t.Helper()
	if err := c.conn.Call(c.t.Context(), method, params, result); err != nil {
		c.t.Fatalf("%s: %v", method, err)
	}
}

func (c *client) notify(method string, params object) {
	c.t.Helper()
	if err := c.conn.Notify(c.t.Context(), "textDocument/"+method, params); err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) open(uri, text string) {
	c.notify("didOpen", object{"textDocument": object{"uri": uri, "text": text}})
}

func (c *client) hover(uri string, line int) (h *hover) {
	c.t.Helper()
	c.call("textDocument/hover", object{"textDocument": object{"uri": uri}, "position": position{Line: line}}, &h)
	return h
}

// says checks that the hover holds each of want, or with none that there is no hover.
func (c *client) says(uri string, line int, want ...string) {
	c.t.Helper()
	h := c.hover(uri, line)
	if (h == nil) != (len(want) == 0) {
		c.t.Fatalf("%s, line %d: the hover is %+v, want %q", uri, line, h, want)
	}
	for _, part := range want {
		if !strings.Contains(h.Contents.Value, part) {
			c.t.Errorf("%s, line %d: no %q in\n%s", uri, line, part, h.Contents.Value)
		}
	}
}

func (c *client) lenses(uri string) (lenses []codeLens) {
	c.t.Helper()
	c.call("textDocument/codeLens", object{"textDocument": object{"uri": uri}}, &lenses)
	return lenses
}

func (c *client) titles(uri string) map[int]string {
	titles := map[int]string{}
	for _, lens := range c.lenses(uri) {
		titles[lens.Range.Start.Line] += lens.Command.Title
	}
	return titles
}

func uriOf(repo *gittest.Repo, name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(repo.Dir), "/") + "/" + name}).String()
}
