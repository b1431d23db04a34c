package proc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// awkward holds what a shell, cmd.exe or a command line could spoil.
var awkward = []string{"Brief:\r\n\n- \"a\" & echo b | c > d ^ %PATH% !PATH! $HOME é\U0001F600", "", `C:\two words\`, `\"`}

// checkReplace has program take the place of a process, and echo its arguments after first.
func checkReplace(t *testing.T, program string, first, args []string) {
	t.Helper()
	cmd := exec.Command(self(t), append([]string{"replace", program}, args...)...)
	out, _ := cmd.Output()
	if want := fmt.Sprintf("%q", append(first, args...)); string(out) != want || cmd.ProcessState.ExitCode() != 7 {
		t.Errorf("%s got %s and ended with %v, want %s", program, out, cmd.ProcessState, want)
	}
}

func TestReplace(t *testing.T) {
	checkReplace(t, self(t), nil, awkward)
	for _, name := range []string{"no-such-program", "./no/such/program"} {
		if err := Replace(name, nil); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWaitEndsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if Wait(ctx, os.Getpid()); ctx.Err() == nil {
		t.Error("Wait returned while the process lived")
	}
}

func TestShellKeepsArgumentsWhole(t *testing.T) {
	var out strings.Builder
	err := Shell(Command{Line: `printf '[%s]' "$NAME"`, Args: []string{"a b", "$c"}, Env: []string{"NAME=x"}, Stdout: &out})
	if err != nil || out.String() != "[x][a b][$c]" {
		t.Errorf("got %q, %v", &out, err)
	}
}

func TestPipeFailsOnceThePagerHasQuit(t *testing.T) {
	var out strings.Builder
	pager, err := Pipe(Command{Line: `read -r first; echo "$first"`, Stdout: &out})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := io.WriteString(pager, strings.Repeat("line\n", 1<<20)); err == nil {
		t.Error("the write succeeded")
	}
	if err := pager.Close(); err != nil || out.String() != "line\n" {
		t.Errorf("got %q, %v", &out, err)
	}
}
