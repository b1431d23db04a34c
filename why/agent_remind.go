package why

import (
	"bytes"
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/record/index"
)

// realChange is the number of lines, added or removed, from which a change may
// hold a decision. It lets the correction of one line pass.
const realChange = 3

// stopped ends the turn, and reminds the agent if that changed something real
// and recorded nothing. No agent but Claude Code limits how often a hook can
// prolong a turn, so this happens once in a session.
func (c *agentCall) stopped(ctx context.Context) ([]byte, error) {
	turn := c.state.Turn
	c.state.Turn, c.state.Delegate = ledger.Turn{Began: c.now}, ""
	if len(turn.Edited) == 0 || !c.settings.Nudge || c.state.Reminded || c.event.Continued {
		return nil, nil
	}
	if recorded, err := c.recordedSince(ctx, turn.Began); recorded || err != nil {
		return nil, err
	}
	if lines, err := c.changedLines(ctx, turn); lines < realChange || err != nil {
		return nil, err
	}
	c.state.Reminded = true
	c.note(ledger.Reminded)
	return c.event.Remind(), nil
}

// recordedSince also sees a record that was typed into a commit message.
func (s *session) recordedSince(ctx context.Context, began time.Time) (recorded bool, err error) {
	if !s.ledger().LastRecorded(s.git.Root).Before(began) {
		return true, nil
	}
	err = s.ask(ctx, need{hurried: true, stored: true}, func() error {
		for ref := range s.ix.Newest() {
			if !ref.Date().After(s.now) {
				recorded = ref.Date().After(began)
				break
			}
		}
		return nil
	})
	if errors.Is(err, index.ErrUnbuilt) {
		return false, nil
	}
	return recorded, err
}

// changedLines counts what has changed in the turn's files, committed or not,
// apart from white space and from files that git ignores.
func (s *session) changedLines(ctx context.Context, turn ledger.Turn) (lines int, err error) {
	whole := []string{"ls-files", "-z", "--others", "--exclude-standard"}
	if turn.Base == "" {
		whole = append(whole, "--cached")
	} else if lines, err = s.linesChangedSince(ctx, turn.Base, turn.Edited); err != nil {
		return 0, err
	}
	out, err := s.git.Run(ctx, slices.Concat(whole, []string{"--"}, turn.Edited)...)
	for path := range strings.SplitSeq(string(out), "\x00") {
		if lines < realChange && isFile(s.inTree(path)) {
			content, _ := os.ReadFile(s.inTree(path)) // what cannot be read adds nothing
			lines += len(bytes.FieldsFunc(content, func(r rune) bool { return r == '\n' || r == '\r' }))
		}
	}
	return lines, err
}

func (s *session) linesChangedSince(ctx context.Context, commit string, paths []string) (lines int, err error) {
	args := []string{"diff-index", "--numstat", "--find-renames", "--ignore-all-space", "--ignore-blank-lines", commit, "--"}
	out, err := s.git.Run(ctx, append(args, paths...)...)
	for line := range strings.Lines(string(out)) {
		added, rest, _ := strings.Cut(line, "\t")
		removed, _, _ := strings.Cut(rest, "\t")
		for _, number := range []string{added, removed} {
			n, _ := strconv.Atoi(number) // "-" for a binary file
			lines += n
		}
	}
	return lines, err
}
