package cli

import (
	"context"
	"time"

	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

type lspCmd struct {
	Stdio           bool `help:"Changes nothing. Some editors pass it to every server."`
	ClientProcessID int  `name:"clientProcessId" placeholder:"PID" help:"End when this process, the editor, has ended."`
}

func (*lspCmd) Help() string {
	return "It speaks the Language Server Protocol on standard input and output, for files of any language. " +
		"Hover shows a line's decisions, or the commit that explains it. A hint marks an edit that disturbs a decision, " +
		"and code actions record, keep, supersede and retire. It answers for unsaved buffers, and needs no restart when decisions are added."
}

func (*lspCmd) Examples() string { return "git why lsp" }

func (c *lspCmd) Run(ctx context.Context, app *App, out *output, options why.Options) error {
	if term.IsTerminal(app.Stdin) {
		out.commentf(`This is a server for an editor to start; see "git why help lsp". Ctrl-C ends it.`)
	}
	options.Progress = nil // the terminal is the editor's
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if c.ClientProcessID > 0 && isRunning(ctx, c.ClientProcessID) {
		go func() {
			proc.Wait(ctx, c.ClientProcessID)
			cancel()
		}()
	}
	return app.FrontEnds.LSP(ctx, options)
}

// isRunning is false for an editor that cannot be seen from here, as from a container.
func isRunning(ctx context.Context, pid int) bool {
	ctx, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
	defer cancel()
	proc.Wait(ctx, pid)
	return ctx.Err() != nil
}
