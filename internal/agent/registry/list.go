package registry

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/gitwhy/git-why/internal/agent"
)

// none is the list without any agent.
const none = "none"

// List returns a choice of agents as it is typed and kept.
func List(agents []agent.Agent) string { return cmp.Or(strings.Join(NamesOf(agents), ","), none) }

// Parse reads what [List] returns, in any order and letter case, and with spaces.
// Beside an error it returns the agents that it knows.
func Parse(list string) ([]agent.Agent, error) {
	names := strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if slices.Equal(names, []string{none}) {
		return nil, nil
	}
	if len(names) == 0 {
		names = []string{list}
	}
	var problems []error
	for _, name := range names {
		_, err := Find(name)
		problems = append(problems, err)
	}
	return Where(func(a agent.Agent) bool { return slices.Contains(names, a.Profile().Name) }), errors.Join(problems...)
}
