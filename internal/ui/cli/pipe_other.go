//go:build !windows

package cli

import (
	"errors"
	"syscall"
)

// isClosedPipe reports whether err only says that the reader has gone.
func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
