package why

import (
	"context"
	"fmt"

	"github.com/gitwhy/git-why/hooks"
)

// setupProblems reports whether git calls our hooks, and which ones it does not.
func (s *session) setupProblems(ctx context.Context) (recording bool, problems []Problem) {
	recording = true
	for _, hook := range hooks.Inspect(ctx, s.git, s.config) {
		if hook.State != hooks.Installed {
			problems = append(problems, Problem{fmt.Sprintf("the hook %s is %s", hook.Name, hook.State), "git why init"})
			recording = recording && hook.State == hooks.Outdated
		}
	}
	return recording, problems
}
