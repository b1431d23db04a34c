package history

import (
	"context"
	"strings"
	"time"
)

// Move is an entry of a reflog.
type Move struct {
	Commit string
	Time   time.Time
	// Action is the entry's message up to its colon, such as "commit (amend)".
	Action string
}

// Reflog returns the latest moves of ref, newest first.
func (r *Reader) Reflog(ctx context.Context, ref string) ([]Move, error) {
	out, err := r.Git.Run(ctx, "log", "--walk-reflogs", "--max-count=500", "--no-show-signature", "--no-color",
		"--date=unix", "--format=%H %gd %gs", ref, "--")
	var moves []Move
	for line := range strings.Lines(string(out)) {
		words := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		if len(words) == 3 {
			action, _, _ := strings.Cut(words[2], ":")
			seconds := strings.TrimSuffix(words[1][strings.LastIndexByte(words[1], '{')+1:], "}")
			moves = append(moves, Move{Commit: words[0], Time: parseTime(seconds), Action: action})
		}
	}
	return moves, err
}
