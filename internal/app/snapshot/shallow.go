package snapshot

import (
	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// beyondCutOff returns the records of the export, if this clone is shallow.
func (s *Snapshot) beyondCutOff() []decision.Record {
	if len(s.Refs.Shallow) == 0 {
		return nil
	}
	data, _ := session.ReadExport(s.InTree(exportfile.Path)) // someone else's file holds no records
	if data == nil {
		return nil
	}
	entries, _ := markdown.Parse(data) // export reports the problems
	var records []decision.Record
	for _, entry := range entries {
		if s.WasDropped(entry.ID) {
			continue
		}
		records = append(records, entry.Record)
		if entry.Retired {
			records = append(records, decision.Record{ID: "retire-" + entry.ID, Body: decision.Body{Retires: entry.ID, Because: entry.RetiredBecause}})
		}
	}
	return records
}
