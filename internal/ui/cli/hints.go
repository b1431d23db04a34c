package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/gitwhy/git-why/why"
)

// hinted is an error of the SDK, which knows no options, with a word on the
// option that helps.
type hinted struct {
	error
	hint string
}

func (h hinted) Unwrap() error { return h.error }

// withHint adds what the command line can do about err.
func withHint(err error, parsed *kong.Context) error {
	canAdd := func(name string) bool {
		return slices.ContainsFunc(parsed.Flags(), func(f *kong.Flag) bool { return f.Name == name && f.Target.IsZero() })
	}
	gone, isGone := errors.AsType[*why.GoneError](err)
	switch {
	case isGone:
		return fmt.Errorf("%q was %s: ask about its lines with --rev %s", gone.Path, gone.How, gone.Revision)
	case errors.Is(err, why.ErrNoFile) && canAdd("rev"):
		return hinted{err, "ask about the past with --rev"}
	case errors.Is(err, why.ErrNoDecision):
		return hinted{err, `"git why log --all" lists the decisions`}
	case errors.Is(err, why.ErrSecret):
		return hinted{err, "pass --allow-secret if it is none"}
	case errors.Is(err, why.ErrTooManyFiles):
		return hinted{err, "--file takes folders and patterns"}
	case errors.Is(err, why.ErrNotInCommit):
		return hinted{err, "to move the decision as well, add --commit REV"}
	case errors.Is(err, why.ErrForeignFile):
		return hinted{err, "--output names another file"}
	}
	return err
}
