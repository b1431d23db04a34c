// Package cli is the command line of git-why. A command turns its flags into
// one call of the SDK and draws the result.
//
// To add a command, write its [grammar] in a file of its own and list it in
// [groups]. Help, man pages, completion and the reference follow from that.
package cli

import (
	"context"
	"os"

	"github.com/alecthomas/kong"

	"github.com/gitwhy/git-why/why"
)

// App is the command line, with all that it needs from the process.
type App struct {
	Version string
	// Executable is the path of this program, for hooks and background work.
	Executable            string
	Stdin, Stdout, Stderr *os.File
	FrontEnds             FrontEnds
}

// FrontEnds are the other user interfaces that commands start. They are handed
// in as functions, because no front end imports another.
type FrontEnds struct {
	// MCP serves an agent on standard input and output.
	MCP func(context.Context, why.Options) error
	// LSP serves an editor on standard input and output.
	LSP func(context.Context, why.Options) error
	// Browse takes over the terminal until the user quits.
	Browse func(context.Context, BrowseRequest) error
	// DrawPage returns the HTML export. IsPage recognises an earlier one, and PageName reads the project's name from it.
	DrawPage func(PageContent) ([]byte, error)
	IsPage   func(content []byte) bool
	PageName func(content []byte) string
}

// Run runs the command that args name, and returns the exit status: 0 for an
// answer, 1 for a failure and 2 for wrong usage.
func (a *App) Run(ctx context.Context, args []string) int {
	out := newOutput(ctx, a)
	err := a.run(ctx, out, args)
	if closing := out.close(); err == nil {
		err = closing
	}
	return out.report(err)
}

func (a *App) run(ctx context.Context, out *output, args []string) error {
	cmd, args, err := route(args)
	if err != nil {
		return err
	}
	parsed, err := cmd.parse(args, &out.flags)
	if err == nil {
		err = a.call(ctx, out, parsed)
	}
	return cmd.withUsage(err)
}

// call supplies a command's Run method with what it asks for. The repository
// is opened only for a command that asks for it.
func (a *App) call(ctx context.Context, out *output, parsed *kong.Context) error {
	options := why.Options{Warn: out.warn, Progress: out.progress, Executable: a.Executable}
	parsed.BindTo(ctx, (*context.Context)(nil))
	err := parsed.BindSingletonProvider(func() (*why.Repo, error) { return why.Open(ctx, ".", options) })
	if err != nil {
		return err
	}
	return withHint(parsed.Run(a, out, options), parsed)
}
