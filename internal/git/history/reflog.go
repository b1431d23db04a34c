package history

import (
	"context"
	"slices"
	"strings"
)

// Move is an entry of a reflog.
type Move struct {
	Commit string
	// Action is the entry's message up to its colon, such as "commit (amend)".
	Action string
}

// Reflog returns the latest moves of ref, newest first.
func (r *Reader) Reflog(ctx context.Context, ref string) ([]Move, error) {
	out, err := r.Git.Run(ctx, "log", "--walk-reflogs", "--max-count=500", "--no-show-signature", "--no-color",
		"--format=%H %gs", ref, "--")
	var moves []Move
	for line := range strings.Lines(string(out)) {
		commit, message, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		action, _, _ := strings.Cut(message, ":")
		moves = append(moves, Move{Commit: commit, Action: action})
	}
	return moves, err
}

// Made reports whether the move made its commit, and did not just arrive at one.
func (m Move) Made() bool {
	words := strings.Fields(m.Action)
	return len(words) > 0 && (slices.Contains([]string{"commit", "cherry-pick", "revert", "am"}, words[0]) ||
		slices.Contains([]string{"(pick)", "(reword)", "(squash)", "(fixup)", "(continue)"}, words[len(words)-1]))
}
