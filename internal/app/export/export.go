// Package export writes the record as Markdown, and keeps decisions.md up to date.
package export

import (
	"bytes"
	"context"
	"fmt"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
)

// Request says where the export goes. See why.ExportRequest.
type Request struct {
	Output string
	Check  bool
}

// Result says what was exported. See why.Exported.
type Result struct {
	Path      string
	Decisions int
	Changed   bool
}

// Run writes the record as Markdown. It keeps the entries whose source this
// clone lacks, and never overwrites a file that it did not write.
func Run(ctx context.Context, r *session.Repo, request Request) (Result, error) {
	file := r.InTree(anchor.Export)
	if request.Output != "" {
		file = r.Absolute(request.Output)
	}
	p, err := snapshot.With(ctx, r, snapshot.Options{}, func(s *snapshot.Snapshot) (plan, error) {
		s.WarnOfDamage()
		return newPlan(s, file)
	})
	if err == nil && !request.Check {
		err = p.write()
	}
	result := Result{Path: file, Decisions: p.entries, Changed: p.outdated() || !request.Check && p.old == nil}
	if name, outside := r.Relative(file); outside == nil {
		result.Path = name
	}
	return result, err
}

// Markdown returns the text that [Run] would write to decisions.md.
func Markdown(ctx context.Context, r *session.Repo) ([]byte, error) {
	return snapshot.With(ctx, r, snapshot.Options{}, func(s *snapshot.Snapshot) ([]byte, error) {
		old, _ := session.ReadExport(s.InTree(anchor.Export)) // someone else's file has nothing to keep
		return markdown.Render(exportEntries(s, old)), nil
	})
}

// plan is an export that is ready to be written.
type plan struct {
	file      string
	old, text []byte
	entries   int
	cache     cache.Bool
}

func newPlan(s *snapshot.Snapshot, file string) (plan, error) {
	old, err := session.ReadExport(file)
	if err != nil {
		return plan{}, err
	}
	entries := exportEntries(s, old)
	p := plan{file: file, old: old, text: markdown.Render(entries), entries: len(entries), cache: outdatedCache(s)}
	if line, _, _ := bytes.Cut(old, []byte("\n")); bytes.HasSuffix(line, []byte("\r")) {
		p.text = bytes.ReplaceAll(p.text, []byte("\n"), []byte("\r\n"))
	}
	return p, nil
}

func (p plan) outdated() bool {
	return !bytes.Equal(bytes.TrimPrefix(p.old, []byte("\ufeff")), p.text) && (p.old != nil || p.entries > 0)
}

func (p plan) write() error {
	if p.outdated() || p.old == nil {
		if err := atomicfile.Write(p.file, p.text, 0o666); err != nil {
			return fmt.Errorf("cannot write the export: %w", err)
		}
	}
	p.cache.Put(false, byStat(p.file), byContent(p.text))
	return nil
}

func IsOurs(s *session.Session) bool {
	_, err := session.ReadExport(s.InTree(anchor.Export))
	return err == nil
}
