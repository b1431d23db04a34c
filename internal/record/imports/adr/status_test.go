package adr_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/internal/record/imports/adr"
)

const body = "\n\n## Context\n\nRestarts.\n\n## Decision\n\nA table.\n"

// fate reads a record beside a later one, and says what becomes of it.
func fate(old adr.File, laterHead string) string {
	later := adr.File{Name: "adr/0002-new.md", Text: "# New\n\n" + laterHead + body}
	records := adr.Read([]adr.File{old, later})
	switch r := records[0]; {
	case r.Err != nil && strings.Contains(r.Err.Error(), "is not known"):
		return "unknown"
	case r.Err != nil && strings.Contains(r.Err.Error(), "once it is accepted"):
		return "proposed"
	case r.Err != nil:
		return r.Err.Error()
	case slices.Contains(r.SupersededBy, later.Name), slices.Contains(records[1].Supersedes, old.Name):
		return "superseded"
	case r.Ended != "":
		return "ended"
	case r.Warnings != nil:
		return "in doubt"
	}
	return "in force"
}

func check(t *testing.T, cases map[string][]string, read func(string) string) {
	t.Helper()
	for want, inputs := range cases {
		for _, input := range inputs {
			if d := cmp.Diff(want, read(input)); d != "" {
				t.Errorf("for %q:\n%s", input, d)
			}
		}
	}
}

func TestWhatAStatusSays(t *testing.T) {
	check(t, map[string][]string{
		"in force": {
			"Accepted", "✅ **APPROVED**", ":white_check_mark: Accepted", "~~Proposed~~ Accepted", "Proposed → Accepted",
			"Proposed, then accepted on 3 March 2026", "- 2026-01-02 Proposed\n- 2026-02-03 Accepted", "- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected",
			"Accepted\n\nAmended by [2. New](0002-new.md)", "Accepted. Deprecated calls stay for a year.", "Accepted (replaced the cron job)",
			"Accepted\n\nSuperseded by: N/A", "Rejected 2025-01-01\n\nAccepted 2026-01-01", "Supersedes ADR-0009", "This ADR has been accepted.",
			"Accepted\n\nDate: 2026-01-02\nDeciders: Ann", "Accepted / Implemented", "Accepted. ADR-0009 is superseded by this one.", "Accepted (proposed by Ann)",
		},
		"in doubt": {
			"Provisional", "Partly superseded by ADR-0002", "Superseded in part by ADR-0002", "Accepted. The port is superseded by ADR-0002.",
			"Accepted, but the port is\nsuperseded by ADR-0002",
		},
		"proposed": {"Draft", "Under review", "Proposed. It will be accepted after the trial.", "Not yet accepted", "🚧 WIP"},
		"unknown": {
			"Mothballed", "", "~~Accepted~~", "Accepted\n\nMothballed 2026-04-01", "Proposed | Accepted | Deprecated", "{status}",
			"[proposed, accepted, rejected]", "Proposed / Accepted", "Never accepted",
		},
		"ended": {
			"Reverted after the outage", "❌ Rejected", "~~Accepted~~ Obsolete", "Accepted, later withdrawn", "Not accepted", "On hold",
			"Accepted, but no longer relevant", "Superseded by a chat", "Superseded by issue 2", "Superseded by 2026-02-02 meeting",
			"Deprecated 2026-03-01\n\nAccepted 2025-01-01", "| Date | Status |\n|-|-|\n| 2025-01-01 | Accepted |\n| 2026-01-01 | Deprecated |",
		},
		"superseded": {
			"Superceded by [2. Replace part of it](0002-new.md)", "Accepted\n\nSuperseded by ADR-2", "Replaced by 0002", "Deprecated in favour of ADR 2",
			"Superseded on 2026-03-01 by [New](0002-new.html)", "Superseded by:\n\n- [New](./0002-new.md)", "Superseded by\n[New](0002-new.md)",
		},
	}, func(status string) string {
		return fate(adr.File{Name: "adr/0001-old.md", Text: "# Old\n\n## Status\n\n" + status + body}, "")
	})
}

func TestWhereAStatusStands(t *testing.T) {
	check(t, map[string][]string{
		"in force": {
			"# Old", "# Remove deprecated calls", "# Old\n\nDeprecated calls are the subject here.", "---\ntags: [deprecated]\nsuperseded_by:\ndeprecated: false\n---\n# Old",
			"# Old\n\n| Status | Accepted |\n|-|-|\n| Superseded by | — |", "# Old\n\n<!-- Status: rejected -->", "# Old\n\n* Status: accepted\n* Superseded by:",
			"# Old\n\n## Options\n\n### Cron\n\n#### Status\n\nRejected", "# Old\n\nStatus: Accepted\nDate: 2026-01-02\n---",
		},
		"in doubt": {"---\ndraft: true\n---\n# Old", "# Old\n\n> Much of the plan got superseded by events."},
		"proposed": {"# Old\n\n> **DRAFT**", "# [Draft] Old", "# Old\n\n**Status** Proposed", "# Old\n\nStatus: Proposed\n\n> Superseded by: none"},
		"ended": {
			"---\nstatus: rejected\n---\n# Old", "+++\ntitle = 'Old'\n[extra]\nstatus = 'rejected'\n+++", "---\ntitle: ADR 1: Old\nstatus: rejected\n---",
			"# Old (deprecated)", "# ADR-1: [REJECTED] Old", "# ~~Old~~", "# Old\n\n## Status: Rejected", "# Old\n\nStatus\n: Rejected",
			"# Old\n\n**Date:** 2026-01-02 · **Status:** Rejected", "# Old\n\n![](https://img.shields.io/badge/status-rejected-red)",
			"# Old\n\n| Date | Status |\n|-|-|\n| 2026-01-02 | Rejected |", "# Old\n\n| Field | Value |\n|-|-|\n| **Status** | Rejected |",
			"# Old\n\n<table>\n<tr><th>Status</th>\n<td>Rejected</td></tr>\n</table>", "# Old\n\n## Metadata\n\n- Status: Rejected",
			"# Old\n\n!!! warning \"Deprecated\"\n    We use a broker.\n\nStatus: Accepted", "# Old\n\n:::caution\nThis decision was reverted in May.\n:::",
			"# Old\n\n* Status:\n  * Rejected", "# Old\n\n## Notes\n\nStatus: Rejected",
		},
		"superseded": {
			"> [!WARNING]\n> This ADR has been superseded by [New](0002-new.md).\n\n# Old\n\nStatus: Accepted", "# Old (superseded by ADR-2)",
			"# Old\n\n> **Note (2026-03-01):** Superseded by ADR-0002", "---\nstatus: accepted\nsuperseded_by: [0002]\n---\n# Old",
			"# Old\n\nStatus: Accepted\n\n## Links\n\n* Superseded by [New](0002-new.md)", "# Old\n\n| Superseded by | [New](0002-new.md) |\n|-|-|",
			"# Old\n\n> ## ⚠️ Superseded by ADR-2", "# Old\n\nADR-0001 has been superseded by ADR-0002.",
		},
	}, func(head string) string { return fate(adr.File{Name: "adr/0001-old.md", Text: head + body}, "") })
}

func TestWhatALaterRecordSupersedes(t *testing.T) {
	check(t, map[string][]string{
		"superseded": {"Supersedes: ADR-0009 and ADR-0001", "Replaces: [Old](0001-old.md)", "Status: Accepted, supersedes 1", "This ADR supersedes ADR 1."},
		"in force": {
			"Partially supersedes ADR-0001", "Supersedes the port in ADR-0001", "Supersedes ADR-0001 in part", "Amends ADR-0001",
			"Status: Rejected\nSupersedes: ADR-0001", "Status: Proposed\nSupersedes: ADR-0001", "Supersedes ADR-9, see ADR-1", "ADR-7 supersedes ADR-1",
		},
	}, func(head string) string { return fate(adr.File{Name: "adr/0001-old.md", Text: "# Old" + body}, head) })
}

func TestAFolderGivesAStatus(t *testing.T) {
	check(t, map[string][]string{
		"ended":    {"adr/superseded/0001-old.md", "adr/archive/0001-old/README.md"},
		"proposed": {"adr/drafts/0001-old.md"},
		"in force": {"adr/accepted/0001-old.md", "adr/deprecated-calls/0001-old.md"},
	}, func(name string) string { return fate(adr.File{Name: name, Text: "# Old" + body}, "") })
}
