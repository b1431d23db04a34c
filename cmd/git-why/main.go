// Command git-why records why code exists, and asks any line for its reason.
// On PATH, it is the git command "git why".
//
// This package only wires the front ends together.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/gitwhy/git-why/internal/ui/cli"
	"github.com/gitwhy/git-why/internal/ui/hook"
	"github.com/gitwhy/git-why/internal/ui/lsp"
	"github.com/gitwhy/git-why/internal/ui/mcp"
	"github.com/gitwhy/git-why/internal/ui/site"
	"github.com/gitwhy/git-why/internal/ui/tui"
	"github.com/gitwhy/git-why/why"
)

// version is set by the linker in a release.
var version string

func main() {
	// A reader that has gone becomes an error of the write, not a sudden end.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	// Pacing at once would cost every hook half a millisecond.
	time.AfterFunc(50*time.Millisecond, paceCollector)
	os.Exit(run(context.Background(), os.Args[1:]))
}

func run(ctx context.Context, args []string) int {
	executable, _ := os.Executable() // if unknown, nothing runs in the background
	if len(args) > 0 && args[0] == "hook" {
		hook.Run(ctx, args[1:], os.Stdin, os.Stdout, executable)
		return 0
	}
	app := cli.App{
		Version: buildVersion(), Executable: executable,
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		FrontEnds: frontEnds(),
	}
	return app.Run(ctx, args)
}

func frontEnds() cli.FrontEnds {
	return cli.FrontEnds{
		MCP: func(ctx context.Context, options why.Options) error {
			return mcp.Server{Dir: ".", Version: buildVersion(), Options: options}.Serve(ctx, os.Stdin, os.Stdout)
		},
		LSP: func(ctx context.Context, options why.Options) error {
			return lsp.Server{Version: buildVersion(), Options: options}.Serve(ctx, os.Stdin, os.Stdout)
		},
		Browse:   func(ctx context.Context, r cli.BrowseRequest) error { return tui.Browse(ctx, tui.Request(r)) },
		DrawPage: func(c cli.PageContent) ([]byte, error) { return site.Page(site.Content(c)) },
		IsPage:   site.Wrote,
		PageName: site.Name,
	}
}

// buildVersion returns the version of the release, or else the one that the Go
// toolchain gave the module.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}
