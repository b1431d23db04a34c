package cli

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// showChanges lists what was changed, or shows what would be.
func (f setupFlags) showChanges(out *output, report why.SetupReport) {
	width := 0
	if !f.Yes && !f.DryRun && len(report.Changes) > 0 {
		out.printf("\n") // after the questions
	}
	for _, change := range report.Changes {
		width = max(width, term.Width(term.Escape(change.Path))+2)
	}
	for _, change := range report.Changes {
		if f.DryRun {
			showDiff(out, change)
		} else if change.Made {
			out.hang(out.column(term.Cyan, change.Path, width), width, term.Plain, change.Summary)
		}
	}
	if len(report.Changes) > 0 {
		out.printf("\n")
	} else if f.DryRun {
		out.printf("Nothing would change.\n")
	}
}

// showDiff shows a change with the lines that it touches. Our own scripts would
// only bury the rest.
func showDiff(out *output, change why.FileChange) {
	out.printf("%s: %s\n", out.paint(term.Cyan, change.Path), change.Summary)
	if change.Hook {
		return
	}
	old := slices.Collect(strings.Lines(string(change.Before)))
	current := slices.Collect(strings.Lines(string(change.After)))
	diff := source.Compare(old, current)
	for i, j := 0, 0; i < len(old) || j < len(current); {
		switch {
		case i < len(old) && diff.Removed[i]:
			out.printf("  %s\n", out.paint(term.Red, "- "+term.Code(old[i])))
			i++
		case j < len(current) && diff.Added[j]:
			out.printf("  %s\n", out.paint(term.Green, "+ "+term.Code(current[j])))
			j++
		default:
			i, j = i+1, j+1
		}
	}
}

// showManual prints the lines to add unwrapped, so that they can be copied.
func showManual(out *output, manual []why.ManualHook) {
	var last why.ManualHook
	for _, m := range manual {
		if m.Reason != last.Reason {
			out.hang("", 0, term.Yellow, "Not every hook could be installed, because "+m.Reason+".")
		}
		switch {
		case m.File == "" && m.How != last.How:
			out.printf("Run this, and then \"git why init\" again:\n    %s\n", m.How)
		case m.File != "" && m.File != last.File:
			out.printf("Add to %s, %s:\n    %s\n", out.paint(term.Cyan, m.File), m.How, m.Line)
		case m.File != "":
			out.printf("    %s\n", m.Line)
		}
		last = m
	}
	if len(manual) > 0 {
		out.printf("\n")
	}
}

func showNotices(out *output, notices []string) {
	for _, notice := range notices {
		out.hang("* ", 2, term.Plain, notice)
	}
	if len(notices) > 0 {
		out.printf("\n")
	}
}
