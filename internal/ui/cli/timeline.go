package cli

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

type timelineCmd struct {
	Paths          []string `arg:"" optional:"" placeholder:"PATH" complete:"path" help:"Only the decisions and edits about these files or folders."`
	File           []string `placeholder:"PATH" complete:"path" help:"The same as a PATH."`
	Since          *string  `placeholder:"DATE" help:"Only what happened since then, such as 2026-8-1, yesterday or \"2 weeks ago\"."`
	IncludePrompts bool     `help:"Also show what was said to the agents."`
	Limit          positive `short:"n" placeholder:"N" help:"Only the newest N."`
	jsonFlag
}

func (*timelineCmd) Help() string {
	return "The newest come first. Decisions come from the history. The sessions, prompts and edits of agents " +
		"come from a private ledger in this clone, which never enters git.\n\n" +
		"The text of prompts is kept for `why.promptDays` days, 30 by default, and not at all if `why.prompts` is false."
}

func (*timelineCmd) Examples() string {
	return "git why timeline --since yesterday\ngit why timeline --file src/pay.go --include-prompts"
}

func (c *timelineCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	since, err := parseSince(c.Since)
	if err != nil {
		return err
	}
	request := why.TimelineRequest{Paths: slices.Concat(c.Paths, c.File), Since: since, IncludePrompts: c.IncludePrompts}
	events := take(repo.Timeline(ctx, request), int(c.Limit))
	if c.JSON {
		return out.eventList(events)
	}
	out.page()
	listed := false
	for event, err := range events {
		if err = cmp.Or(err, out.failed()); err != nil {
			return err
		}
		listed = true
		out.event(event)
	}
	if !listed {
		out.commentf("No decision and no activity of an agent was found.")
	}
	return nil
}

func (o *output) eventList(events iter.Seq2[why.Event, error]) error {
	list := []why.Event{}
	for event, err := range events {
		if err != nil {
			return err
		}
		list = append(list, event)
	}
	return o.json(map[string][]why.Event{"events": list})
}

func (o *output) event(e why.Event) {
	const timeWidth, whoWidth, typeWidth = 18, 8, 10
	who, kind, detail := e.Agent, e.Type, e.Path
	switch {
	case e.Decision != nil:
		who, detail = cmp.Or(who, e.Decision.Author), phrase.Caption(*e.Decision)+" ("+e.Decision.ID+")"
	case e.Type == "prompt":
		detail = strings.Join(strings.Fields(e.Prompt), " ")
	case e.Type == "session_start":
		kind, detail = "session", cmp.Or(e.Source, "startup")
	case e.Type == "session_end":
		kind, detail = "session", "end"
	case e.Type == "subagent_start":
		kind, detail = "subagent", "startup"
	}
	lead := o.column(term.Yellow, e.Time.Local().Format("2006-01-02 15:04"), timeWidth) + o.column(term.Plain, who, whoWidth-1) + " "
	if detail == "" {
		o.printf("%s%s\n", lead, kind)
		return
	}
	o.hang(lead+o.column(term.Plain, kind, typeWidth), timeWidth+whoWidth+typeWidth, term.Plain, detail)
}
