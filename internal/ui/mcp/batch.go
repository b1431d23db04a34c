package mcp

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// allowsBatches reports whether a message opens a session in a version of the
// protocol that has batches. The later versions do not.
func allowsBatches(initialize *jsonrpc.Request) bool {
	var params struct {
		Version string `json:"protocolVersion"`
	}
	return json.Unmarshal(initialize.Params, &params) == nil && slices.Contains([]string{"2024-11-05", "2025-03-26"}, params.Version)
}

// splitBatch returns lines that the protocol's SDK can take: one for each message
// that needs no answer, and one for all the calls.
func splitBatch(batch []byte) (lines []json.RawMessage, err error) {
	var members, calls []json.RawMessage
	if json.Unmarshal(batch, &members) != nil || len(members) == 0 {
		return nil, errors.New("the batch is empty")
	}
	var ids []jsonrpc.ID
	for _, member := range members {
		message, err := jsonrpc.DecodeMessage(member)
		request, isRequest := message.(*jsonrpc.Request)
		switch {
		case err != nil:
			return nil, errNoMessage
		case !isRequest || !request.IsCall():
			lines = append(lines, member)
		case slices.Contains(ids, request.ID):
			return nil, errors.New("two calls of the batch have one id")
		default:
			ids, calls = append(ids, request.ID), append(calls, member)
		}
	}
	if len(calls) == 0 {
		return lines, nil
	}
	joined, err := json.Marshal(calls)
	return append(lines, joined), err
}
