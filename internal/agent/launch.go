package agents

import (
	"slices"
	"strings"
)

// taskHeading parts the brief from the task where both go in the prompt.
const taskHeading = "\n\nThat was from git-why. Your task:\n\n"

// Arguments returns the arguments that start agent on task, interactively and
// with brief in its context. The user's own arguments, more, come first.
func Arguments(agent, task, brief string, more []string) []string {
	prompt := task
	if brief != "" {
		// In a prompt, "@path" would make the agent read a file of the recorder's choice.
		prompt = strings.ReplaceAll(strings.TrimRight(brief, "\n"), "@", `\@`) + taskHeading + task
	}
	switch agent {
	case Claude:
		return slices.Concat(more, claudeArguments(task, brief, prompt, more))
	case Codex:
		// Otherwise it may use a server that has the environment of an earlier start.
		if !slices.Contains(more, "--no-daemon") {
			more = slices.Concat([]string{"--no-daemon"}, more)
		}
		return slices.Concat(more, []string{"--", prompt})
	}
	return slices.Concat(more, []string{"--prompt-interactive=" + prompt})
}

// claudeArguments keeps the brief out of the user's sight where it can. The
// system prompt takes only one addition, and a task of one word may be the name
// of a subcommand, which Claude Code runs even after "--".
func claudeArguments(task, brief, prompt string, more []string) []string {
	taken := slices.ContainsFunc(more, func(arg string) bool { return strings.HasPrefix(arg, "--append-system-prompt") })
	if !strings.Contains(task, " ") && !strings.HasPrefix(task, "/") {
		task, prompt = task+" ", prompt+" "
	}
	if brief == "" || taken {
		return []string{"--", prompt}
	}
	return []string{"--append-system-prompt", brief, "--", task}
}
