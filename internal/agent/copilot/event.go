package copilot

import (
	"cmp"
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
)

// payload has what the CLI and VS Code send beyond the shared form.
type payload struct {
	agent.Payload[agent.Arguments[toolInput], struct{}]
	OtherName    string `json:"hookEventName"`
	OtherSession string `json:"sessionId"`
	// Parent is the session that has started a subagent, whose own id stands in for that.
	Parent     string `json:"parent_agent_id"`
	AgentName  string `json:"agentName"`
	Transcript string `json:"transcript_path"`
	Result     struct {
		Type string `json:"result_type"`
	} `json:"tool_result"`
}

func (p *payload) isFromEditor() bool {
	return p.OtherName != "" || strings.Contains(strings.ToLower(p.Transcript), "github.copilot")
}

// Sent implements [agent.Guest]. A Claude Code that the CLI has started inherits
// its variable, but also names its own session in the environment.
func (Agent) Sent(input []byte, getenv func(string) string) bool {
	var p payload
	if agent.Decode(input, &p) != nil {
		return false
	}
	isClaudes := p.Session != "" && p.Session == getenv("CLAUDE_CODE_SESSION_ID")
	return p.isFromEditor() || p.OtherSession != "" || p.Result.Type != "" || getenv("COPILOT_CLI") != "" && !isClaudes
}

// ParseEvent implements [agent.Agent].
func (Agent) ParseEvent(input []byte) (agent.Event, error) {
	var p payload
	if err := agent.Decode(input, &p); err != nil {
		return agent.Event{}, err
	}
	p.Name = cmp.Or(p.Name, p.OtherName)
	if p.Name == "" && p.AgentName != "" {
		p.Name = "SubagentStart" // the one event that the CLI does not name
	}
	p.Session = cmp.Or(p.Parent, p.Session, p.OtherSession)
	e, err := p.Event(hooks.Kinds())
	switch e.Kind {
	case agent.SubagentStart:
		if e.Subagent == "" {
			e.Subagent = p.AgentName
		}
	case agent.Prompt:
		e.Muted = p.isFromEditor()
		e.ReadPrompt(p.Prompt)
	case agent.Tool:
		e.Relays = p.isFromEditor()
		readTool(&e, p.Tool, p.Input, e.Name != failure && p.Result.Type != "failure")
	case agent.Stop:
		if e.Subagent != "" {
			e.Kind = agent.Ignored // the turn goes on
		}
	}
	return e, err
}

// Tell answers in both forms: the CLI reads the outer one, and VS Code the inner one.
func (Agent) Tell(e agent.Event, text string) []byte {
	return agent.Reply{Context: text, Nested: &agent.Reply{Event: e.Name, Context: text}}.Encode()
}

// Continue also answers in both forms.
func (Agent) Continue(e agent.Event, text string) []byte {
	return agent.Reply{Decision: "block", Reason: text, Nested: &agent.Reply{Event: e.Name, Decision: "block", Reason: text}}.Encode()
}
