package gitx

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/internal/text/secret"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// trace logs a process that has ended or could not start, if GIT_WHY_TRACE asks
// for that. It is the only thing that a package below the front ends prints.
func (p *process) trace() {
	if !isTrue(os.Getenv("GIT_WHY_TRACE")) {
		return
	}
	words := []string{"git"}
	for _, arg := range p.shown {
		word := unseen.Escape(secret.MaskURL(arg))
		if word == "" || strings.ContainsAny(word, ` '"`) {
			word = cquote.Shell(word)
		}
		words = append(words, word)
	}
	milliseconds := time.Since(p.began).Seconds() * 1000
	fmt.Fprintf(os.Stderr, "git-why: trace: %7.1f ms  %s%s\n", milliseconds, strings.Join(words, " "), p.outcome())
}

func (p *process) outcome() string {
	switch {
	case p.ProcessState == nil:
		return " (not started)"
	case !p.ProcessState.Success():
		return fmt.Sprintf(" (%s)", p.ProcessState)
	case p.requests > 0:
		return fmt.Sprintf(" (requests: %d, answered in %.1f ms)", p.requests, p.answering.Seconds()*1000)
	}
	return ""
}
