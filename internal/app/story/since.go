package story

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// since sums up steps that do not explain a line, as "moved (9c41d02) and reformatted (77e0a13)".
func since(steps []trace.Step) string {
	var verbs []string
	commits := map[string][]string{}
	for _, step := range slices.Backward(steps) {
		verb := verbOf(step)
		verbs = lists.AddOnce(verbs, verb)
		commits[verb] = append(commits[verb], phrase.Short(step.Commit))
	}
	parts := lists.Map(verbs, func(verb string) string {
		switch ids := commits[verb]; {
		case ids[0] == "":
			return verb
		case len(ids) > 2:
			return fmt.Sprintf("%s %d times (last in %s)", verb, len(ids), ids[len(ids)-1])
		default:
			return fmt.Sprintf("%s (%s)", verb, strings.Join(ids, ", "))
		}
	})
	if n := len(parts); n > 1 {
		return strings.Join(parts[:n-1], ", ") + " and " + parts[n-1]
	}
	return strings.Join(parts, "")
}

func verbOf(step trace.Step) string {
	switch {
	case step.Commit == "":
		return string(step.Change) + " in the work tree"
	case step.Change != trace.Edited:
		return string(step.Change)
	case step.Edit == compare.OfStyle:
		return "restyled"
	}
	return "adapted"
}

// caveat says why a trail ends before the origin of its line, if it does.
func (t *Teller) caveat(steps []trace.Step) string {
	if len(steps) == 0 || steps[len(steps)-1].Change != trace.Unknown {
		return ""
	}
	end := steps[len(steps)-1].Commit
	switch {
	case slices.Contains(t.Refs.Shallow, end):
		return ShallowCaveat
	case t.Reader.Partial:
		return "this partial clone has not fetched what came before " + phrase.Short(end)
	case end == "":
		return "the uncommitted changes are too large to search"
	}
	return "history could not be followed beyond " + phrase.Short(end) + ", which is too large to search"
}

// ShallowCaveat says what a shallow clone cannot know.
const ShallowCaveat = `this shallow clone hides older history, which "git fetch --unshallow" brings`

// namesIn returns the names in a line that a message would only use to speak of it.
func namesIn(steps []trace.Step) (names []string) {
	if len(steps) == 0 {
		return nil
	}
	isApart := func(r rune) bool { return r != '_' && (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') }
	for _, name := range strings.FieldsFunc(steps[0].Text, isApart) {
		if len(name) > 4 && (strings.Contains(name, "_") || name[1:] != strings.ToLower(name[1:])) {
			names = lists.AddOnce(names, name)
		}
	}
	return names
}
