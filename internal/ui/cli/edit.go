package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/internal/ui/draft"
	"github.com/gitwhy/git-why/why"
)

type editCmd struct {
	ID string `arg:"" complete:"id" help:"The decision to correct."`
	correction
	File        []string `placeholder:"PATH" complete:"path" help:"Replaces the files of a pending or lost decision, and adds to those of a committed one."`
	Only        []string `placeholder:"PATH" complete:"path" help:"Replaces what it is about: a file, PATH:A-B, PATH:SYMBOL, a folder or a pattern."`
	Commit      string   `placeholder:"REV" complete:"rev" help:"Moves it to this commit. Lines then count as they are there."`
	AllowSecret bool     `help:"Record it although it looks like it holds a credential."`
	jsonFlag
}

// correction holds the new values of a decision's fields. Nil leaves a field
// as it is, and an empty value clears it.
type correction struct {
	Text       *string  `arg:"" optional:"" help:"What was decided, in new words."`
	Because    *string  `placeholder:"TEXT" help:"Replaces the reason."`
	Rejected   []string `placeholder:"'OPTION: WHY NOT'" help:"Replaces the rejected options."`
	Constraint []string `placeholder:"TEXT" help:"Replaces the constraints."`
	Link       []string `placeholder:"URL" help:"Replaces the links."`
	Supersedes []string `placeholder:"ID" complete:"id" help:"Replaces the decisions that it supersedes."`
	Expires    *string  `placeholder:"DATE" help:"Replaces the last day in force; \"never\" removes it."`
}

func (*editCmd) Help() string {
	return "Only the fields that you give change, and an empty value clears one. " +
		"With none, the decision opens in git's editor. It keeps its id, and no commit is rewritten.\n\n" +
		"This is for correcting the words, or what it is about. If you have changed your mind, use `git why note --supersedes`."
}

func (*editCmd) Examples() string {
	return `git why edit 7k2m9x "Retry three times with a fixed delay"
git why edit 7k2m9x --because "the gateway rate-limits" --expires never
git why edit 7k2m9x --only src/pay.go:charge
git why edit 7k2m9x --commit HEAD
git why edit 7k2m9x`
}

func (c *editCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	var recorded why.Recorded
	var err error
	if c.isEmpty() && c.File == nil && c.Only == nil && c.Commit == "" {
		recorded, err = c.inEditor(ctx, repo, out)
	} else {
		recorded, err = c.apply(ctx, repo, c.correction)
	}
	if err != nil {
		return err
	}
	return out.recorded(recorded, c.JSON)
}

func (c *editCmd) inEditor(ctx context.Context, repo *why.Repo, out *output) (why.Recorded, error) {
	d, err := repo.Show(ctx, c.ID)
	if err != nil {
		return why.Recorded{}, err
	}
	before := draft.Of(d)
	advice := fmt.Sprintf("\n# Correct the decision %s above. An empty file changes nothing.\n", term.Escape(d.ID)) + draft.Advice
	return editDraft(ctx, out.app, before.Format()+advice, func(text string) (why.Recorded, error) {
		after, err := draft.Parse(text, draft.Labels())
		changes := differences(before, after)
		if err != nil || len(after) == 0 || changes.isEmpty() {
			return why.Recorded{Decision: d, Where: "Nothing was changed."}, err
		}
		return c.apply(ctx, repo, changes)
	})
}

func differences(before, after draft.Draft) correction {
	list := func(label string) []string {
		if slices.Equal(before[label], after[label]) {
			return nil
		}
		return lists.NonNil(after[label])
	}
	single := func(label string) *string {
		if list(label) == nil {
			return nil
		}
		return new(after.Single(label))
	}
	return correction{
		Text: single("Decision"), Because: single("Because"), Expires: single("Expires"),
		Rejected: list("Rejected"), Constraint: list("Constraint"), Link: list("Link"), Supersedes: list("Supersedes"),
	}
}

func (c *editCmd) apply(ctx context.Context, repo *why.Repo, changes correction) (why.Recorded, error) {
	edit := why.Edit{
		Text: changes.Text, Because: changes.Because,
		Constraints: given(changes.Constraint), Supersedes: given(changes.Supersedes),
		Links: given(changes.Link), Files: c.File, Only: c.Only, Commit: c.Commit, AllowSecret: c.AllowSecret,
	}
	if values := given(changes.Rejected); values != nil {
		edit.Rejected = new(lists.Map(*values, decision.ParseRejection))
	}
	if changes.Expires != nil {
		expires, err := parseExpiry(*changes.Expires)
		if err != nil {
			return why.Recorded{}, err
		}
		edit.Expires = &expires
	}
	return repo.Edit(ctx, c.ID, edit)
}

func (c correction) isEmpty() bool {
	return c.Text == nil && c.Because == nil && c.Expires == nil &&
		c.Rejected == nil && c.Constraint == nil && c.Link == nil && c.Supersedes == nil
}

// given returns the values that are not empty, or nil for a list not given.
func given(values []string) *[]string {
	if values == nil {
		return nil
	}
	return new(slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == "" }))
}
