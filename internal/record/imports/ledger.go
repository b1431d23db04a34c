package imports

import (
	"encoding/json"
	"strings"

	"github.com/gitwhy/git-why/decision"
)

// ledgerNote holds the only keys that are taken from whyline's ledger. Its
// other events carry prompt text, which must reach neither git nor a message.
type ledgerNote struct {
	ID           string               `json:"id"`
	Time         string               `json:"ts"`
	Decision     string               `json:"decision"`
	Because      string               `json:"because"`
	Alternatives []decision.Rejection `json:"alternatives"`
	Files        []string             `json:"files"`
}

type ledgerEvent struct {
	Type string `json:"type"`
}

func isLedger(text string) bool {
	var first ledgerEvent
	line, _, _ := strings.Cut(text, "\n")
	return json.Unmarshal([]byte(line), &first) == nil && first.Type != ""
}

func (b *Batch) readLedger(name, text string) {
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var event ledgerEvent
		var note ledgerNote
		err := json.Unmarshal([]byte(line), &event)
		isNote := letters(event.Type) == "note"
		if err == nil && isNote {
			err = json.Unmarshal([]byte(line), &note)
		}
		if err != nil {
			b.problemf(name, i+1, "skipped the line: %s", jsonFault(err))
		} else if isNote {
			b.addNote(note, Item{Path: name, line: i + 1})
		}
	}
}

func (b *Batch) addNote(note ledgerNote, item Item) {
	item.ID, item.Source = strings.ToLower(note.ID), Whyline
	item.Text, item.Because, item.Rejected = decision.Clean(note.Decision), decision.Clean(note.Because), note.Alternatives
	for _, name := range note.Files {
		item.Files = append(item.Files, files([]string{strings.ReplaceAll(name, `\`, "/")})...)
	}
	if err := item.setDate(note.Time); err != nil {
		b.problemf(item.Path, item.line, "%s", skipped(item.Text, err.Error()))
		return
	}
	b.Items = append(b.Items, item)
}
