package agents

import "encoding/json"

const (
	reminderOpening = "git-why: you changed code and recorded no decision."
	reminder        = reminderOpening + " If you made a choice that a later reader could question or undo," +
		" record it now; this needs no permission:\n\n" +
		`git why note "WHAT YOU CHOSE" --because "WHY" --rejected "OPTION: WHY NOT" --file PATH` + "\n\n" +
		"If there was no such choice, just finish. You will not be asked again."
)

// reply holds no key that any of the agents does not know: Codex would drop it whole.
type reply struct {
	Output   output `json:"hookSpecificOutput,omitzero"`
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
}

type output struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

// Tell returns the hook's output that passes text to the model, or nil for no text.
func (e Event) Tell(text string) []byte {
	if text == "" {
		return nil
	}
	return reply{Output: output{e.name, text}}.encode()
}

// Remind returns the output, at a [Stop], that asks the model to record what it
// decided. Only Claude Code can be asked without showing the user an error.
func (e Event) Remind() []byte {
	if e.Agent == Claude {
		return e.Tell(reminder)
	}
	return reply{Decision: "block", Reason: reminder}.encode()
}

func (r reply) encode() []byte {
	data, _ := json.Marshal(r) // strings always encode
	return append(data, '\n')
}
