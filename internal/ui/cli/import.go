package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/why"
)

type importCmd struct {
	Path   string `arg:"" optional:"" placeholder:"PATH" complete:"path" help:"A file or a folder. By default, the places where such records are usually kept."`
	DryRun bool   `short:"n" help:"Only show what would be imported."`
	jsonFlag
}

func (*importCmd) Help() string {
	return "It reads whyline's log and ledger, architecture decision records in Markdown, reST or AsciiDoc, and " +
		"git-why's own Markdown and JSON exports. Each decision becomes a note on the commit that it belongs to, with " +
		"its own date. A second import adds nothing. What is left out is reported, with the reason; prompt text and " +
		"credentials are never imported.\n\n" +
		"The records of CommitLore and Lore need no import: every command reads them where they are."
}

func (*importCmd) Examples() string {
	return `git why import --dry-run
git why import docs/decisions
git why import ../old-project/decisions.md`
}

func (c *importCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	report, err := repo.Import(ctx, why.ImportRequest{Path: c.Path, DryRun: c.DryRun})
	if err != nil {
		return err
	}
	for _, s := range report.Skipped {
		if s.Line > 0 {
			s.Path += fmt.Sprintf(":%d", s.Line)
		}
		out.warn(s.Path + ": " + s.Reason)
	}
	if c.JSON {
		return out.json(report)
	}
	for _, d := range slices.Concat(report.Imported, report.Updated) {
		d.Text = phrase.Caption(d)
		out.headline(d)
	}
	out.commentf("%s", c.summary(report))
	return nil
}

// offerImport tells a new user of the records that the project has already.
func offerImport(ctx context.Context, repo *why.Repo, out *output) {
	report, err := repo.Import(ctx, why.ImportRequest{DryRun: true})
	if err == nil && len(report.Imported) > 0 {
		out.commentf(`This project's files hold %s that "git why import" would bring in.`, phrase.Count(len(report.Imported), "decision"))
	}
}

func (c *importCmd) summary(r why.ImportReport) string {
	switch {
	case len(r.Sources)+len(r.Skipped) > 0:
	case c.Path == "":
		return `Found nothing to import. Name a file or a folder; "git why help import" lists the formats.`
	default:
		return `Found nothing to import there. "git why help import" lists the formats.`
	}
	verb := "Imported"
	if c.DryRun {
		verb = "Would import"
	}
	text := verb + " " + phrase.Count(len(r.Imported), "decision")
	if n := len(r.Sources); n > 2 {
		text += " from " + phrase.Count(n, "file")
	} else if n > 0 {
		text += " from " + strings.Join(r.Sources, " and ")
	}
	for _, part := range []struct {
		n    int
		what string
	}{{len(r.Updated), "updated"}, {r.Known, "recorded already"}, {countLeftOut(r.Skipped), "left out"}} {
		if part.n > 0 {
			text += fmt.Sprintf("; %d %s", part.n, part.what)
		}
	}
	return text + "."
}

// countLeftOut does not count the warnings about decisions that were imported all the same.
func countLeftOut(skipped []why.Skipped) int {
	return len(lists.Filter(skipped, func(s why.Skipped) bool { return !strings.HasPrefix(s.Reason, "imported ") }))
}
