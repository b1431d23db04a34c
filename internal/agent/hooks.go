package agents

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/jsonedit"
)

// subscription asks an agent to call us at an event. Codex's users approve a
// hash of each one, so any change here, even to a timeout, turns that hook off
// for all of them until they approve it again.
type subscription struct {
	event, matcher string
	// timeout is in seconds, but in milliseconds for Gemini.
	timeout int
}

func subscriptions(agent string) []subscription {
	if agent == Gemini {
		return []subscription{
			{"SessionStart", "", 10_000},
			{"BeforeAgent", "", 10_000},
			{"BeforeTool", geminiDispatch, 10_000},
			{"AfterTool", "read_file|read_many_files|replace|write_file|run_shell_command|" + geminiDispatch, 10_000},
			{"AfterAgent", "", 10_000},
			{"SessionEnd", "", 3_000},
		}
	}
	tools := "Read|Edit|MultiEdit|Write|NotebookEdit|Bash"
	if agent == Codex {
		tools = "Bash|apply_patch"
	}
	return []subscription{
		{"SessionStart", "", 10},
		{"SubagentStart", "", 10},
		{"UserPromptSubmit", "", 10},
		{"PostToolUse", tools, 10},
		{"Stop", "", 10},
		{"SessionEnd", "", 3},
	}
}

func hookFile(agent string) string {
	if agent == Codex {
		return ".codex/hooks.json"
	}
	return "." + agent + "/settings.json"
}

// group returns the subscription as JSON. Its command is silent and succeeds
// for a teammate who does not have git-why.
func (s subscription) group(agent string) string {
	matcher := ""
	if s.matcher != "" {
		matcher = fmt.Sprintf(`"matcher": %q, `, s.matcher)
	}
	return fmt.Sprintf(`{%s"hooks": [{"type": "command", "command": "git why hook %s 2>/dev/null || true", "timeout": %d}]}`,
		matcher, agent, s.timeout)
}

// IsSetUp reports whether the work tree at root asks agent to run our hooks.
func IsSetUp(root, agent string) bool {
	return len(handlers(tree(root).settings(agent), agent, "SessionStart")) > 0
}

// hooksOf subscribes to each event at which nothing calls us yet, so a handler
// that the user has tuned stays as it is.
func hooksOf(agent string) setting {
	return setting{
		add: func(d *jsonedit.Document) (err error) {
			for _, s := range subscriptions(agent) {
				if err == nil && len(handlers(d, agent, s.event)) == 0 {
					err = d.Append(jsonedit.Path{"hooks", s.event}, s.group(agent))
				}
			}
			return err
		},
		remove: func(d *jsonedit.Document) (err error) {
			for _, s := range slices.Backward(subscriptions(agent)) {
				for _, path := range slices.Backward(handlers(d, agent, s.event)) {
					if err == nil {
						err = d.Delete(path)
					}
				}
			}
			return err
		},
	}
}

// handlers finds what calls us at an event: a whole group, or one handler
// within a group that has others.
func handlers(d *jsonedit.Document, agent, event string) (found []jsonedit.Path) {
	groups := jsonedit.Path{"hooks", event}
	for g := range d.Len(groups) {
		list := element(groups, g, "hooks")
		for h := range d.Len(list) {
			switch command := jsonedit.Get[string](d, element(list, h, "command")); {
			case !strings.HasPrefix(command, "git why hook "+agent):
			case d.Len(list) == 1:
				found = append(found, element(groups, g))
			default:
				found = append(found, element(list, h))
			}
		}
	}
	return found
}
