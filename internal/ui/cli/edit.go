package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/gitwhy/git-why/why"
)

type editCmd struct {
	ID string `arg:"" complete:"id" help:"The decision to correct."`
	correction
	File        []string `placeholder:"PATH" complete:"path" help:"Replaces the files of a pending or lost decision, and adds to those of a committed one."`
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
	Supersedes []string `placeholder:"ID" complete:"id" help:"Replaces the decisions that it supersedes."`
	Expires    *string  `placeholder:"DATE" help:"Replaces the last day in force; \"never\" removes it."`
}

func (*editCmd) Help() string {
	return "Only the fields that you give change, and an empty value clears one. " +
		"With none, the decision opens in git's editor. It keeps its id, and no commit is rewritten.\n\n" +
		"This is for mending the words. If you have changed your mind, use `git why note --supersedes`."
}

func (*editCmd) Examples() string {
	return `git why edit 7k2m9x "Retry three times with a fixed delay"
git why edit 7k2m9x --because "the gateway rate-limits" --expires never
git why edit 7k2m9x`
}

func (c *editCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	if c.isEmpty() && c.File == nil {
		return c.inEditor(ctx, repo, out)
	}
	recorded, err := c.apply(ctx, repo, c.correction)
	if err != nil {
		return err
	}
	return out.recorded(recorded, c.JSON)
}

// inEditor keeps the draft if anything fails after it was typed.
func (c *editCmd) inEditor(ctx context.Context, repo *why.Repo, out *output) error {
	d, err := repo.Show(ctx, c.ID)
	if err != nil {
		return err
	}
	path, text, err := runEditor(ctx, out.app, formatDraft(d))
	if err != nil {
		return err
	}
	changes, err := parseDraft(text, d)
	recorded := why.Recorded{Decision: d, Where: "Nothing was changed."}
	if err == nil && !changes.isEmpty() {
		recorded, err = c.apply(ctx, repo, changes)
	}
	if err != nil {
		return fmt.Errorf("%s\nyour text is kept in %s", err.Error(), path)
	}
	_ = os.Remove(path) // a file left in the temporary folder does no harm
	return out.recorded(recorded, c.JSON)
}

func (c *editCmd) apply(ctx context.Context, repo *why.Repo, changes correction) (why.Recorded, error) {
	edit := why.Edit{
		Text: changes.Text, Because: changes.Because,
		Constraints: given(changes.Constraint), Supersedes: given(changes.Supersedes),
		Files: c.File, AllowSecret: c.AllowSecret,
	}
	if values := given(changes.Rejected); values != nil {
		edit.Rejected = new(parseRejections(*values))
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
		c.Rejected == nil && c.Constraint == nil && c.Supersedes == nil
}

// given returns the values that are not empty, or nil for a list not given.
func given(values []string) *[]string {
	if values == nil {
		return nil
	}
	return new(slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == "" }))
}
