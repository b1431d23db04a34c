package mcp

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// draining holds back the end of the input until every request has its answer.
// The protocol's SDK would drop them, and with them the decision of a client
// that writes and hangs up.
type draining struct{ mcp.Transport }

func (t draining) Connect(ctx context.Context) (mcp.Connection, error) {
	conn, err := t.Transport.Connect(ctx)
	return &drainingConnection{Connection: conn}, err
}

type drainingConnection struct {
	mcp.Connection
	// open holds the ids of the requests that unanswered counts.
	open       sync.Map
	unanswered sync.WaitGroup
}

func (c *drainingConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if err != nil {
		c.drain(ctx)
		return nil, err
	}
	// A subscription is a request that is only answered when it is cancelled.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && !strings.HasPrefix(request.Method, "subscriptions/") {
		if _, repeated := c.open.LoadOrStore(request.ID, true); !repeated {
			c.unanswered.Add(1)
		}
	}
	return message, nil
}

func (c *drainingConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	if response, ok := message.(*jsonrpc.Response); ok {
		if _, counted := c.open.LoadAndDelete(response.ID); counted {
			c.unanswered.Done()
		}
	}
	return err
}

func (c *drainingConnection) drain(ctx context.Context) {
	const patience = 30 * time.Second
	ctx, drained := context.WithTimeout(ctx, patience)
	go func() {
		c.unanswered.Wait()
		drained()
	}()
	<-ctx.Done()
}
