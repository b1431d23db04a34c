package message

import (
	"regexp"
	"sync"
)

// pattern compiles an expression on its first use, which spares the hooks.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
