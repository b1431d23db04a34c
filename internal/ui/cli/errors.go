package cli

import (
	"errors"
	"fmt"
)

const (
	exitAnswer  = 0
	exitFailure = 1
	exitUsage   = 2
)

// errReaderGone ends an answer that nobody reads any more, which is no failure.
var errReaderGone = errors.New("the reader has gone")

// exitStatus ends the program with this status and no message, for a command
// that has said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// usageError is a command line that cannot be carried out as it was typed.
type usageError struct {
	problem string
	// command is set once it is known whose usage to show.
	command *command
}

func (e *usageError) Error() string { return e.problem }

func usagef(format string, args ...any) error {
	return &usageError{problem: fmt.Sprintf(format, args...)}
}

// withUsage marks wrong usage as that of c.
func (c command) withUsage(err error) error {
	if wrong, ok := errors.AsType[*usageError](err); ok {
		wrong.command = &c
	}
	return err
}

// report tells the user of err, and returns the exit status for it.
func (o *output) report(err error) int {
	if err == nil || errors.Is(err, errReaderGone) {
		return exitAnswer
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	o.remark("error: ", err.Error())
	if h, ok := errors.AsType[hinted](err); ok {
		o.remark("hint: ", h.hint)
	}
	wrong, ok := errors.AsType[*usageError](err)
	if !ok {
		return exitFailure
	}
	if c := wrong.command; c != nil {
		o.commentf("usage: git why %s %s", c.name, c.page().Usage)
		o.commentf(`See "git why help %s" for the options and examples.`, c.name)
	}
	return exitUsage
}
