//go:build e2e

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestFrontEnds plays the scripts in testdata/frontends, in real tmux and Neovim.
// They have three more commands:
//
//	terminal LINE      runs a shell command in a terminal of 80 by 24
//	tmux ARG...        talks to that terminal
//	screen PATTERN...  waits until it shows all of the patterns
func TestFrontEnds(t *testing.T) {
	commands := scriptCommands()
	commands["terminal"], commands["tmux"], commands["screen"] = startTerminal, tmux, awaitScreen
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("..", "..", "testdata", "frontends"),
		Setup:               func(env *testscript.Env) error { return isolate(env, t.TempDir()) },
		Condition:           condition,
		Cmds:                commands,
		RequireExplicitExec: true,
	})
}

func startTerminal(ts *testscript.TestScript, _ bool, args []string) {
	dir, err := os.MkdirTemp("", "tmux") // the path of a socket must be short
	ts.Check(err)
	socket := filepath.Join(dir, "socket")
	ts.Setenv("TERMINAL", socket)
	ts.Defer(func() {
		_ = exec.Command("tmux", "-S", socket, "kill-server").Run() // it may never have started
		_ = os.RemoveAll(dir)
	})
	tmux(ts, false, []string{"new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", args[0] + `; echo "ended with $?"; cat`})
}

func tmux(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("tmux", append([]string{"-u", "-f", os.DevNull, "-S", ts.Getenv("TERMINAL")}, args...)...))
}

func awaitScreen(ts *testscript.TestScript, _ bool, patterns []string) {
	for deadline := time.Now().Add(time.Minute); len(patterns) > 0; time.Sleep(50 * time.Millisecond) {
		shown, err := exec.Command("tmux", "-u", "-S", ts.Getenv("TERMINAL"), "capture-pane", "-p").Output()
		ts.Check(err)
		if regexp.MustCompile("(?m)" + patterns[0]).Match(shown) {
			patterns = patterns[1:]
		} else if time.Now().After(deadline) {
			ts.Fatalf("no %q on\n%s", patterns[0], shown)
		}
	}
}
