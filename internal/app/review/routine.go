package review

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/text/pattern"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

var (
	digestPattern = pattern.Lazy(`\b[0-9a-fA-F]{32,}\b(?: +# *v?[\d.]+)?|\bsha\d+-[\w+/=]{32,}`)
	// A number with one dot or none is a version only where it is marked as one.
	versionPattern = pattern.Lazy(`[\^~v]?\d+(?:\.\d+){2,}(?:-[a-z]+\.?\d*)?|(?:@v?|\bv|[=~>]=|[\^~])\d+(?:\.\d+)*|"\d+\.\d+"`)
	addressPattern = pattern.Lazy(`\b\d+\.\d+\.\d+\.\d+\b`)
	numberPattern  = pattern.Lazy(`\d+`)
	releasePattern = pattern.Lazy(`(?i)\b(?:release|bump|update|upgrade|deps|dependenc)|^(?:\w+(?:\(.*?\))?: )?(?:version|v?\d+\.\d+)\b`)
	pinPattern     = pattern.Lazy(`(?i)\b(?:pin|hold|held|stay|freez|frozen|downgrad|lock)`)
)

// isRoutine reports whether an edit only renews a digest, or raises a version
// that the decision did not hold down.
func (e edit) isRoutine(decided part) bool {
	if e.first != e.last {
		return false
	}
	was, is := e.old.Code(e.Line), e.file.Code(e.first)
	sameBut := func(varying *regexp.Regexp) bool {
		return compare.SameText(varying.ReplaceAllString(was, "0"), varying.ReplaceAllString(is, "0"))
	}
	if sameBut(digestPattern()) {
		return true
	}
	said := e.Entry.Text + " " + strings.Join(e.Entry.Constraints, " ")
	switch {
	case !sameBut(versionPattern()) || addressPattern().MatchString(was) || isLower(is, was) || pinPattern().MatchString(said):
		return false
	case releasePattern().MatchString(said):
		return true
	}
	version := strings.Trim(versionPattern().FindString(was), `@v=~>^"`)
	lowered := len(decided.added) == 1 && len(decided.removed) == 1 && isLower(decided.added[0].Text, decided.removed[0].Text)
	return !lowered && !strings.Contains(said, version)
}

// isLower compares the first three numbers of two texts.
func isLower(a, b string) bool {
	numbers := func(text string) []int {
		return lists.Map(numberPattern().FindAllString(text, 3), func(digits string) int {
			n, _ := strconv.Atoi(digits) // one that is too long is the largest
			return n
		})
	}
	return slices.Compare(numbers(a), numbers(b)) < 0
}
