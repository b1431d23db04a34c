package agents

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestArguments(t *testing.T) {
	const prompt = `see \@.env` + taskHeading + "-v fails"
	for _, c := range []struct {
		agent, task, brief string
		more, want         []string
	}{
		{Claude, "-v fails", "see @.env", []string{"--model", "m"}, []string{"--model", "m", "--append-system-prompt", "see @.env", "--", "-v fails"}},
		{Claude, "-v fails", "see @.env", []string{"--append-system-prompt=mine"}, []string{"--append-system-prompt=mine", "--", prompt}},
		{Claude, "update", "", nil, []string{"--", "update "}},
		{Codex, "-v fails", "see @.env", nil, []string{"--no-daemon", "--", prompt}},
		{Codex, "go on", "", []string{"--no-daemon"}, []string{"--no-daemon", "--", "go on"}},
		{Gemini, "-v fails", "see @.env", []string{"-m", "m"}, []string{"-m", "m", "--prompt-interactive=" + prompt}},
	} {
		if diff := cmp.Diff(c.want, Arguments(c.agent, c.task, c.brief, c.more)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.agent, diff)
		}
	}
	sent, _ := json.Marshal(prompt)
	checkEvent(t, Codex, `{"hook_event_name": "UserPromptSubmit", "prompt": `+string(sent)+`}`, Event{Kind: Prompt, Prompt: "-v fails"})
}
