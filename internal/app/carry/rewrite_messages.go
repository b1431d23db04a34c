package carry

import (
	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/trailer"
)

// messages compares the records in a commit's message before and after a rewrite.
type messages struct {
	old, current history.Commit
	// before and after hold the records by id, and typed the texts of those that
	// the new message has without one.
	before, after map[string][]decision.Record
	typed         map[string]bool
	// newIDs gives the id that a record typed by hand has once its author date
	// has changed, if post-commit has noted it under that.
	newIDs map[string]string
	// reworded is set if the new message has a record typed by hand that the old
	// one lacked, which then replaces those that are gone.
	reworded bool
	twins    bool
}

func compareMessages(old, current history.Commit, newNote string) messages {
	m := messages{
		old: old, current: current, twins: current.IsTwin(old), typed: map[string]bool{}, newIDs: map[string]string{},
		before: byID(trailer.ParseMessage(old.Message)), after: byID(trailer.ParseMessage(current.Message)),
	}
	oldTexts := map[string]bool{}
	for _, records := range m.before {
		for _, r := range records {
			oldTexts[r.Text] = true
		}
	}
	noted := byID(trailer.ParseNote(newNote))
	for _, r := range m.after[""] {
		m.typed[r.Text] = true
		m.reworded = m.reworded || !oldTexts[r.Text]
		if id := decision.DeriveID(r.Text, current.Authored); noted[id] != nil {
			m.newIDs[decision.DeriveID(r.Text, old.Authored)] = id
		}
	}
	return m
}

func byID(p trailer.Parsed) map[string][]decision.Record {
	records := map[string][]decision.Record{}
	for _, r := range p.Records {
		records[r.ID] = append(records[r.ID], r)
	}
	return records
}
