//go:build unix

package proc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

// TestMain also plays the programs that the tests start.
func TestMain(m *testing.M) {
	switch append(os.Args, "")[1] {
	case "pre-push":
		pid, dryRun, found := Push()
		fmt.Println(dryRun, found, Detach(os.Args[0], ".", []string{"EXTRA=set"}, "publish", strconv.Itoa(pid)))
	case "publish":
		pid, _ := strconv.Atoi(os.Args[2])
		Wait(context.Background(), pid)
		_ = Shell(Command{Line: `echo "$EXTRA ${GIT_INDEX_FILE-none} $(git -C remote branch --list main)" >draft; mv draft published`})
	case "replace":
		fmt.Println(Replace("sh", []string{"-c", "echo $0; exit 7", "two words"}))
	default:
		os.Exit(gittest.Main(m))
	}
}

func self(t *testing.T) string {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWorkFollowsAPush(t *testing.T) {
	for option, want := range map[string][2]string{"-q": {"false true <nil>", "set none * main\n"}, "-qn": {"true true <nil>", "set none \n"}} {
		r := gittest.New(t)
		r.Commit("First")
		r.Git("init", "--bare", "remote")
		r.Write(".git/hooks/pre-push", "#!/bin/sh\nGIT_INDEX_FILE=index sh -c \"'"+self(t)+"' pre-push; sleep 0.1\"\n")
		if err := os.Chmod(filepath.Join(r.Dir, ".git/hooks/pre-push"), 0o755); err != nil {
			t.Fatal(err)
		}
		if got := r.Git("-c", "alias.up=push "+option, "up", "./remote", "main"); got != want[0] {
			t.Errorf("with %s the hook saw %q", option, got)
		}
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			if _, err := os.Stat(filepath.Join(r.Dir, "published")); err == nil {
				break
			}
		}
		if got := r.Read("published"); got != want[1] {
			t.Errorf("with %s the detached process saw %q", option, got)
		}
	}
}

func TestPSAgreesWithTheKernel(t *testing.T) {
	if Find("ps") == "" {
		t.Skip("needs ps")
	}
	p, ok := askPS(os.Getpid())
	if !ok || p.ended || p.parent != os.Getppid() || !slices.Equal(p.args, strings.Fields(strings.Join(os.Args, " "))) {
		t.Errorf("got %+v, %v", p, ok)
	}
}

func TestWaitEndsWithAZombieOrTheContext(t *testing.T) {
	cmd := exec.Command("true")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	Wait(t.Context(), cmd.Process.Pid)
	if p, _ := lookUp(cmd.Process.Pid); !p.ended || cmd.Wait() != nil {
		t.Error("Wait returned before the process ended")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if Wait(ctx, os.Getpid()); ctx.Err() == nil {
		t.Error("Wait returned while the process lived")
	}
}

func TestReplace(t *testing.T) {
	cmd := exec.Command(self(t), "replace")
	if out, _ := cmd.Output(); string(out) != "two words\n" || cmd.ProcessState.ExitCode() != 7 {
		t.Errorf("got %q and %v", out, cmd.ProcessState)
	}
	for _, name := range []string{"no-such-program", "./no/such/program"} {
		if err := Replace(name, nil); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: got %v", name, err)
		}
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
	pager, err := Pipe(Command{Line: "head -n 1", Stdout: &out})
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
