package why

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

const hookLog = "hook-errors.log"

// LogHookError leaves the trace of a failure that a hook had to keep to itself,
// for [Repo.Status] to show.
func (r *Repo) LogHookError(hook string, err error) {
	const maxSize, maxText = 64 << 10, 1000
	if _, gone := os.Stat(r.git.CommonDir); err == nil || gone != nil || os.MkdirAll(r.private(), 0o777) != nil {
		return
	}
	if info, err := os.Stat(r.private(hookLog)); err == nil && info.Size() > maxSize {
		r.clearHookErrors()
	}
	file, openErr := os.OpenFile(r.private(hookLog), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if openErr != nil {
		return // there is nowhere else to say it
	}
	defer file.Close()
	fmt.Fprintf(file, "%s\t%s\t%s\n", time.Now().UTC().Format(time.RFC3339), decision.Clean(hook), textfile.Shorten(decision.Clean(err.Error()), maxText))
}

// clearHookErrors sets the log aside, once what the hooks failed at has been done.
func (r *Repo) clearHookErrors() {
	_ = os.Rename(r.private(hookLog), r.private(hookLog+".old")) // as a rule there is none
}

// hookProblems reports the last hook error, unless it is long past.
func (s *session) hookProblems() []Problem {
	const forgottenAfter = 14 * 24 * time.Hour
	data, _ := os.ReadFile(s.private(hookLog)) // no log, no errors
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	fields := strings.SplitN(lines[len(lines)-1], "\t", 3)
	when, err := time.Parse(time.RFC3339, fields[0])
	if err != nil || len(fields) != 3 || s.now.Sub(when) > forgottenAfter {
		return nil
	}
	return []Problem{{
		Problem: fmt.Sprintf("the hook %s failed on %s: %s", fields[1], when.Local().Format("2006-01-02 15:04"), fields[2]),
		Fix:     "git why sync",
	}}
}
