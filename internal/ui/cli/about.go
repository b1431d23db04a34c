package cli

import "github.com/gitwhy/git-why/internal/text/manual"

func programPage() manual.Page {
	return manual.Page{
		Summary: "Record why code exists, and ask any line for its reason",
		Usage:   "COMMAND [ARGUMENTS]",
		Description: "git-why keeps decisions in git itself: what was chosen, why, and what was rejected. " +
			"A decision goes into the message of the commit that carries its lines, and into a note on that commit. " +
			"It follows those lines through edits, moves, rebases and squashes.\n\n" +
			"`git why PATH:LINE` is short for `git why explain PATH:LINE`. Reading needs no set-up, no write access " +
			"and no network. Paths are relative to the current folder, or absolute. " +
			"Any unique beginning of a decision's id names it.\n\n" +
			"Settings are read from git's configuration. A committed `.why/config`, in the same syntax, " +
			"gives a team's defaults for the `why.*` ones.",
		Examples: `git why init
git why note "Retry three times" --because "the gateway rate-limits"
git commit -am "Retry failed charges"
git why src/pay.go:42`,
	}
}

func programSections() []manual.Section {
	return []manual.Section{
		{Title: "Settings", Items: []manual.Item{
			{Term: "why.trailers", Text: "How much of a decision goes into the commit message: `full` (the default), `short` (the decision and its id) or `off`."},
			{Term: "why.export", Text: "When `decisions.md` is refreshed: by `note` on the `default-branch` (the default) or `always`, " +
				"by each `commit` on the default branch, or never (`manual`)."},
			{Term: "why.sync", Text: "If false, notes do not follow a push by themselves."},
			{Term: "why.forge", Text: "The kind of a self-hosted server, for links: `github`, `gitlab`, `gitea` or `bitbucket`. With `off` there are no links."},
			{Term: "why.agents", Text: "The coding agents that `git why init` sets up. `init --agents` writes it."},
			{Term: "why.personal", Text: "If true, there are no trailers, no unasked export and no publishing. `init --personal` writes it."},
			{Term: "why.agent", Text: "If false, a decision does not say which coding agent recorded it."},
			{Term: "why.nudge", Text: "If false, an agent that changed code and recorded nothing is not reminded."},
			{Term: "why.prompts", Text: "If false, the text of prompts is not kept. It never enters git in any case."},
			{Term: "why.promptDays", Text: "For how many days the text of prompts is kept. The default is 30."},
			{Term: "color.why, color.ui", Text: "Whether to colour the output, as in git. `NO_COLOR` overrides them, and `--color` overrides that."},
			{Term: "pager.why, core.pager", Text: "The pager for long answers, as in git. `GIT_PAGER` overrides them."},
		}},
		{Title: "Exit status", Items: []manual.Item{
			{Term: "0", Text: "An answer, even if it is that nothing is recorded."},
			{Term: "1", Text: "A failure, or a `--check` that did not pass."},
			{Term: "2", Text: "Wrong usage."},
		}},
	}
}
