package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// Payload is the input of a hook in the form that most agents share. Input and
// Response are what matters to an adapter of a tool's call and of its result.
type Payload[Input, Response any] struct {
	Name      string   `json:"hook_event_name"`
	Session   string   `json:"session_id"`
	Subagent  string   `json:"agent_id"`
	Dir       string   `json:"cwd"`
	Source    string   `json:"source"`
	Model     string   `json:"model"`
	Prompt    string   `json:"prompt"`
	Continued bool     `json:"stop_hook_active"`
	Tool      string   `json:"tool_name"`
	Input     Input    `json:"tool_input"`
	Response  Response `json:"tool_response"`
}

// Parse fills in p, and returns its event. It leaves to readTool what a tool has done.
func (p *Payload[Input, Response]) Parse(input []byte, kinds map[string]Kind, readTool func(*Event)) (Event, error) {
	if err := Decode(input, p); err != nil {
		return Event{}, err
	}
	e, err := p.Event(kinds)
	switch e.Kind {
	case Prompt:
		e.ReadPrompt(p.Prompt)
	case Tool:
		readTool(&e)
	}
	return e, err
}

// Event returns an event of the kind that kinds gives its name, for an adapter
// that reads the prompt and the tool itself.
func (p *Payload[Input, Response]) Event(kinds map[string]Kind) (Event, error) {
	if p.Name == "" {
		return Event{}, errors.New(`the hook's input has no "hook_event_name"`)
	}
	return Event{
		Kind: kinds[p.Name], Name: p.Name, Session: p.Session, Subagent: p.Subagent, Dir: p.Dir,
		Source: p.Source, Model: p.Model, Continued: p.Continued,
	}, nil
}

// Decode reads the input of a hook into a struct. A field of another type than
// expected stays empty.
func Decode[T any](input []byte, into *T) error {
	err := json.Unmarshal(bytes.TrimPrefix(input, []byte("\ufeff")), into)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !mistyped {
		return fmt.Errorf("the hook's input is not JSON: %w", err)
	}
	return nil
}

// Arguments are those of a tool, for an agent that sends them in several forms: as
// an object, as the JSON of one in a string, or as a bare text such as a patch.
type Arguments[T any] struct {
	Named T
	Text  string
}

// UnmarshalJSON leaves empty what it cannot read.
func (a *Arguments[T]) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &a.Text) == nil {
		data = []byte(a.Text)
	}
	_ = json.Unmarshal(data, &a.Named) // a text is no JSON, and a mistyped field holds up no other
	return nil
}
