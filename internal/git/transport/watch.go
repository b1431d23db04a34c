package transport

import (
	"bufio"
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/git/refspec"
	"github.com/gitwhy/git-why/internal/sys/proc"
)

// Update is a ref of a remote, and the value that a push is to give it.
type Update struct{ Ref, ID string }

// ReadUpdate picks one from the input of a pre-push hook: a branch if there is
// any, and no deletion. One is enough, as a push moves its refs at its end.
func ReadUpdate(input io.Reader) (update Update, found bool) {
	if input == nil {
		return Update{}, false
	}
	for lines := bufio.NewScanner(input); lines.Scan(); {
		// The first field is what the user typed, and may hold spaces.
		fields := strings.Fields(lines.Text())
		if len(fields) < 4 || strings.Trim(fields[len(fields)-3], "0") == "" {
			continue
		}
		if !strings.HasPrefix(update.Ref, "refs/heads/") {
			update = Update{Ref: fields[len(fields)-2], ID: fields[len(fields)-3]}
		}
	}
	return update, update.Ref != ""
}

// Watch looks out for an update to arrive.
type Watch struct {
	update  Update
	git     *gitx.Repo
	targets []Remote
	// tracking is the ref here that git moves once the update has arrived, if any.
	tracking string
}

// NewWatch is for a push to the remote of this name or URL.
func NewWatch(reader *history.Reader, config gitx.Config, name string, update Update) Watch {
	remote := refspec.Remote{Name: name}
	remote.Fetch = config[remote.Key()]
	return Watch{update: update, git: reader.Git, targets: ForPush(reader, config, name), tracking: remote.Tracking(update.Ref)}
}

// Await reports whether the update has arrived before ctx is done or the clone is
// deleted. It asks the remote only if no ref here will tell, and ever more seldom.
func (w Watch) Await(ctx context.Context) bool {
	arrived, longestPause := w.isTracked, 10*time.Second
	if w.tracking == "" || w.isTracked(ctx) {
		arrived, longestPause = w.isOnRemote, 10*time.Minute
	}
	for pause := 500 * time.Millisecond; proc.Sleep(ctx, pause); pause = min(pause*3/2, longestPause) {
		if _, err := os.Stat(w.git.GitDir); err != nil {
			return false
		}
		if arrived(ctx) {
			return true
		}
	}
	return false
}

func (w Watch) isTracked(ctx context.Context) bool {
	id, _ := history.ReadRef(ctx, w.git, w.tracking) // it is read again
	return id == w.update.ID
}

// isOnRemote leaves out a URL that does not answer, so that it holds up no other.
func (w Watch) isOnRemote(ctx context.Context) bool {
	var answers []bool
	for _, target := range w.targets {
		target.Unattended = true
		if out, err := target.run(ctx, "ls-remote", "--end-of-options", target.address, w.update.Ref); err == nil {
			answers = append(answers, strings.Contains(string(out), w.update.ID+"\t"+w.update.Ref+"\n"))
		}
	}
	return len(answers) > 0 && !slices.Contains(answers, false)
}
