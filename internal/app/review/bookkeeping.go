package review

import (
	"regexp"
	"sync"

	"github.com/gitwhy/git-why/internal/lines/source"
)

var (
	digestPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b[0-9a-fA-F]{32,}\b(?: +# *v?[\d.]+)?|\bsha\d+-[\w+/=]{32,}`)
	})
	versionPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+(?:\.\d+){2,}(?:-[a-z]+\.?\d*)?`) })
	importPattern  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(?:import\s|from\s+\S+\s+import\s|#include\s|use\s+\w+::|using\s+[\w.]+;)`)
	})
	releasePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:\w+(?:\(.*?\))?: )?(?:(?:prepare |cut )?(?:release|version)|bump(?: the)? version|v?\d+\.\d+)\b|^\w+\(release\)`)
	})
)

// Bookkeeping knows the lost lines of a file that come along with all kinds of
// work: imports, and lines in which only a digest or a version number changes.
type Bookkeeping struct {
	file              *File
	digests, versions map[int]bool
}

// Bookkeeping takes a file that has been through [Compare].
func (f *File) Bookkeeping() Bookkeeping {
	return Bookkeeping{file: f, digests: f.restamped(digestPattern()), versions: f.restamped(versionPattern())}
}

// Routine reports whether losing line is no news to the commit with this subject
// that wrote it. Another version undoes a pin, but is the expected end of a release.
func (b Bookkeeping) Routine(line int, subject string) bool {
	return b.digests[line] || importPattern().MatchString(b.file.Old[line-1]) || b.versions[line] && releasePattern().MatchString(subject)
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
