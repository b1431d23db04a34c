package cli

import (
	"context"

	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

type lspCmd struct {
	Stdio bool `help:"Changes nothing. Some editors pass it to every server."`
}

func (*lspCmd) Help() string {
	return "It speaks the Language Server Protocol on standard input and output, for files of any language. " +
		"Hover shows a line's decisions and the confidence, and a code lens marks where each decision in force begins. " +
		"It answers for unsaved buffers, and needs no restart when decisions are added."
}

func (*lspCmd) Examples() string { return "git why lsp" }

func (*lspCmd) Run(ctx context.Context, app *App, out *output, options why.Options) error {
	if term.IsTerminal(app.Stdin) {
		out.commentf(`This is a server for an editor to start; see "git why help lsp". Ctrl-C ends it.`)
	}
	options.Progress = nil // the terminal is the editor's
	return app.FrontEnds.LSP(ctx, options)
}
