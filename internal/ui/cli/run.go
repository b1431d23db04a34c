package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/why"
)

type runCmd struct {
	Agent string   `arg:"" enum:"${agents}" placeholder:"AGENT" help:"The agent to start: one of ${agents}."`
	Task  string   `arg:"" placeholder:"TASK" help:"What it should do, in quotes."`
	Args  []string `arg:"" optional:"" placeholder:"ARG" help:"More options for the agent, after \"--\"."`
}

func (*runCmd) Help() string {
	return "The agent's own program takes the place of this one, with the task and the brief. " +
		"It logs in and asks for permission as it always does, and nothing that it shows is captured.\n\n" +
		"After `git why init` an agent gets the brief however it is started. " +
		"This command is for where its hooks are not set up or not trusted."
}

func (*runCmd) Examples() string {
	return `git why run codex "Add a timeout to the retry loop"
git why run claude "Review the last commit" -- --model opus`
}

func (c *runCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	if len(c.Args) > 0 && c.Args[0] == "--" {
		c.Args = c.Args[1:]
	}
	switch {
	case strings.TrimSpace(c.Task) == "":
		return usagef("TASK is empty")
	case len(c.Args) > 0 && !strings.HasPrefix(c.Args[0], "-"):
		return usagef("%q is one argument too many; put the task in quotes", c.Args[0])
	}
	launch, err := repo.Launch(ctx, why.LaunchRequest{Agent: c.Agent, Task: c.Task, Args: c.Args})
	if err == nil {
		err = out.close()
	}
	if err != nil {
		return err
	}
	if err = proc.Replace(launch.Program, launch.Args); !errors.Is(err, proc.ErrNotFound) {
		return fmt.Errorf("cannot start %q: %w", launch.Program, err)
	}
	out.lines(launch.Brief)
	return fmt.Errorf("%q is not on PATH: install it, or give the brief above to another agent", launch.Program)
}
