// Package secret recognises credentials in prose, so that they stay out of
// commit messages, which cannot be taken back once pushed.
package secret

import (
	"regexp"
	"strings"
)

// Find reports whether text holds what looks like a credential, and names its
// kind with an article, as in "a GitHub token". It never returns the secret.
func Find(text string) (kind string, found bool) {
	lower := strings.ToLower(text)
	for _, r := range rules() {
		if !r.isHinted(lower) {
			continue
		}
		for _, match := range r.pattern().FindAllStringSubmatch(text, -1) {
			if r.isReal(match[len(match)-1]) {
				return r.kind, true
			}
		}
	}
	return "", false
}

// rule describes one kind of credential.
type rule struct {
	kind string
	// hints are lower-case strings, one of which every match contains. They
	// spare ordinary text the cost of compiling the pattern.
	hints   []string
	pattern func() *regexp.Regexp
	// isReal judges the pattern's last group, or else its whole match.
	isReal func(string) bool
}

func (r rule) isHinted(lower string) bool {
	for _, hint := range r.hints {
		if strings.Contains(lower, hint) {
			return true
		}
	}
	return false
}
