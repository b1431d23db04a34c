package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/gitwhy/git-why/internal/text/term"
)

// commentf writes a line to stderr. It escapes every argument.
func (o *output) commentf(format string, args ...any) {
	o.remark("", fmt.Sprintf(format, escapeAll(args)...))
}

// warn says each thing once, though a command may do its work twice.
func (o *output) warn(message string) {
	if _, said := o.warned.LoadOrStore(message, true); !said {
		o.remark("warning: ", message)
	}
}

// remark writes a message to stderr. Its further lines are indented, so that
// quoted text cannot pass for a message of its own.
func (o *output) remark(prefix, message string) {
	_ = o.flush() // keeps the two streams in order; close reports a failure
	o.progress.clear()
	var b strings.Builder
	for line := range strings.Lines(message) {
		b.WriteString(prefix + term.Code(line) + "\n")
		prefix = strings.Repeat(" ", max(len(prefix), 2))
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.pager != nil && term.IsTerminal(o.app.Stderr) {
		// The pager has the screen.
		if _, err := io.WriteString(o.pager, b.String()); err == nil {
			return
		}
	}
	fmt.Fprint(o.app.Stderr, b.String())
}

// readLine reads no further than the line's end, which leaves the next reply
// for the next question.
func readLine(r io.Reader) string {
	var line []byte
	for c := make([]byte, 1); ; line = append(line, c[0]) {
		if n, _ := r.Read(c); n == 0 || c[0] == '\n' {
			return string(line)
		}
	}
}
