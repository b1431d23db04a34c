package tui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

// reload lists the decisions, and only then what has become of their lines, which
// takes a while the first time. An empty list fills as they come. One that is read again stays
// as it is until the end, so that the cursor keeps its place.
func (l *list) reload() tea.Cmd {
	l.checking.stop()
	var entries []entry
	live := len(l.loaded) == 0
	return l.listen(&l.loading, why.Filter{Paths: l.paths(), All: true, SkipStale: true}, func(batch []decision.Decision) {
		for _, d := range batch {
			if known, ok := l.known[d.ID]; ok && d.Status == decision.Active {
				d.Stale, d.Fate = known.Stale, known.Fate
			}
			l.learn(d)
			entries = append(entries, newEntry(d))
		}
		if live {
			l.hold(entries)
		}
	}, func() tea.Cmd {
		l.hold(entries)
		return l.markStale()
	})
}

func (l *list) markStale() tea.Cmd {
	return l.listen(&l.checking, why.Filter{Paths: l.paths()}, func(batch []decision.Decision) {
		l.learn(batch...)
		l.sift()
	}, func() tea.Cmd { return nil })
}

func (l *list) hold(entries []entry) {
	l.loaded, l.idWidth = entries, idWidth(entries)
	l.sift()
}

func (l *list) paths() []string {
	if l.path == "." {
		return nil
	}
	return []string{l.absolute(l.path)}
}

// incomplete reports whether more decisions may yet pass the filter.
func (l *list) incomplete() bool {
	return l.loading.running() || l.checking.running() && statuses()[l.status].name == staleName
}
