package cli

import (
	"context"
	"time"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

type statusCmd struct {
	jsonFlag
}

func (*statusCmd) Help() string {
	return "It checks the hooks of git and of the agents, and shows errors that a hook let pass " +
		"so as not to stop a commit. Each problem comes with the command that fixes it. " +
		"The exit status is 0 even if there are problems."
}

func (*statusCmd) Examples() string { return "git why status" }

func (c *statusCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	if !c.JSON {
		go out.look()
	}
	status, err := repo.Status(ctx)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return out.json(status)
	}
	if status.Recording {
		out.field("Recording", term.Green, "on")
	} else {
		out.field("Recording", term.Red, "off")
	}
	out.field("In force", term.Plain, phrase.Count(status.InForce, "decision"))
	out.field("Pending", term.Plain, phrase.Count(status.Pending, "decision"))
	out.agents(status.Agents)
	out.problems("Problem", term.Yellow, "Fix", status.Problems)
	out.problems("Notice", term.Plain, "If you like", status.Notices)
	return nil
}

func (o *output) problems(label string, s term.Style, fixLabel string, all []why.Problem) {
	for _, p := range all {
		o.printf("\n")
		o.field(label, s, p.Problem)
		o.printf("%s%s\n", o.column(term.Cyan, fixLabel, labelWidth), p.Fix) // not wrapped, so that it can be pasted
	}
}

func (o *output) agents(all []why.AgentStatus) {
	label := "Agents"
	used := lists.Filter(all, func(a why.AgentStatus) bool { return a.SetUp || a.LastFired != nil })
	if len(used) == 0 {
		o.field(label, term.Plain, "none set up")
	}
	for _, agent := range used {
		state := "set up; its hooks have not run yet"
		if agent.LastFired != nil {
			state = "its hooks last ran " + agent.LastFired.Local().Format(time.DateOnly+" at 15:04")
		}
		if !agent.SetUp {
			state = "not set up here, but " + state
		}
		o.field(label, term.Plain, agent.Name+": "+state)
		label = ""
	}
}
