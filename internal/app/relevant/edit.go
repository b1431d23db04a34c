package relevant

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/app/review"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/fence"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// editAdvice does not say "your edit": the file may hold a person's changes too.
const editAdvice = "git-why: an uncommitted change in what you edited alters what was decided above. If it was there " +
	"before your edit, leave it. If you meant it, tell the user, and record it with `git why note` and `--supersedes ID`, " +
	"or with `git why keep ID` if the decision still holds. " +
	"If you did not, put it back.\n"

// ToEdits returns the decisions that the edits to some files have disturbed.
func (c Chooser) ToEdits(ctx context.Context, paths []string) (ledger.Message, error) {
	findings, err := review.Disturbed(ctx, c.Snapshot, paths)
	// Unlike the next best for a read, one that had no room before is still owed.
	findings = slices.DeleteFunc(findings, func(f review.Finding) bool { return slices.Contains(c.Told.Warned, f.ID) })
	if err != nil || len(findings) == 0 {
		return ledger.Message{}, err
	}
	leftOut := func(n int) string { return fmt.Sprintf("%d more are disturbed; see `git why review HEAD`.\n", n) }
	decisions := lists.Map(findings, withPlaces)
	var m ledger.Message
	var body string
	body, m.Warned = untold(decisions, fence.Share(decisions, c.within(editAdvice, leftOut(len(findings)))))
	if rest := len(findings) - len(m.Warned); rest > 0 {
		body += leftOut(rest)
	}
	m.Delivered = m.Warned
	m.Text = fence.Wrap(body) + editAdvice
	return m, nil
}

// withPlaces names the places that were altered, in place of all the decision's files.
func withPlaces(f review.Finding) decision.Decision {
	f.Files = lists.Map(f.Places, func(p review.Place) string { return phrase.Position(p.Path, p.Line) })
	return f.Decision
}
