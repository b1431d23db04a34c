package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/why"
)

type searchCmd struct {
	Words []string `arg:"" placeholder:"WORD" help:"What to look for: a few words, a question, or an id."`
	Limit positive `short:"n" placeholder:"N" help:"Only the best N, by default 20 decisions and 5 commits."`
	jsonFlag
}

func (*searchCmd) Help() string {
	return "It looks through decisions, reasons, constraints and rejected options, blind to case, accents, hyphens " +
		"and word endings, and shows which of them matched. Decisions that are no longer in force come last.\n\n" +
		"Words in double quotes must stand together as they are; put single quotes around those for the shell. " +
		"If no decision has all of the words, it says so and lists the nearest.\n\n" +
		"After the decisions come the commits that match best, by their messages, paths and changed lines, each with the sentence " +
		"that matched. The first search in a long history answers from the messages, and indexes the rest in the background."
}

func (*searchCmd) Examples() string {
	return `git why search redis
git why search '"fixed delay"'
git why search "was exponential back-off already ruled out?"
git why search "why does the upload hang behind a proxy?"`
}

// fewCommits fill a screen.
const fewCommits = 5

func (c *searchCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	if !c.JSON {
		out.page()
	}
	result, err := repo.Search(ctx, why.SearchRequest{Words: strings.Join(c.Words, " "), Limit: int(c.Limit)})
	switch {
	case err != nil:
		return err
	case c.JSON:
		return out.json(result)
	case len(result.Decisions)+len(result.Commits) == 0:
		out.commentf("No decision and no commit matches.")
	case len(result.Decisions) == 0:
		out.printf("No decision matches. From history:\n")
	case result.Partial:
		out.commentf("No decision has all of these words. The nearest:")
	}
	for _, found := range result.Decisions {
		out.found(found)
	}
	if result.Omitted > 0 {
		out.commentf("%d more left out; add a word, or raise --limit.", result.Omitted)
	}
	if len(result.Decisions) > 0 && len(result.Commits) > 0 {
		out.printf("\n%s\n", out.paint(term.Cyan, "From history"))
	}
	shown := result.Commits[:min(len(result.Commits), cmp.Or(int(c.Limit), fewCommits))]
	for i, found := range shown {
		if i > 0 || len(result.Decisions) == 0 {
			out.printf("\n")
		}
		out.foundCommit(found)
	}
	if len(shown) < len(result.Commits) {
		out.commentf("More commits match; add a word, or raise --limit.")
	}
	if result.Caveat != "" {
		out.commentf("%s", phrase.Caveat(result.Caveat))
	}
	return nil
}

// foundCommit writes a commit with the sentence that matched, or else the beginning of its quote.
func (o *output) foundCommit(f why.FoundCommit) {
	const longest = 160
	o.commitLine(f.QuotedCommit)
	if text := cmp.Or(f.Match, textfile.Shorten(oneLine(f.Quote), longest)); text != "" {
		o.indented(term.Plain, text)
	}
}

// found writes a decision and the best few of its other fields that matched.
func (o *output) found(f why.Found) {
	const most = 2
	f.Text = phrase.Caption(f.Decision)
	o.headline(f.Decision)
	matches := slices.DeleteFunc(f.Matches, func(m why.Match) bool { return m.Field == "decision" })
	for _, m := range matches[:min(len(matches), most)] {
		o.under(phrase.Capitalize(m.Field), term.Plain, m.Text)
	}
}
