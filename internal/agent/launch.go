package agent

import "strings"

// Launch is what an agent is started with.
type Launch struct {
	// Brief is empty if no decision is in force.
	Task, Brief string
	// Args are the user's own.
	Args []string
}

// taskHeading parts the brief from the task where both go in the prompt.
const taskHeading = "\n\nThat was from git-why. Your task:\n\n"

// Prompt returns the brief and the task as one text. [Event.ReadPrompt] parts them again.
func (l Launch) Prompt() string {
	if l.Brief == "" {
		return l.Task
	}
	// In a prompt, "@path" would make the agent read a file of the recorder's choice.
	return strings.ReplaceAll(strings.TrimRight(l.Brief, "\n"), "@", `\@`) + taskHeading + l.Task
}
