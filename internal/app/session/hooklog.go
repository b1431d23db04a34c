package session

import (
	"fmt"
	"os"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// HookLog names the private file that holds the hooks' errors.
const HookLog = "hook-errors.log"

// LogHookError leaves the trace of a failure that a hook had to keep to itself,
// for status to show.
func (r *Repo) LogHookError(hook string, err error) {
	const maxSize, maxText = 64 << 10, 1000
	if _, gone := os.Stat(r.Git.CommonDir); err == nil || gone != nil || os.MkdirAll(r.Private(), 0o777) != nil {
		return
	}
	if info, err := os.Stat(r.Private(HookLog)); err == nil && info.Size() > maxSize {
		r.ClearHookErrors()
	}
	file, openErr := disk.OpenFile(r.Private(HookLog), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if openErr != nil {
		return // there is nowhere else to say it
	}
	defer file.Close()
	fmt.Fprintf(file, "%s\t%s\t%s\n", time.Now().UTC().Format(time.RFC3339), decision.Clean(hook), textfile.Shorten(decision.Clean(err.Error()), maxText))
}

// ClearHookErrors sets the log aside, once what the hooks failed at has been done.
func (r *Repo) ClearHookErrors() {
	_ = disk.Rename(r.Private(HookLog), r.Private(HookLog+".old")) // as a rule there is none
}
