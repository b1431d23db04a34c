package index

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/record/bearing"
)

// Gists yields the id and the gist of each decision in force. Neither stays valid after the next.
func (ix *Index) Gists(now time.Time) iter.Seq2[string, bearing.Gist] {
	return func(yield func(string, bearing.Gist) bool) {
		for id, value := range ix.db.Sweep(keyGist) {
			day, gist, _ := strings.Cut(value, "\x00")
			if !expired(day, now) && !yield(id, bearing.Gist(gist)) {
				return
			}
		}
	}
}

func (e *Entry) hasGist() bool {
	return e != nil && len(e.all) > 0 && e.status.InForce() && !e.IsEvent()
}

func (u *update) storeGist(old, e *Entry) {
	if !e.hasGist() {
		if old.hasGist() {
			u.db.Set(keyGist+e.ID, "")
		}
		return
	}
	paths, _ := e.Where()
	paths = slices.DeleteFunc(paths, compare.IsGenerated)
	day, expires := lastDay(e.Expires)
	if !expires {
		day = ""
	}
	u.db.Set(keyGist+e.ID, day+"\x00"+string(u.distiller.Gist(&e.Body, paths)))
}
