package session

import (
	"errors"
	"fmt"
)

// ErrNoFile means that a path names nothing.
var ErrNoFile = errors.New("no file")

// GoneError is an [ErrNoFile] for a path that an earlier revision has.
type GoneError struct {
	Path string
	// How says what took it away, such as "deleted in 1f3b9c2".
	How string
	// Revision is the last one that has it.
	Revision string
}

func (e *GoneError) Error() string {
	return fmt.Sprintf("%q was %s: ask about its lines at the revision %s", e.Path, e.How, e.Revision)
}

func (e *GoneError) Unwrap() error { return ErrNoFile }
