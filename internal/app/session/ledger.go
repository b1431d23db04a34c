package session

import "github.com/gitwhy/git-why/internal/agent/ledger"

// Ledger returns the record of what agents did in this clone.
func (r *Repo) Ledger() ledger.Ledger { return ledger.Ledger(r.Private("ledger")) }

// PromptDays is for how long the text of a prompt is kept.
func (s *Session) PromptDays() int {
	if !s.Settings.Prompts {
		return 0
	}
	return s.Settings.PromptDays
}
