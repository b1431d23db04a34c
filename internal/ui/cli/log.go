package cli

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

type logCmd struct {
	Paths   []string `arg:"" optional:"" placeholder:"PATH" complete:"path" help:"Only the decisions about these files or folders."`
	File    []string `placeholder:"PATH" complete:"path" help:"The same as a PATH."`
	Since   *string  `placeholder:"DATE" help:"Only those recorded since then, such as 2026-8-1, yesterday or \"2 weeks ago\"."`
	All     bool     `help:"Also those that are superseded, retired, expired or reverted."`
	Author  string   `placeholder:"NAME" help:"Only those whose author has this in the name, in any letter case."`
	Stale   bool     `help:"Only those in force that have no line left."`
	Limit   positive `short:"n" placeholder:"N" help:"Only the newest N."`
	Oneline bool     `help:"One line for each: its id and what was decided."`
	jsonFlag
}

func (*logCmd) Help() string {
	return "The newest come first. A decision is in force if it is pending in this work tree, or if a commit " +
		"reachable from HEAD carries it and nothing there has superseded, retired or reverted it."
}

func (*logCmd) Examples() string {
	return `git why log
git why log src/pay.go --all
git why log --since "2 weeks ago" --oneline
git why log --stale`
}

func (c *logCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	since, err := parseSince(c.Since)
	if err != nil {
		return err
	}
	filter := why.Filter{Paths: slices.Concat(c.Paths, c.File), Since: since, All: c.All, Author: c.Author, Stale: c.Stale}
	decisions := take(repo.Log(ctx, filter), int(c.Limit))
	if c.JSON {
		list, err := collect(decisions)
		if err != nil {
			return err
		}
		return out.json(list)
	}
	out.page()
	listed, err := c.list(out, decisions)
	if listed == 0 && err == nil {
		out.commentf("%s", nothingListed(filter))
	}
	return err
}

func (c *logCmd) list(out *output, decisions iter.Seq2[decision.Decision, error]) (listed int, _ error) {
	for d, err := range decisions {
		if err = cmp.Or(err, out.failed()); err != nil {
			return listed, err
		}
		c.draw(out, d, listed == 0)
		listed++
		if out.look().width > 0 {
			_ = out.flush() // a person is waiting; failed reports an error
		}
	}
	return listed, nil
}

func (c *logCmd) draw(out *output, d decision.Decision, first bool) {
	if c.Oneline {
		out.printf("%s %s\n", out.paint(term.Yellow, d.ID), phrase.Caption(d))
		return
	}
	if !first {
		out.printf("\n")
	}
	out.entry(d)
}

func nothingListed(filter why.Filter) string {
	switch {
	case len(filter.Paths) > 0 || !filter.Since.IsZero() || filter.Author != "":
		return "No decision matches."
	case filter.Stale:
		return "No decision is stale."
	case filter.All:
		return `No decision is recorded yet. "git why help note" shows how to record one.`
	}
	return `No decision is in force. "git why help note" shows how to record one.`
}

// take ends items after the first n. Zero is no limit.
func take[T any](items iter.Seq2[T, error], n int) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		taken := 0
		for item, err := range items {
			taken++
			if !yield(item, err) || taken == n {
				return
			}
		}
	}
}

func collect(decisions iter.Seq2[decision.Decision, error]) (decisionList, error) {
	list := decisionList{Decisions: []decision.Decision{}}
	for d, err := range decisions {
		if err != nil {
			return list, err
		}
		list.Decisions = append(list.Decisions, d)
	}
	return list, nil
}
