package mcp

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitwhy/git-why/internal/agent/registry"
)

// dropOwnArguments lets through the arguments that agents add to every tool for
// their own use. Any other unknown one is refused, because the text under a
// misspelled key would be lost.
func dropOwnArguments(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		var arguments map[string]json.RawMessage
		if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil && json.Unmarshal(call.Params.Arguments, &arguments) == nil && arguments != nil {
			for _, a := range registry.All() {
				maps.DeleteFunc(arguments, func(key string, _ json.RawMessage) bool { return slices.Contains(a.Profile().OwnArguments, key) })
			}
			call.Params.Arguments, _ = json.Marshal(arguments) // they have just been decoded
		}
		return next(ctx, method, request)
	}
}
