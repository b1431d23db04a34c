package agent

import "encoding/json"

const reminderOpening = "git-why: you changed code and recorded no decision."

// Reminder asks the model to record what it decided.
const Reminder = reminderOpening + " If you made a choice that a later reader could question or undo," +
	" record it now; this needs no permission:\n\n" +
	`git why note "WHAT YOU CHOSE" --because "WHY" --rejected "OPTION: WHY NOT" --file PATH` + "\n\n" +
	"If there was no such choice, just finish. You will not be asked again."

// ContextReply is the output by which most agents take text for the model. It
// holds no further key, as an agent may drop a reply with one that it does not know.
func ContextReply(e Event, text string) []byte {
	return Reply{Nested: &Reply{Event: e.Name, Context: text}}.Encode()
}

// BlockReply is the output by which most agents are kept from ending a turn.
func BlockReply(reason string) []byte {
	return Reply{Decision: "block", Reason: reason}.Encode()
}

// Reply has the keys that most agents read in the output of a hook.
type Reply struct {
	Event    string `json:"hookEventName,omitempty"`
	Context  string `json:"additionalContext,omitempty"`
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Nested   *Reply `json:"hookSpecificOutput,omitempty"`
}

// Encode returns r as a line of JSON.
func (r Reply) Encode() []byte { return encode(r) }

// KeyReply is an output that has only one key.
func KeyReply(key, text string) []byte { return encode(map[string]string{key: text}) }

func encode[T Reply | map[string]string](reply T) []byte {
	data, _ := json.Marshal(reply) // strings always encode
	return append(data, '\n')
}
