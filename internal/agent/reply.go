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
	type output struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	}
	return encode(map[string]output{"hookSpecificOutput": {e.Name, text}})
}

// BlockReply is the output by which most agents are kept from ending a turn.
func BlockReply(reason string) []byte {
	return encode(map[string]string{"decision": "block", "reason": reason})
}

func encode(reply any) []byte {
	data, _ := json.Marshal(reply) // strings always encode
	return append(data, '\n')
}
