package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/internal/text/term"
)

// output is where a command speaks: answers go to stdout and commentary to
// stderr. Every method but Write escapes the text that it is given. A failure
// to write is kept, and reported when the command ends.
type output struct {
	app      *App
	flags    globalFlags
	look     func() look
	progress *progress
	paged    bool
	warned   sync.Map

	// mu guards what follows, because warnings come from any goroutine.
	mu     sync.Mutex
	answer *bufio.Writer
	pager  io.WriteCloser
	err    error
}

func newOutput(ctx context.Context, app *App) *output {
	o := &output{app: app, progress: &progress{screen: app.Stderr}}
	o.look = sync.OnceValue(func() look { return readLook(ctx, o.flags, app.Stdout) })
	return o
}

// page sends the answer through git's pager, if stdout is a terminal. Call it
// before the work begins, so that git's settings are read meanwhile.
func (o *output) page() {
	o.paged = true
	go o.look()
}

// Write adds p to the answer as it is.
func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.answer == nil {
		o.progress.stop()
		o.answer = bufio.NewWriterSize(o.destination(), 32<<10)
	}
	n, err := o.answer.Write(p)
	return n, o.keep(err)
}

// keep remembers how the last write ended.
func (o *output) keep(err error) error {
	o.err = err
	if isClosedPipe(err) {
		o.err = errReaderGone
	}
	return o.err
}

// destination starts the pager, if one is wanted. Without a pager that starts,
// the answer is still shown.
func (o *output) destination() io.Writer {
	if !o.paged || o.look().pager == "" {
		return o.app.Stdout
	}
	pager, err := proc.Pipe(proc.Command{Line: o.look().pager, Env: pagerEnv(), Stdout: o.app.Stdout, Stderr: o.app.Stderr})
	if err != nil {
		return o.app.Stdout
	}
	o.pager = pager
	return pager
}

// pagerEnv holds git's defaults, by which a pager shows colours and quits at
// once when the text fits the screen.
func pagerEnv() []string {
	var env []string
	for name, value := range map[string]string{"LESS": "FRX", "LV": "-c"} {
		if _, set := os.LookupEnv(name); !set {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// printf adds to the answer. It escapes every argument that is not [painted].
func (o *output) printf(format string, args ...any) {
	fmt.Fprintf(o, format, escapeAll(args)...)
}

// failed returns the error that ended the answer, so that a long listing can
// stop when its reader has gone.
func (o *output) failed() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

// flush shows what has been written of the answer.
func (o *output) flush() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.answer == nil {
		return nil
	}
	return o.keep(o.answer.Flush())
}

// close ends the answer, and waits for the reader to quit the pager.
func (o *output) close() error {
	o.progress.stop()
	err := o.flush()
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.pager != nil {
		// As in git, how the pager ends is not the command's failure.
		_ = o.pager.Close()
		o.pager = nil
	}
	return err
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
