package why

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
)

// ExportRequest says where the Markdown export goes.
type ExportRequest struct {
	// Output is the file to write, by default decisions.md at the root.
	Output string
	// Check only compares, and writes nothing.
	Check bool
}

// Exported is the result of an export.
type Exported struct {
	Path      string `json:"path"`
	Decisions int    `json:"count"`
	// Changed reports whether the file was, or with Check is, out of date.
	Changed bool `json:"changed"`
}

// Export writes the record as Markdown. It keeps the entries whose source this
// clone lacks, and never overwrites a file that it did not write.
func (r *Repo) Export(ctx context.Context, request ExportRequest) (Exported, error) {
	file := r.inTree(anchor.Export)
	if request.Output != "" {
		if file = request.Output; !filepath.IsAbs(file) {
			file = filepath.Join(r.git.Root, r.git.Prefix, file)
		}
	}
	plan, err := answer(ctx, r, need{}, func(s *session) (exportPlan, error) {
		s.warnOfDamage()
		return s.planExport(file)
	})
	if err == nil && !request.Check {
		err = plan.write()
	}
	result := Exported{Path: file, Decisions: plan.entries, Changed: plan.outdated() || !request.Check && plan.old == nil}
	if name, outside := r.relative(file); outside == nil {
		result.Path = name
	}
	return result, err
}

// Markdown returns the text that [Repo.Export] would write to decisions.md.
func (r *Repo) Markdown(ctx context.Context) ([]byte, error) {
	return answer(ctx, r, need{}, func(s *session) ([]byte, error) {
		old, _ := readExport(s.inTree(anchor.Export)) // someone else's file has nothing to keep
		return markdown.Render(s.exportEntries(old)), nil
	})
}

// exportPlan is an export that is ready to be written.
type exportPlan struct {
	file      string
	old, text []byte
	entries   int
	verdict   verdict
}

func (s *session) planExport(file string) (exportPlan, error) {
	old, err := readExport(file)
	if err != nil {
		return exportPlan{}, err
	}
	entries := s.exportEntries(old)
	plan := exportPlan{file: file, old: old, text: markdown.Render(entries), entries: len(entries), verdict: s.exportVerdict()}
	if line, _, _ := bytes.Cut(old, []byte("\n")); bytes.HasSuffix(line, []byte("\r")) {
		plan.text = bytes.ReplaceAll(plan.text, []byte("\n"), []byte("\r\n"))
	}
	return plan, nil
}

func (p exportPlan) outdated() bool {
	return !bytes.Equal(bytes.TrimPrefix(p.old, []byte("\ufeff")), p.text) && (p.old != nil || p.entries > 0)
}

func (p exportPlan) write() error {
	if p.outdated() || p.old == nil {
		if err := atomicfile.Write(p.file, p.text, 0o666); err != nil {
			return fmt.Errorf("cannot write the export: %w", err)
		}
	}
	p.verdict.remember(false, byStat(p.file), byContent(p.text))
	return nil
}

var errForeign = errors.New("was not written by git-why, and stays as it is: move it, or export elsewhere with --output")

// readExport returns nil if there is no such file.
func readExport(file string) ([]byte, error) {
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var data []byte
	if err == nil && info.Mode().IsRegular() {
		data, err = os.ReadFile(file)
	}
	if err == nil && (data == nil || len(data) > 0 && !markdown.IsOurs(data)) {
		return nil, fmt.Errorf("%q %w", filepath.Base(file), errForeign)
	}
	return data, err
}

func (s *session) exportIsOurs() bool {
	_, err := readExport(s.inTree(anchor.Export))
	return err == nil
}

// exportsHere reports whether this branch keeps its export up to date unasked.
func (s *session) exportsHere() bool {
	return s.settings.Export == settings.ExportAlways || s.settings.Export == settings.ExportDefaultBranch && s.refs.OnDefault()
}

// planRefresh returns what refreshes the export after a change to the record.
// By default it leaves a clean tree clean, and pull requests free of the file.
func (s *session) planRefresh(ctx context.Context) func() (path string, err error) {
	nothing := func() (string, error) { return "", nil }
	if !s.exportsHere() {
		return nothing
	}
	if s.settings.Export != settings.ExportAlways {
		dirty, err := history.Dirty(ctx, s.git, true)
		if err != nil || len(dirty) == 0 {
			return nothing
		}
	}
	plan, err := s.planExport(s.inTree(anchor.Export))
	if errors.Is(err, errForeign) || err == nil && (!plan.outdated() || plan.old == nil && s.exportIsSparse(ctx)) {
		return nothing
	}
	return func() (string, error) {
		if err != nil {
			return "", err
		}
		if plan.entries == 0 && !s.exportIsTracked() {
			return anchor.Export, os.Remove(plan.file)
		}
		return anchor.Export, plan.write()
	}
}

func (s *session) exportIsTracked() bool {
	kind, _ := s.reader.Kind(s.refs.Head, anchor.Export) // unreadable is as good as absent
	return kind != ""
}

// exportIsSparse reports whether a sparse checkout leaves the export out.
func (s *session) exportIsSparse(ctx context.Context) bool {
	out, _ := s.git.Run(ctx, "ls-files", "-t", "--", anchor.Export) // no answer, not left out
	return slices.Contains(out[:min(len(out), 1)], 'S')
}
