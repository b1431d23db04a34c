package mcp

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// schedulingArgument is one that Gemini CLI adds to every tool for its own use,
// and then passes on.
const schedulingArgument = "wait_for_previous"

// dropSchedulingArgument lets that argument through. Any other unknown one is
// refused, because the text under a misspelled key would be lost.
func dropSchedulingArgument(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		var arguments map[string]json.RawMessage
		if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil && json.Unmarshal(call.Params.Arguments, &arguments) == nil && arguments != nil {
			delete(arguments, schedulingArgument)
			call.Params.Arguments, _ = json.Marshal(arguments) // they have just been decoded
		}
		return next(ctx, method, request)
	}
}
