package cli

import (
	"path"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// showReport lists what was changed, unless the user has just seen that, or what would be.
func (f setupFlags) showReport(out *output, report why.SetupReport) {
	switch {
	case f.DryRun && len(report.Changes) == 0:
		out.printf("Nothing would change.\n")
	case f.DryRun:
		showChanges(out, report.Changes, f.Diff)
	case f.Yes:
		showChanges(out, slices.DeleteFunc(slices.Clone(report.Changes), notMade), f.Diff)
	case len(report.Changes) > 0:
		out.printf("\n") // after the question
	}
	showManual(out, report.Manual)
	showNotices(out, report.Notices)
	if f.DryRun && !f.Diff && len(report.Changes) > 0 {
		out.printf("Nothing was changed. Add --diff to see the lines.\n")
	}
}

func showChanges(out *output, changes []why.FileChange, withDiffs bool) {
	changes = foldHooks(changes)
	width := 0
	for _, change := range changes {
		width = max(width, term.Width(term.Escape(change.Path))+2)
	}
	for _, change := range changes {
		if withDiffs {
			showDiff(out, change)
		} else {
			out.hang(out.column(term.Cyan, change.Path, width), width, term.Plain, change.Summary)
		}
	}
	if len(changes) > 0 {
		out.printf("\n")
	}
}

// foldHooks makes one line of the hooks that undergo the same change in one folder.
func foldHooks(changes []why.FileChange) (folded []why.FileChange) {
	name := func(c why.FileChange) string { return path.Base(c.Path) }
	plural := func(c why.FileChange) string { return strings.Replace(c.Summary, name(c)+" hook", "hooks", 1) }
	alike := func(a, b why.FileChange) bool {
		return a.Hook && b.Hook && plural(a) == plural(b) && path.Dir(a.Path) == path.Dir(b.Path)
	}
	for i, c := range changes {
		if slices.ContainsFunc(changes[:i], func(earlier why.FileChange) bool { return alike(earlier, c) }) {
			continue
		}
		if all := lists.Filter(changes, func(other why.FileChange) bool { return alike(other, c) }); len(all) > 1 {
			c.Summary = plural(c) + ": " + strings.Join(lists.Map(all, name), ", ")
			c.Path = path.Dir(c.Path) + "/"
		}
		folded = append(folded, c)
	}
	return folded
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
