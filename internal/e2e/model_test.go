//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

type object = map[string]any

func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// call is a tool that the model asks for. With no tool it ends its turn.
type call struct {
	tool  string
	input object
}

// model answers an agent with the calls of its script, and then with "Done."
// It keeps the requests that offered tools: the others ask for titles and such.
type model struct {
	agent  agent
	script []call

	mutex    sync.Mutex
	requests []string
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || !strings.HasSuffix(r.URL.Path, m.agent.endpoint) {
		http.NotFound(w, r)
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var next call
	if strings.Contains(string(body), m.agent.offersTools) {
		if n := len(m.requests); n < len(m.script) {
			next = m.script[n]
		}
		m.requests = append(m.requests, string(body))
	}
	w.Header().Set("Content-Type", "text/event-stream")
	m.agent.stream(w, fmt.Sprint("call_", len(m.requests)), next)
}

func event(w io.Writer, kind string, data object) {
	data["type"] = kind
	fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, encode(data))
}

func streamClaude(w io.Writer, id string, c call) {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "Done."}, "end_turn"
	if c.tool != "" {
		block = object{"type": "tool_use", "id": id, "name": c.tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": encode(c.input)}, "tool_use"
	}
	usage := object{"input_tokens": 10, "output_tokens": 5}
	event(w, "message_start", object{"message": object{
		"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted", "content": []object{}, "usage": usage,
	}})
	event(w, "content_block_start", object{"index": 0, "content_block": block})
	event(w, "content_block_delta", object{"index": 0, "delta": delta})
	event(w, "content_block_stop", object{"index": 0})
	event(w, "message_delta", object{"delta": object{"stop_reason": stop}, "usage": usage})
	event(w, "message_stop", object{})
}

// streamCodex calls tools from JavaScript, as Codex's default model does.
func streamCodex(w io.Writer, id string, c call) {
	item := object{"type": "message", "role": "assistant", "id": "msg_" + id, "content": []object{{"type": "output_text", "text": "Done."}}}
	if c.tool != "" {
		argument := encode(c.input)
		if patch, ok := c.input["patch"]; ok {
			argument = encode(patch)
		}
		script := fmt.Sprintf("text(await tools.%s(%s))", c.tool, argument)
		item = object{"type": "custom_tool_call", "call_id": id, "name": "exec", "input": script}
	}
	usage := object{"input_tokens": 10, "output_tokens": 5, "total_tokens": 15}
	event(w, "response.created", object{"response": object{"id": id}})
	event(w, "response.output_item.done", object{"item": item})
	event(w, "response.completed", object{"response": object{"id": id, "usage": usage}})
}

func streamGemini(w io.Writer, _ string, c call) {
	part := object{"text": "Done."}
	if c.tool != "" {
		part = object{"functionCall": object{"name": c.tool, "args": c.input}}
	}
	fmt.Fprintf(w, "data: %s\n\n", encode(object{
		"candidates":    []object{{"index": 0, "content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": 10, "candidatesTokenCount": 5, "totalTokenCount": 15},
	}))
}
