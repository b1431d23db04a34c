package cli

import (
	"context"

	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

type mcpCmd struct{}

func (*mcpCmd) Help() string {
	return "It speaks the Model Context Protocol on standard input and output, and offers the tools " +
		"`explain`, `brief`, `log`, `search` and `note`. `git why init` registers it with the agents that it sets up. " +
		"For another agent, register the program `git` with the arguments `why` and `mcp`."
}

func (*mcpCmd) Examples() string { return "git why mcp" }

func (*mcpCmd) Run(ctx context.Context, app *App, out *output, options why.Options) error {
	if term.IsTerminal(app.Stdin) {
		out.commentf(`This is a server for a coding agent to start; see "git why help mcp". Ctrl-C ends it.`)
	}
	options.Progress = nil // the terminal is the agent's
	return app.FrontEnds.MCP(ctx, options)
}
