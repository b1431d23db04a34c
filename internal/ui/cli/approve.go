package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

func (f setupFlags) approver(out *output) why.Approver {
	if f.Yes {
		return nil
	}
	return &asker{out: out, quiet: f.JSON}
}

// asker puts each change to the user, much as "git add --patch" does.
type asker struct {
	out *output
	// quiet keeps stdout for JSON.
	quiet bool
	// all and none are set once the user has answered for the rest.
	all, none bool
}

func (a *asker) Approve(_ context.Context, change why.FileChange) (bool, error) {
	if a.all || a.none {
		return a.all, nil
	}
	if !term.IsTerminal(a.out.app.Stdin) {
		return false, usagef("there is no terminal to ask on; pass --yes to agree, or --dry-run to look")
	}
	if !a.quiet {
		showDiff(a.out, change)
	}
	if err := a.out.flush(); err != nil {
		return false, err
	}
	fmt.Fprintf(a.out.app.Stderr, "Change %s? [y]es, [N]o, [a]ll that remain, [q]uit: ", term.Escape(change.Path))
	reply := strings.TrimSpace(readLine(a.out.app.Stdin))
	a.all, a.none = isOneOf(reply, "a", "all"), isOneOf(reply, "q", "quit")
	return a.all || isOneOf(reply, "y", "yes"), nil
}
