package history

import "strings"

// Revert is what the message of a commit says that it undoes.
type Revert struct {
	// Commits are named by ids, which may be abbreviated or out of date.
	Commits []string
	// Mainline is the parent that was kept, if a merge was reverted.
	Mainline string
	// Subject is that of the reverted commit, where the message quotes it.
	Subject string
}

// Revert reads the phrases that "git revert" and the hosting services write.
func (c Commit) Revert() (r Revert, ok bool) {
	if strings.HasPrefix(c.Message, `Revert "`) || strings.HasPrefix(c.Message, `Reapply "`) {
		subject := c.Subject()
		if verb, quoted, found := strings.Cut(subject[:strings.LastIndexByte(subject, '"')], ` "`); found {
			if r.Subject = quoted; verb == "Reapply" {
				r.Subject = `Revert "` + quoted + `"`
			}
		}
	}
	if !strings.Contains(c.Message, "This reverts ") {
		return r, r.Subject != ""
	}
	for line := range strings.Lines(c.Message) {
		line = strings.TrimLeft(line, " \t")
		if id := idAfter(line, "This reverts commit "); id != "" {
			r.Commits = append(r.Commits, id)
		} else if id := idAfter(line, "changes made to "); id != "" && len(r.Commits) == 1 {
			r.Mainline = id
		}
	}
	return r, r.Subject != "" || len(r.Commits) > 0
}

func idAfter(line, prefix string) string {
	rest, ok := strings.CutPrefix(line, prefix)
	id := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789abcdef"))]
	if !ok || len(id) < 7 {
		return ""
	}
	return id
}

// IsSquash reports whether the message is one that git or a hosting service
// joined from those of several commits.
func (c Commit) IsSquash() bool {
	return strings.HasPrefix(c.Message, "Squashed commit of the following:") ||
		strings.HasSuffix(c.Subject(), ")") && strings.Count(c.Message, "\n\n* ") > 1
}
