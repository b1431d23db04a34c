package sync

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/refspec"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/notes"
)

// Missed lists the remotes whose notes did not come with the commits that are
// being merged or rebased on. Call it from a hook.
func Missed(s *session.Session) []string {
	if !s.Settings.Sync {
		return nil
	}
	if name := fetchedByBranch(s); name != "" {
		return lists.AddOnce(unfetched(s), name)
	}
	return unfetched(s)
}

// unfetched lists the remotes whose notes "git fetch" has been told to leave alone.
func unfetched(s *session.Session) []string {
	return slices.DeleteFunc(transport.Names(s.Config), func(name string) bool {
		return !slices.Contains(s.Config["remote."+name+".fetch"], "^"+notes.Ref)
	})
}

// fetchedByBranch returns the remote of a fetch that may have named its branch, as
// "git pull origin main" does. Git then sets aside the refspec for the notes.
func fetchedByBranch(s *session.Session) string {
	if !hasNewFetchWithoutNotes(s) {
		return ""
	}
	name := s.Config.Get("branch." + s.Refs.Branch + ".remote")
	if words, isPull := pullOperands(); isPull {
		if len(words) < 2 {
			return "" // it has asked for the notes, and there are none
		}
		name = words[0]
	}
	for _, remote := range refspec.Remotes(s.Config) {
		if remote.Name == cmp.Or(name, "origin") && remote.FetchesNotes() {
			return remote.Name
		}
	}
	return ""
}

func hasNewFetchWithoutNotes(s *session.Session) bool {
	file := filepath.Join(s.Git.GitDir, "FETCH_HEAD")
	fetched, err := os.Stat(file)
	if err != nil {
		return false
	}
	if lastHook, err := os.Stat(s.HookStamp()); err == nil && fetched.ModTime().Before(lastHook.ModTime()) {
		return false
	}
	heads, _ := disk.ReadFile(file) // a fetch that failed leaves it empty
	return len(heads) > 0 && !bytes.Contains(heads, []byte("'"+notes.Ref+"'"))
}

// pullOperands returns the remote and the branches of the "git pull" that runs this hook.
func pullOperands() (words []string, isPull bool) {
	words = strings.Fields(os.Getenv("GIT_REFLOG_ACTION"))
	if len(words) == 0 || words[0] != "pull" {
		return nil, false
	}
	return slices.DeleteFunc(words[1:], func(word string) bool { return strings.ContainsAny(word[:1], "-(") }), true
}
