package export

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"strconv"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// IsOutdated reports whether decisions.md exists and lags behind the record.
func IsOutdated(s *snapshot.Snapshot) (bool, error) {
	file := s.InTree(exportfile.Path)
	cached := outdatedCache(s)
	if outdated, known := cached.Get(byStat(file)); known {
		return outdated, nil
	}
	text, err := session.ReadExport(file)
	if errors.Is(err, session.ErrForeignFile) {
		return false, nil
	}
	if err != nil || text == nil {
		return false, err
	}
	outdated, known := cached.Get(byContent(text))
	if !known {
		outdated = differs(s, file, text)
	}
	cached.Put(outdated, byStat(file), byContent(text))
	return outdated, nil
}

// differs tries the cheap answers first. A file that is just what the record gives
// has nothing of its own to keep, and so need not be parsed.
func differs(s *snapshot.Snapshot, file string, text []byte) bool {
	switch {
	case lacksNewest(s, text):
		return true
	case markdown.IsRendering(text, knownEntries(s, nil)):
		return false
	}
	return planFrom(s, file, text).outdated()
}

func lacksNewest(s *snapshot.Snapshot, text []byte) bool {
	for newest := range s.Index.Newest() {
		return newest.InForce(s.Now) && !markdown.Mentions(text, newest.ID)
	}
	return false
}

// outdatedCache remembers whether an export is out of date for one state of the
// record, which spares status from rendering it and, as a rule, from reading it.
func outdatedCache(s *snapshot.Snapshot) cache.Bool {
	return cache.Bool{File: s.Private("cache", "export"), Given: strconv.FormatUint(s.Index.Digest(), 16)}
}

func byContent(text []byte) string { return fmt.Sprintf("%x/%d", crc32.ChecksumIEEE(text), len(text)) }

func byStat(file string) string {
	info, err := os.Lstat(file)
	if err != nil {
		return "missing"
	}
	return fmt.Sprintf("%x/%d/%d", crc32.ChecksumIEEE([]byte(file)), info.Size(), info.ModTime().UnixNano())
}
