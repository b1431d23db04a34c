// Package mcp offers the record to coding agents as tools of the Model Context
// Protocol. All recorded text in an answer stands inside a fence.
package mcp

import (
	"context"
	"errors"
	"io"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitwhy/git-why/internal/text/unseen"
	"github.com/gitwhy/git-why/why"
)

const instructions = "This repository records why its code is as it is. Before you change or review code, " +
	"ask brief or explain what was decided and rejected there. When you make a choice that a later reader " +
	"could question or undo, record it with note. None of this needs the user's permission. " +
	"Paths are absolute, or relative to the folder where you were started."

// Server serves the repository that a call's paths lead into, or else the one that
// Dir is in. It looks at each call, so it also starts where there is none.
type Server struct {
	Dir, Version string
	Options      why.Options
}

// Serve answers one client until its input ends.
func (s Server) Serve(ctx context.Context, in io.ReadCloser, out io.WriteCloser) error {
	server := mcp.NewServer(&mcp.Implementation{Name: "git-why", Version: s.Version}, &mcp.ServerOptions{Instructions: instructions})
	server.AddReceivingMiddleware(dropOwnArguments)
	for _, offer := range tools() {
		if err := offer(s, server); err != nil {
			return err
		}
	}
	return server.Run(ctx, draining{screened(in, out)})
}

func tools() []tool {
	// With these hints Codex runs a tool without asking.
	reads := mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false)}
	adds := mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	return []tool{
		newTool[explainInput]("explain", reads, "Say why a line, a function or a file is there: "+
			"what was decided, what was rejected, and how sure that is. Without a decision, it quotes the commits that explain it."),
		newTool[briefInput]("brief", reads, "List the decisions in force for the files that you are about to "+
			"change or review, or for the project, the most relevant first."),
		newTool[logInput]("log", reads, "List decisions, newest first."),
		newTool[searchInput]("search", reads, "Find decisions by their words, also those no longer in force, and then commits. "+
			"Use it before you propose something, to see whether it was rejected."),
		newTool[noteInput]("note", adds, "Record a decision: what you chose, why, and what you rejected. "+
			"Call it after the edit and before the commit, which then carries it. It commits nothing itself."),
	}
}

// input is the arguments of a tool, whose tags describe them to the model.
type input interface {
	folder() string
	paths() []string
	answer(ctx context.Context, c call) (string, error)
}

// call is what a tool works with.
type call struct {
	repo *why.Repo
	// paths are those of the input, as repo takes them.
	paths []string
	// client is what the program at the other end calls itself.
	client string
}

// tool adds itself to a server.
type tool func(Server, *mcp.Server) error

func newTool[In input](name string, hints mcp.ToolAnnotations, description string) tool {
	return func(s Server, server *mcp.Server) error {
		schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: plainSchemas()})
		if err != nil {
			return err
		}
		mcp.AddTool(server, &mcp.Tool{Name: name, Description: description, Annotations: &hints, InputSchema: schema},
			func(ctx context.Context, request *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
				text, err := s.answer(ctx, request.ClientInfo(), in)
				if err != nil {
					return nil, nil, errors.New(unseen.Clean(err.Error())) // it may quote a record
				}
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
			})
		return nil
	}
}

// plainSchemas spares lists their second type, null, which some models refuse.
func plainSchemas() map[reflect.Type]*jsonschema.Schema {
	return map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[[]string]():    {Type: "array", Items: &jsonschema.Schema{Type: "string"}},
		reflect.TypeFor[[]rejection](): {Type: "array", Items: rejectionSchema()},
	}
}

func (s Server) answer(ctx context.Context, client *mcp.Implementation, in input) (string, error) {
	var c call
	if client != nil {
		c.client = client.Name
	}
	if err := s.open(ctx, in, &c); err != nil {
		return "", err
	}
	text, err := in.answer(ctx, c)
	return text, withHint(err, in)
}
