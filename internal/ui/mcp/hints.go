package mcp

import (
	"errors"
	"fmt"

	"github.com/gitwhy/git-why/why"
)

// withHint adds to an error of the SDK the argument of a tool that helps.
func withHint(err error, in input) error {
	explain, explaining := in.(explainInput)
	gone, isGone := errors.AsType[*why.GoneError](err)
	switch {
	case isGone:
		return fmt.Errorf(`%w; pass "rev": %q`, err, gone.Revision)
	case errors.Is(err, why.ErrNoFile) && explaining && explain.Rev == "":
		return fmt.Errorf(`%w ("rev" asks about the past)`, err)
	case errors.Is(err, why.ErrNoDecision):
		return fmt.Errorf(`%w; the tool log with "all" lists the decisions`, err)
	case errors.Is(err, why.ErrTooManyFiles):
		return fmt.Errorf(`%w in "files"`, err)
	}
	return err
}
