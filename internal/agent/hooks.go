package agent

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/text/jsonedit"
)

// Subscription asks an agent to call us at an event.
type Subscription struct {
	Event   string
	Kind    Kind
	Matcher string
	// OldMatcher is the one that an earlier release wrote, if that was another.
	OldMatcher string
	// Timeout is in the agent's own unit.
	Timeout int
}

// Hooks are an agent's subscriptions, in a JSON file of the form that most agents share.
type Hooks struct {
	Agent, File   string
	Subscriptions []Subscription
	// Flat is set where an event lists its handlers themselves, and no groups of them.
	Flat bool
	// More holds further members for each handler, each after a comma.
	More string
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
		if err := h.subscribe(d, s); err != nil {
			return err
		}
	}
	return nil
}

func (h Hooks) subscribe(d *jsonedit.Document, s Subscription) error {
	handlers := h.handlers(d, s.Event)
	if len(handlers) == 0 {
		return d.Append(jsonedit.Path{"hooks", s.Event}, h.entry(s))
	}
	if matcher := slices.Concat(handlers[0], jsonedit.Path{"matcher"}); s.OldMatcher != "" && jsonedit.Get[string](d, matcher) == s.OldMatcher {
		return d.Replace(matcher, strconv.Quote(s.Matcher))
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

// entry returns a subscription as JSON. Its command is silent and succeeds for a
// teammate who does not have git-why.
func (h Hooks) entry(s Subscription) string {
	matcher := ""
	if s.Matcher != "" {
		matcher = fmt.Sprintf(`"matcher": %q, `, s.Matcher)
	}
	handler := fmt.Sprintf(`"type": "command", "command": "git why hook %s 2>/dev/null || true"%s, "timeout": %d`, h.Agent, h.More, s.Timeout)
	if h.Flat {
		return "{" + matcher + handler + "}"
	}
	return "{" + matcher + `"hooks": [{` + handler + "}]}"
}

// handlers finds what calls us at an event: a whole entry, or one handler
// within a group that has others.
func (h Hooks) handlers(d *jsonedit.Document, event string) (found []jsonedit.Path) {
	isOurs := func(handler jsonedit.Path) bool {
		return strings.HasPrefix(jsonedit.Get[string](d, append(handler, "command")), "git why hook "+h.Agent)
	}
	entries := jsonedit.Path{"hooks", event}
	for n := range d.Len(entries) {
		if isOurs(element(entries, n)) {
			found = append(found, element(entries, n))
		}
		group := element(entries, n, "hooks")
		for i := range d.Len(group) {
			switch {
			case !isOurs(element(group, i)):
			case d.Len(group) == 1:
				found = append(found, element(entries, n))
			default:
				found = append(found, element(group, i))
			}
		}
	}
	return found
}
