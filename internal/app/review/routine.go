package review

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/internal/lines/source"
)

var (
	digestPattern = lazyPattern(`\b[0-9a-fA-F]{32,}\b(?: +# *v?[\d.]+)?|\bsha\d+-[\w+/=]{32,}`)
	// A number with one dot is a version only where it is marked as one.
	versionPattern = lazyPattern(`[\^~v]?\d+(?:\.\d+){2,}(?:-[a-z]+\.?\d*)?|(?:@v?|\bv|[=~>]=|[\^~])\d+(?:\.\d+)*|"\d+(?:\.\d+)?"`)
	releasePattern = lazyPattern(`(?i)\b(?:release|bump|update|upgrade|deps|dependenc)|^(?:\w+(?:\(.*?\))?: )?(?:version|v?\d+\.\d+)\b`)
	pinPattern     = lazyPattern(`(?i)\b(?:pin|hold|held|stay|freez|frozen|downgrad|lock)`)
)

func lazyPattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// isRoutine reports whether an edit only renews a digest, or a version that the
// decision did not choose.
func (e edit) isRoutine(decided part) bool {
	if e.first != e.last {
		return false
	}
	was, is := e.old.Code(e.Line), e.file.Code(e.first)
	sameBut := func(pattern *regexp.Regexp) bool {
		return source.Key(pattern.ReplaceAllString(was, "0")) == source.Key(pattern.ReplaceAllString(is, "0"))
	}
	if sameBut(digestPattern()) {
		return true
	}
	said := e.Entry.Text + " " + strings.Join(e.Entry.Constraints, " ")
	switch {
	case !sameBut(versionPattern()) || pinPattern().MatchString(said):
		return false
	case releasePattern().MatchString(said):
		return true
	}
	version := strings.Trim(versionPattern().FindString(was), `@v=~>^"`)
	chose := len(decided.added) == 1 && strings.Contains(decided.added[0].Text, version)
	return !chose && !strings.Contains(said, version)
}
