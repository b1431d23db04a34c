package review

import (
	"regexp"
	"sync"

	"github.com/gitwhy/git-why/internal/source"
)

var (
	digestPattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[0-9a-fA-F]{32,}\b|\bsha\d+-[\w+/=]{32,}`) })
	versionPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+(?:\.\d+){2,}(?:-[a-z]+\.?\d*)?`) })
	releasePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:\w+(?:\(.*?\))?: )?(?:(?:prepare |cut )?(?:release|version)|bump(?: the)? version|v?\d+\.\d+)\b|^\w+\(release\)`)
	})
)

// Stamps are the lost lines of a file in which only a digest or a version
// number changes. Such bookkeeping comes along with all kinds of work.
type Stamps struct{ digests, versions map[int]bool }

// Stamps takes a file that has been through [Compare].
func (f *File) Stamps() Stamps {
	return Stamps{digests: f.restamped(digestPattern()), versions: f.restamped(versionPattern())}
}

// Routine reports whether losing line is no news to the commit with this subject
// that wrote it. Another version undoes a pin, but is the expected end of a release.
func (s Stamps) Routine(line int, subject string) bool {
	return s.digests[line] || s.versions[line] && releasePattern().MatchString(subject)
}

// restamped returns the lost lines that equal a fresh one but for what stamp matches.
func (f *File) restamped(stamp *regexp.Regexp) map[int]bool {
	key := func(line string) uint64 { return source.Key(stamp.ReplaceAllString(line, "0")) }
	fresh, found := map[uint64]bool{}, map[int]bool{}
	for _, n := range f.Fresh {
		fresh[key(f.New[n-1])] = true
	}
	for _, n := range f.Lost {
		found[n] = fresh[key(f.Old[n-1])]
	}
	return found
}
