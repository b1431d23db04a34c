package adr_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports/adr"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

func readOne(name, text string) adr.Record { return adr.Read([]adr.File{{Name: name, Text: text}})[0] }

func TestTitle(t *testing.T) {
	check(t, map[string][]string{
		"Keep jobs": {
			"# 7. Keep jobs", "# ADR-0007: Keep jobs", "# ADR007 Keep jobs", "# [SHOP-ADR-7] Keep jobs", "# 0007 - Keep jobs", "Keep jobs\n=========",
			"# Decision: Keep jobs", "# ADR 7\n\n## Keep jobs", "# ADR 7\n\n## Title\n\nKeep jobs", "---\ntitle: 'ADR 7: Keep jobs'\n---",
			"# Architecture Decision Record: Keep jobs", "# Shop - ADR-7 - Keep jobs", "<h1>Keep jobs</h1>", "# 2026-03-14 Keep jobs",
		},
		"from the name":  {"", "# ADR-0007"},
		"State":          {"# State"},
		"3 tiers":        {"# 3 tiers"},
		"2.0 is the API": {"# 2.0 is the API"},
		"Jobs (v2)":      {"# Jobs (v2)"},
	}, func(head string) string { return readOne("0007-from-the-name.md", head+body).Title })
}

func TestDate(t *testing.T) {
	check(t, map[string][]string{
		"2026-03-04": {
			"Date: 2026-03-04, updated 2026-05-06", "Date: March 4th, 2026 (after the outage)", "* Date: 04.03.2026", "## Date\n\n4 March 2026",
			"Status: Accepted (2026-03-04)", "## Changelog\n\n- 2026-05-06: reworded\n- 2026-03-04: written", "| Date: | 2026-03-04 |\n|-|-|",
		},
		"0001-01-01":         {"Date: YYYY-MM-DD", ""},
		"0001-01-01, warned": {"Date: 04/03/2026", "Date: spring 2026"},
	}, func(head string) string {
		r := adr.Read([]adr.File{{Name: "1.md", Text: "# A\n\n" + head + body}, {Name: "2.md", Text: "# B\n\nDate: 19.08.2026" + body}})[0]
		return r.Date.Format(time.DateOnly) + strings.Repeat(", warned", len(r.Warnings))
	})
}

func TestRejectedOptions(t *testing.T) {
	const listed = "## Considered Options\n\n1. Cron\n2. A table\n\n## Decision\n\n"
	check(t, map[string][]string{
		"Cron": {
			listed + "Chosen option: \"A table\", because it is there.", listed + "Chosen option `(2)`.", listed + "We chose option 2 over option 1.",
			listed + "Option 2. Jobs (not locks) go there.", listed + "### 2) A table", "## Decision\n\nProceed with Option 2.\n\n### Option 1: Cron\n\n### Option 2: A table",
			listed + "**Option 2: A table**", listed + "We take the second option, and use it at once.",
			"## Options\n\n- Cron\n- A table (chosen)\n\n## Decision\n\nSee above.", "## Decision\n\nA table.\n\n## Alternatives\n\n- Cron\n- A table",
		},
		"Cron: We will use tables, not cron.": {listed + "We will use tables, not cron."},
		"Cron: it drifts": {
			"## Context\n\nJobs.\n\nAlternatives considered:\n\n- **Cron**: it drifts\n\n## Decision\n\nA table.",
			"## Context\n\nJobs.\n\n### Why not Cron?\n\nit drifts\n\n## Decision\n\nA table.",
			"## Decision\n\nA table.\n\n## Rejected Alternatives\n\n- Cron\n\nit drifts",
			"## Options\n\n### Cron\n\nRejected because it drifts\n\n### Memory\n\nFast.\n\n## Decision\n\nA hash map.",
			"## Decision\n\nSee below.\n\n## Option Details\n\n**Option A: A table (Selected)**\n\nDurable.\n\n**Option B: Cron (Rejected)**\n\nit drifts",
			"## Options\n\n- **Cron**: it drifts\n- **A table**: it is there\n\n## Decision\n\nChosen option: **A table**",
			"## Options\n\n### Option A: Cron\n\nA file.\n\n**Cons:**\n\n- it drifts\n\n### Option B: A table\n\n## Decision\n\nOption B was picked.",
			"## Options\n\n| Option | Pros | Cons |\n|-|-|-|\n| Cron | simple | it drifts |\n| A table | there | none |\n\n## Decision\n\nUse a table.",
			"## Decision\n\nA table.\n\n### Rejected alternatives\n\n- Cron — it drifts", "## Decision\n\nA table.\n\n**Rejected:** Cron: it drifts",
			"## Decision\n\nA table. We rejected Cron because it drifts", "## Decision\n\nA table.\n\nRejected alternatives:\n\n- Cron: it drifts",
			"## 3. Decision\n\nA table.\n\n## 4. Alternatives considered\n\n**Cron.** A file. Rejected because it drifts",
			"## Decision\n\nSee below.\n\n## Alternatives\n\n### Cron\n\nit drifts\n\n### A table ✅\n\nit is there",
		},
		"": {
			listed + "Chosen option: \"Something else\"", listed + "Option 1 was not chosen.", listed + "We use a table. Nightly work stays in cron.",
			"## Options\n\n### Linting\n\n### Typing\n\n## Decision\n\n### Linting\n\nWe use vet.\n\n### Testing\n\nWe use go test.",
			listed + "Chosen options: cron and a table.", listed + "We will not use cron.", "## Decision\n\nA table. This was rejected at first.",
			"## Decision\n\nA table. Jobs over 1 MB are rejected.", "## Decision\n\nA table.\n\n## Alternatives\n\nWe could poll.\n\n- It is simple\n- It is slow",
			"## Decision\n\nA table.\n\n## Alternatives\n\n- None", "Status: Rejected\n\n## Decision\n\nA table.\n\n## Alternatives\n\n- Cron",
			"## Decision\n\nSee below.\n\n## Alternatives\n\n### Option 1: Cron\n\n### Option 2: A broker",
		},
	}, func(text string) string {
		return strings.Join(lists.Map(readOne("1.md", "# Jobs\n\n"+text).Rejected, decision.Rejection.String), " | ")
	})
}

func TestReasonAndOutcome(t *testing.T) {
	check(t, map[string][]string{
		"Restarts. [{Outcome A table.}]": {
			body, "Status: Accepted\n\n## Why\n\nRestarts.\n\n## What\n\nA table.", "**Context:** Restarts.\n\n**Decision:** A table.",
			"## 1. 📖 Background\n\nRestarts.\n\n## 2. Proposal\n\nA table.", "**Context**\n\nRestarts.\n\n**Decision**\n\nA table.",
		},
		"Today: Restarts. [{Outcome Store: A table.} {Consequences Polling.}]": {
			"## Context\n\n### Today\n\nRestarts.\n\n## Decision\n\n### Store\n\nA table.\n\n### Consequences\n\nPolling.",
		},
		"It is there. [{Outcome A table.} {Context Restarts.}]": {body + "\n## Rationale\n\nIt is there."},
	}, func(text string) string {
		r := readOne("1.md", "# Jobs\n\n"+text)
		return fmt.Sprint(r.Because, " ", r.Details)
	})
}

func TestTemplates(t *testing.T) {
	check(t, map[string][]string{
		"true":  {"template.md", "adr.template.md", "adr-short-template.md", "0000-my-template.rst", "_template.adoc", "NNNN-template.md", "templates/full.md"},
		"false": {"0012-email-template.md", "use-a-template-engine.md", "0000-use-madr.md"},
	}, func(name string) string { return fmt.Sprint(adr.IsTemplate(name)) })
	check(t, map[string][]string{
		adr.ErrTemplate.Error(): {"# {Heading}", "# ADR-NNNN: [Short title]", "# NUMBER. TITLE", "# ADR XXX: <title>", "# Title"},
	}, func(head string) string { return fmt.Sprint(readOne("blank.md", head+"\n\n## Decision\n\n{What}").Err) })
}

func TestEveryMarkupGivesTheSameRecord(t *testing.T) {
	want := adr.Record{
		Title: "Keep jobs", Author: "Ann", Date: time.Date(2026, 3, 14, 0, 0, 0, 0, time.UTC), DayOnly: true,
		Because: "Jobs in `run` must survive a restart.", Ended: `the status of the record is "Deprecated"`,
		Rejected: []decision.Rejection{{Option: "Cron", WhyNot: "it drifts"}}, Details: []decision.Field{{Key: "Outcome", Value: "A table."}},
	}
	for name, text := range map[string]string{
		"fields.rst": ".. _jobs:\n\n=========\nKeep jobs\n=========\n\n:Status: Deprecated\n:Date: 2026-03-14\n:Author: Ann\n" + restBody,
		"list.rst":   "Keep jobs\n#########\n\n.. list-table::\n   :widths: 1 2\n\n   * - Status\n     - Deprecated\n   * - Date\n     - 2026-03-14\n   * - Author\n     - Ann\n" + restBody,
		"simple.rst": "Keep jobs\n#########\n\n======  ==========\nStatus  Deprecated\nDate    2026-03-14\nAuthor  Ann\n======  ==========\n" + restBody,
		"grid.rst":   "Keep jobs\n#########\n\n.. warning::\n\n   Deprecated\n\n+------+------+\n| Date | Author |\n+======+======+\n| 2026-03-14 | Ann |\n+------+------+\n" + restBody,
		"head.adoc":  "= ADR007: Keep jobs\nAnn\nv1.0, 14.03.2026\n:state: Deprecated\n\n* Status: {state}\n" + adocBody,
		"table.adoc": "= Keep jobs\n\n[cols=\"1,2\"]\n|===\nh|Status\n|Deprecated\n\nh|Date\n|2026-03-14\n\nh|Author\n|Ann\n|===\n" + adocBody,
		"terms.adoc": "= Keep jobs\n\nStatus:: Deprecated\nDate:: 2026-03-14\nAuthor:: Ann\n" + adocBody,
	} {
		want.Name = name
		if d := cmp.Diff(want, readOne(name, text), cmpopts.EquateEmpty()); d != "" {
			t.Errorf("%s: %s", name, d)
		}
	}
}

const restBody = "\nContext\n-------\n\nJobs in ``run`` must survive\n`a restart <https://example.com>`_.\n\n.. code-block:: go\n\n   run()\n\n" +
	"Decision\n--------\n\nA table.\n\nRejected Alternatives\n---------------------\n\n#. **Cron**: it\n   drifts\n"

const adocBody = "\n== Context\n\nJobs in `run` must survive https://example.com[a restart].\n\n[source,go]\n----\n== Decision\n----\n\n" +
	"// a comment\n== Decision\n\nA table.\n\n== Rejected Alternatives\n\n. *Cron*: it drifts\n"
