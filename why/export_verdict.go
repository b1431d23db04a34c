package why

import (
	"fmt"
	"hash/crc32"
	"os"
	"strconv"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/markdown"
)

// exportIsOutdated reports whether decisions.md exists and lags behind the record.
func (s *session) exportIsOutdated() bool {
	file, v := s.inTree(anchor.Export), s.exportVerdict()
	if outdated, known := v.recall(byStat(file)); known {
		return outdated
	}
	text, _ := readExport(file) // someone else's file is never outdated
	if text == nil {
		return false
	}
	outdated, known := v.recall(byContent(text))
	if !known {
		outdated = s.lacksNewest(text)
	}
	if !known && !outdated {
		plan, err := s.planExport(file)
		outdated = err == nil && plan.outdated()
	}
	v.remember(outdated, byStat(file), byContent(text))
	return outdated
}

func (s *session) lacksNewest(text []byte) bool {
	for newest := range s.ix.Newest() {
		return newest.InForce(s.now) && !markdown.Mentions(text, newest.ID)
	}
	return false
}

// exportVerdict remembers whether an export is out of date for one state of the
// record, which spares status from rendering it and, as a rule, from reading it.
func (s *session) exportVerdict() verdict {
	return verdict{file: s.private("cache", "export"), given: strconv.FormatUint(s.ix.Digest(), 16)}
}

func byContent(text []byte) string { return fmt.Sprintf("%x/%d", crc32.ChecksumIEEE(text), len(text)) }

func byStat(file string) string {
	info, err := os.Lstat(file)
	if err != nil {
		return "missing"
	}
	return fmt.Sprintf("%x/%d/%d", crc32.ChecksumIEEE([]byte(file)), info.Size(), info.ModTime().UnixNano())
}
