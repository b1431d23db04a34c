package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// A plan makes the changes that approver agrees to, or with dryRun only reports them.
type plan func(dryRun bool, approver why.Approver) (why.SetupReport, error)

// asks reports whether the user is to be asked, and can be.
func (f setupFlags) asks(out *output) bool {
	return !f.Yes && !f.DryRun && term.IsTerminal(out.app.Stdin)
}

// carryOut asks once for all the changes, unless a flag has answered. It returns
// false if the user declines.
func (f setupFlags) carryOut(out *output, run plan) (report why.SetupReport, agreed bool, err error) {
	switch {
	case f.Yes || f.DryRun:
		report, err = run(f.DryRun, nil)
	case !f.asks(out):
		report, err = run(false, nobodyToAsk{})
	default:
		// The real run reports again what cannot be done.
		if report, _ = run(true, nil); len(report.Changes) > 0 && !f.confirm(out, report.Changes) {
			return report, false, nil
		}
		report, err = run(false, nil)
	}
	return report, true, err
}

// nobodyToAsk lets a run pass only if it changes nothing.
type nobodyToAsk struct{}

func (nobodyToAsk) Approve(context.Context, why.FileChange) (bool, error) {
	return false, usagef("there is no terminal to ask on; pass --yes to agree, or --dry-run to look")
}

func (f setupFlags) confirm(out *output, changes []why.FileChange) bool {
	if f.JSON {
		return isOneOf(out.ask("Make the changes that --dry-run shows? [y]es, [N]o: "), "y", "yes")
	}
	for withDiffs := f.Diff; ; withDiffs = true {
		showChanges(out, changes, withDiffs)
		if reply := out.ask("Make these changes? [y]es, [N]o, show the [d]iffs: "); !isOneOf(reply, "d", "diff", "diffs") {
			return isOneOf(reply, "y", "yes")
		}
	}
}

// askForAgents returns a list that can be parsed.
func askForAgents(out *output, suggested []string) string {
	offered := strings.Join(suggested, ",")
	out.commentf("Which coding agents are used here? Name any of %s; or none.", strings.Join(registry.Names(), ", "))
	for {
		list := cmp.Or(out.ask("Agents ["+offered+"]: "), offered)
		_, err := registry.Parse(list)
		if err == nil {
			return list
		}
		out.commentf("%v", err)
	}
}

// askForExport returns the mode that suits how the team merges.
func askForExport(out *output) string {
	out.commentf("How do changes reach the default branch?")
	out.commentf("  [c]ommits are pushed to it: each then brings decisions.md up to date (--export commit)")
	out.commentf("  [p]ull requests only: decisions.md then changes only on request (--export manual)")
	for {
		switch reply := out.ask("Merging [c]: "); {
		case isOneOf(reply, "", "c", "commit", "commits"):
			return "commit"
		case isOneOf(reply, "p", "pr", "pull requests", "manual"):
			return "manual"
		}
		out.commentf("Answer c or p.")
	}
}

// canAsk reports whether a person is at the keyboard. A coding agent may have a terminal too.
func (o *output) canAsk() bool {
	return term.IsTerminal(o.app.Stdin) && registry.Detect(os.Getenv) == ""
}

// ask returns the user's reply, which is empty at the end of the input.
func (o *output) ask(question string) string {
	_ = o.flush() // keeps the two streams in order; close reports a failure
	fmt.Fprint(o.app.Stderr, question)
	return strings.TrimSpace(readLine(o.app.Stdin))
}
