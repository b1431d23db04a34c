package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/internal/term"
)

// output is where a command speaks: answers go to stdout and commentary to
// stderr. Every method but Write escapes the text that it is given. A failure
// to write is kept, and reported when the command ends.
type output struct {
	ctx      context.Context
	app      *App
	flags    globalFlags
	look     func() look
	progress *progress

	// mu guards what follows, because warnings come from any goroutine.
	mu     sync.Mutex
	answer *bufio.Writer
	err    error
}

func newOutput(ctx context.Context, app *App) *output {
	o := &output{ctx: ctx, app: app, progress: &progress{screen: app.Stderr}}
	o.look = sync.OnceValue(o.readLook)
	return o
}

// page sends the answer through git's pager, if stdout is a terminal. Call it
// before the work begins, so that git's settings are read meanwhile.
func (o *output) page() {
	go o.look()
}

// Write adds p to the answer as it is.
func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.answer == nil {
		o.progress.stop()
		o.answer = bufio.NewWriterSize(o.app.Stdout, 32<<10)
	}
	n, err := o.answer.Write(p)
	o.err = err
	return n, err
}

// failed returns the error that ended the answer, so that a long listing can
// stop when its reader has gone.
func (o *output) failed() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

// printf adds to the answer. It escapes every argument that is not [painted].
func (o *output) printf(format string, args ...any) {
	fmt.Fprintf(o, format, escapeAll(args)...)
}

// commentf writes a line to stderr. It escapes every argument.
func (o *output) commentf(format string, args ...any) {
	o.remark("", fmt.Sprintf(format, escapeAll(args)...))
}

func (o *output) warn(message string) { o.remark("warning: ", message) }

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
	_, _ = io.WriteString(o.app.Stderr, b.String()) // there is nowhere left to complain
}

// flush shows what has been written of the answer.
func (o *output) flush() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.answer != nil {
		o.err = o.answer.Flush()
	}
	return o.err
}

// close ends the answer.
func (o *output) close() error {
	o.progress.stop()
	return o.flush()
}

// confirm asks a question that takes yes or no; anything but yes is no. With
// no terminal to answer from it fails, and names --yes.
func (o *output) confirm(question string) (bool, error) {
	if !term.IsTerminal(o.app.Stdin) {
		return false, usagef("there is no terminal to ask on; pass --yes to agree")
	}
	if err := o.flush(); err != nil {
		return false, err
	}
	o.progress.clear()
	fmt.Fprintf(o.app.Stderr, "%s [y/N] ", term.Escape(question))
	reply := strings.ToLower(strings.TrimSpace(readLine(o.app.Stdin)))
	return reply == "y" || reply == "yes", nil
}

// readLine reads no further than the line's end, which leaves the next reply
// for the next question.
func readLine(f *os.File) string {
	var line []byte
	for c := make([]byte, 1); ; line = append(line, c[0]) {
		if n, _ := f.Read(c); n == 0 || c[0] == '\n' {
			return string(line)
		}
	}
}

func escapeAll(args []any) []any {
	escaped := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case painted, int, int64, float64:
			escaped[i] = arg
		default:
			escaped[i] = term.Escape(fmt.Sprint(arg))
		}
	}
	return escaped
}
