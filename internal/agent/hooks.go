package agent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/jsonedit"
)

// Subscription asks an agent to call us at an event.
type Subscription struct {
	Event   string
	Kind    Kind
	Matcher string
	// Timeout is in the agent's own unit.
	Timeout int
}

// Hooks are an agent's subscriptions, in a JSON file of the form that most agents share.
type Hooks struct {
	Agent, File   string
	Subscriptions []Subscription
}

// Kinds maps the agent's names of events to their kinds.
func (h Hooks) Kinds() map[string]Kind {
	kinds := map[string]Kind{}
	for _, s := range h.Subscriptions {
		kinds[s.Event] = s.Kind
	}
	return kinds
}

// AreIn reports whether the work tree has the first subscription.
func (h Hooks) AreIn(t Tree) bool {
	return len(h.handlers(t.JSON(h.File), h.Subscriptions[0].Event)) > 0
}

// Setting subscribes to each event at which nothing calls us yet, so a handler
// that the user has tuned stays as it is.
func (h Hooks) Setting() Setting { return Setting{Add: h.add, Remove: h.remove} }

func (h Hooks) add(d *jsonedit.Document) error {
	for _, s := range h.Subscriptions {
		if len(h.handlers(d, s.Event)) > 0 {
			continue
		}
		if err := d.Append(jsonedit.Path{"hooks", s.Event}, h.group(s)); err != nil {
			return err
		}
	}
	return nil
}

func (h Hooks) remove(d *jsonedit.Document) error {
	for _, s := range slices.Backward(h.Subscriptions) {
		for _, path := range slices.Backward(h.handlers(d, s.Event)) {
			if err := d.Delete(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// group returns a subscription as JSON. Its command is silent and succeeds for a
// teammate who does not have git-why.
func (h Hooks) group(s Subscription) string {
	matcher := ""
	if s.Matcher != "" {
		matcher = fmt.Sprintf(`"matcher": %q, `, s.Matcher)
	}
	return fmt.Sprintf(`{%s"hooks": [{"type": "command", "command": "git why hook %s 2>/dev/null || true", "timeout": %d}]}`,
		matcher, h.Agent, s.Timeout)
}

// handlers finds what calls us at an event: a whole group, or one handler
// within a group that has others.
func (h Hooks) handlers(d *jsonedit.Document, event string) (found []jsonedit.Path) {
	groups := jsonedit.Path{"hooks", event}
	for g := range d.Len(groups) {
		list := element(groups, g, "hooks")
		for i := range d.Len(list) {
			switch command := jsonedit.Get[string](d, element(list, i, "command")); {
			case !strings.HasPrefix(command, "git why hook "+h.Agent):
			case d.Len(list) == 1:
				found = append(found, element(groups, g))
			default:
				found = append(found, element(list, i))
			}
		}
	}
	return found
}
