package why

import (
	"fmt"
	"hash/crc32"
	"os"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/anchor"
	"github.com/gitwhy/git-why/internal/atomicfile"
	"github.com/gitwhy/git-why/internal/markdown"
)

// exportIsOutdated reports whether decisions.md exists and lags behind the record.
func (s *session) exportIsOutdated() bool {
	file, v := s.inTree(anchor.Export), s.verdicts()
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
	v.remember(file, text, outdated)
	return outdated
}

func (s *session) lacksNewest(text []byte) bool {
	for newest := range s.ix.Newest() {
		return newest.InForce(s.now) && !markdown.Mentions(text, newest.ID)
	}
	return false
}

// verdicts remembers in the cache whether an export is out of date for one state
// of the record, which spares status from rendering it and, as a rule, from reading it.
type verdicts struct {
	file   string
	digest uint64
}

func (s *session) verdicts() verdicts {
	return verdicts{file: s.private("cache", "export"), digest: s.ix.Digest()}
}

func byContent(text []byte) string { return fmt.Sprintf("%x/%d", crc32.ChecksumIEEE(text), len(text)) }

func byStat(file string) string {
	info, err := os.Lstat(file)
	if err != nil {
		return "missing"
	}
	return fmt.Sprintf("%x/%d/%d", crc32.ChecksumIEEE([]byte(file)), info.Size(), info.ModTime().UnixNano())
}

func (v verdicts) line(export string, outdated bool) string {
	return strconv.FormatUint(v.digest, 16) + " " + export + " " + strconv.FormatBool(outdated) + "\n"
}

func (v verdicts) remember(file string, text []byte, outdated bool) {
	lines := v.line(byStat(file), outdated) + v.line(byContent(text), outdated)
	_ = atomicfile.WriteUnsynced(v.file, []byte(lines), 0o666) // it is only a cache
}

func (v verdicts) recall(export string) (outdated, known bool) {
	data, _ := os.ReadFile(v.file) // no file, no verdict
	outdated = strings.Contains(string(data), v.line(export, true))
	return outdated, outdated || strings.Contains(string(data), v.line(export, false))
}
