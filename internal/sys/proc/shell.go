package proc

import (
	"context"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
)

// Command is a command line from the user's settings, such as a pager or an
// editor.
type Command struct {
	// Line is read by sh, unless it is one plain word.
	Line string
	// Args follow Line, each as one word.
	Args []string
	// Env holds further variables, as "NAME=value".
	Env            []string
	Dir            string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Shell runs c as git runs an editor. Until it ends, an interrupt from the
// terminal is its business and does not end us.
func Shell(c Command) error {
	defer holdInterrupts()()
	return c.prepare().Run()
}

// Pipe starts c as git starts a pager, and returns its input in place of
// c.Stdin. Writes fail once it has quit. Close waits for it to end.
func Pipe(c Command) (io.WriteCloser, error) {
	c.Stdin = nil
	cmd := c.prepare()
	in, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	return &pipe{WriteCloser: in, cmd: cmd, release: holdInterrupts()}, nil
}

type pipe struct {
	io.WriteCloser
	cmd     *exec.Cmd
	release func()
}

func (p *pipe) Close() error {
	defer p.release()
	_ = p.WriteCloser.Close() // how the program ended says more
	return p.cmd.Wait()
}

func (c Command) prepare() *exec.Cmd {
	cmd := Prepare(context.Background(), c.Line, c.Args...)
	if strings.ContainsAny(c.Line, "|&;<>()$`\\\"' \t\n*?[#~=%") {
		script := c.Line
		if len(c.Args) > 0 {
			script += ` "$@"`
		}
		cmd = Prepare(context.Background(), shell(), append([]string{"-c", script, c.Line}, c.Args...)...)
	}
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Dir, c.Stdin, c.Stdout, c.Stderr
	cmd.Env = append(cmd.Environ(), c.Env...)
	return cmd
}

// holdInterrupts catches interrupts until release is called. Ignoring them
// would be inherited by the program.
func holdInterrupts() (release func()) {
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, os.Interrupt)
	return func() { signal.Stop(caught) }
}
