package configedit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func TestRemovingUndoesAdding(t *testing.T) {
	git := &gitx.Repo{Root: t.TempDir()}
	add := []Edit{{"remote.o.fetch", "+a*:b*", Add}, {"why.sync", "false", Add}, {"hook.h.command", `"x"; #y`, Set}}
	remove := []Edit{{"remote.o.fetch", "+a*:b*", Remove}, {"why.sync", "false", Remove}, {"hook.h.command", "", Remove}, {"no.such", "", Remove}}
	const remote = "[remote \"o\"]\n\tfetch = c ; mine\n"
	for _, content := range []string{
		remote, strings.TrimSpace(remote), strings.ReplaceAll(remote, "\n", "\r\n"), "\ufeff" + remote, remote + "\n\n",
		remote + "# last words\n", remote + "# last words", "[why]\nsync\n" + remote, "[core]\n\tbare = false\n",
	} {
		added, err := Preview(t.Context(), git, []byte(content), add)
		if err != nil || !strings.Contains(string(added), "fetch = +a*:b*") {
			t.Fatalf("%q became %q, %v", content, added, err)
		}
		if removed, err := Preview(t.Context(), git, added, remove); err != nil || string(removed) != content {
			t.Errorf("%q came back as %q, %v", content, removed, err)
		}
	}
}

func TestSwapRespectsOtherWriters(t *testing.T) {
	r := gittest.New(t)
	path := filepath.Join(r.Dir, "config")
	r.Write("config", "old")
	if err := Swap(path, []byte("older"), []byte("new")); err == nil || r.Read("config") != "old" {
		t.Error("a change by someone else was overwritten")
	}
	if err := Swap(path, []byte("old"), []byte("new")); err != nil || r.Read("config") != "new" {
		t.Errorf("not swapped: %v", err)
	}
	r.Write("config.lock", "theirs")
	if err := Swap(path, []byte("new"), nil); err == nil || r.Read("config") != "new" || r.Read("config.lock") != "theirs" {
		t.Error("git's lock was ignored")
	}
}
