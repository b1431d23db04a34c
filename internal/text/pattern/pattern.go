// Package pattern compiles regular expressions when they are first used, since
// the binary starts in every git hook.
package pattern

import (
	"regexp"
	"sync"
)

// Lazy returns a function that compiles expression once, and panics if it is invalid.
func Lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
