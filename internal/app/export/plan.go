package export

import (
	"bytes"
	"fmt"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
)

// plan is an export that is ready to be written.
type plan struct {
	file      string
	old, text []byte
	entries   int
	cache     cache.Bool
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

func newPlan(s *snapshot.Snapshot, file string) (plan, error) {
	old, err := session.ReadExport(file)
	if err != nil {
		return plan{}, err
	}
	return planFrom(s, file, old), nil
}

// planFrom keeps the line endings of the old text.
func planFrom(s *snapshot.Snapshot, file string, old []byte) plan {
	entries := exportEntries(s, old)
	p := plan{file: file, old: old, text: markdown.Render(entries), entries: len(entries), cache: outdatedCache(s)}
	if line, _, _ := bytes.Cut(old, []byte("\n")); bytes.HasSuffix(line, []byte("\r")) {
		p.text = bytes.ReplaceAll(p.text, []byte("\n"), []byte("\r\n"))
	}
	return p
}
