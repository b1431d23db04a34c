package cli

import "github.com/gitwhy/git-why/internal/manual"

func programPage() manual.Page {
	return manual.Page{
		Summary: "Record why code exists, and ask any line for its reason",
		Usage:   "COMMAND [ARGUMENTS]",
		Description: "git-why keeps decisions in git itself: what was chosen, why, and what was rejected. " +
			"A decision goes into the message of the commit that carries its lines, and into a note on that commit. " +
			"It follows those lines through edits, moves, rebases and squashes.\n\n" +
			"`git why PATH:LINE` is short for `git why explain PATH:LINE`. Reading needs no set-up, no write access " +
			"and no network. Paths are relative to the current folder, or absolute. " +
			"Any unique beginning of a decision's id names it.",
		Examples: `git why init
git why note "Retry three times" --because "the gateway rate-limits"
git commit -am "Retry failed charges"
git why src/pay.go:42`,
	}
}

func programSections() []manual.Section {
	return []manual.Section{
		{Title: "Exit status", Items: []manual.Item{
			{Term: "0", Text: "An answer, even if it is that nothing is recorded."},
			{Term: "1", Text: "A failure, or a `--check` that did not pass."},
			{Term: "2", Text: "Wrong usage."},
		}},
	}
}
