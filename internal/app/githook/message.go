package githook

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/internal/text/unseen"
	"github.com/gitwhy/git-why/trailer"
)

// editMessage shows in the editor which decisions go with the commit being made,
// and adds their trailers once the author has finished.
func editMessage(ctx context.Context, r *session.Repo, hook string, args []string) error {
	queue := pending.NewQueue(r.Git)
	items, _ := queue.List() // readers report the damaged ones
	if len(items)+len(queue.Others()) == 0 || hooks.Replaying(r.Git.GitDir) {
		return nil
	}
	return session.Do(ctx, r, func(s *session.Session) error {
		shown := hooks.AddComments(s.Git, s.Config, hook, args, func() ([]string, error) {
			c, err := readStagedInTime(ctx, s, items)
			return comments(s, c), err
		})
		if s.Settings.Trailers == settings.TrailersOff {
			return shown
		}
		return errors.Join(shown, hooks.EditMessage(ctx, s.Git, s.Config, hook, args, func(message string) (string, error) {
			c, err := readStagedInTime(ctx, s, items)
			records := lists.Map(c.going, match.trailers)
			if s.Settings.Trailers == settings.TrailersShort {
				records = lists.Map(records, shortened)
			}
			return trailer.Append(message, records), err
		}))
	})
}

// shortened keeps the text and the id, and all that a clone without notes needs
// to tell what is in force.
func shortened(r decision.Record) decision.Record {
	short := decision.Record{ID: r.ID, Body: decision.Body{Text: r.Text, Supersedes: r.Supersedes, Retires: r.Retires}, Placement: r.Placement}
	if r.Placement.Elsewhere {
		short.Anchors = r.Anchors
	}
	return short
}

// comments are laid out like git's own list of the changes.
func comments(s *session.Session, c staged) (lines []string) {
	going := lists.Map(c.going, match.whole)
	var staying []decision.Record
	for _, it := range c.queue.Queued {
		goes := slices.ContainsFunc(going, func(r decision.Record) bool { return r.ID == it.Record.ID })
		if !goes && it.IsNewDecision() && it.OnBranch(s.Refs) {
			staying = append(staying, it.Record)
		}
	}
	return slices.Concat(
		section(`Decisions to be committed (use "git why edit" or "git why drop" to change them):`, going),
		section("Decisions that stay pending, as their lines are not staged:", staying),
	)
}

func section(heading string, records []decision.Record) []string {
	if len(records) == 0 {
		return nil
	}
	lines := []string{heading}
	for _, r := range records {
		text := textfile.Shorten(r.Text, 200)
		if r.Placement.Kept {
			text += " (kept)"
		}
		lines = append(lines, "\t"+unseen.Escape(r.ID+"  "+text))
	}
	return append(lines, "")
}
