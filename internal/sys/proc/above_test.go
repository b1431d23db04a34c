package proc

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestOnlyOne(t *testing.T) {
	git := func(parent int, line string) process { return process{parent: parent, args: splitCommandLine(line)} }
	processes := map[int]process{
		10: git(1, `"C:\Program Files\Git\cmd\GIT.EXE" push -n`),
		11: git(10, "git.exe push -n"),
		12: git(11, "git-remote-https origin"),
		20: git(1, "git status"),
	}
	if pid, args, _ := onlyOne("push", processes); pid != 11 || !dryRunFlag.setIn(args) {
		t.Errorf("got %d with %q", pid, args)
	}
	if pid, _, found := onlyOne("commit", processes); found {
		t.Errorf("%d was taken for a commit", pid)
	}
	processes[30] = git(1, "git push")
	if pid, _, found := onlyOne("push", processes); found {
		t.Errorf("%d was picked from two", pid)
	}
}

func TestWorkFollowsAPush(t *testing.T) {
	hooks := []string{"GIT_INDEX_FILE=index sh -c \"'$self' pre-push\""}
	if runtime.GOOS == "windows" {
		hooks = append(hooks, `"$self" orphan; until [ -e seen ]; do sleep 0.1; done`)
	}
	for _, hook := range hooks {
		checkPush(t, hook, "-q", "false true <nil>", "set none * main\n")
		checkPush(t, hook, "-qn", "true true <nil>", "set none \n")
	}
}

func checkPush(t *testing.T, hook, option, wantSeen, wantPublished string) {
	r := gittest.New(t)
	r.Commit("First")
	r.Git("init", "--bare", "remote")
	write(t, filepath.Join(r.Dir, ".git/hooks/pre-push"), "#!/bin/sh\nself='"+filepath.ToSlash(self(t))+"'\n"+hook+"\nsleep 0.1\n")
	r.Git("-c", "alias.up=push "+option, "up", "./remote", "main")
	if got := strings.TrimSpace(r.Read("seen")); got != wantSeen {
		t.Errorf("with %s the hook %s saw %q", option, hook, got)
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(r.Dir, "published")); err == nil {
			break
		}
	}
	if got := r.Read("published"); got != wantPublished {
		t.Errorf("with %s the detached process of %s saw %q", option, hook, got)
	}
}
