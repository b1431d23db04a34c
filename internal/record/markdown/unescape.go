package markdown

import (
	"html"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/cquote"
)

const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// unescape is the inverse of [Escape]. It also reads the other escapes and
// entities that a formatter may put in place of ours.
func unescape(s string) string {
	if !strings.ContainsAny(s, `\&`) {
		return decision.Clean(s)
	}
	var b strings.Builder
	for s != "" {
		n := tokenLength(s)
		switch {
		case n > 1 && s[0] == '\\':
			b.WriteByte(s[1])
		case n > 1 && s[0] == '&':
			b.WriteString(html.UnescapeString(s[:n]))
		default:
			b.WriteString(s[:n])
		}
		s = s[n:]
	}
	return decision.Clean(b.String())
}

// parseLink is the inverse of [Link].
func parseLink(s string) string {
	if strings.HasPrefix(s, "<") && strings.HasSuffix(s, ">") {
		return decision.Clean(s[1 : len(s)-1])
	}
	return unescape(s)
}

// tokenLength measures the escape, entity, code span or byte that opens s.
func tokenLength(s string) int {
	switch s[0] {
	case '\\':
		if len(s) > 1 && strings.IndexByte(punctuation, s[1]) >= 0 {
			return 2
		}
	case '&':
		return max(1, entityLength(s))
	case '`':
		return strings.IndexByte(s[1:], '`') + 2
	}
	return 1
}

// entityLength measures what looks like "&name;" or "&#1;" at the start of s.
func entityLength(s string) int {
	end := 1 + strings.IndexFunc(s[1:], func(r rune) bool { return r != '#' && !isAlnum(r) })
	if end > 1 && s[end] == ';' {
		return end + 1
	}
	return 0
}

// cutPair splits s at its first colon-space outside escapes and code spans.
func cutPair(s string) (name, value string) {
	for i := 0; i < len(s); i += tokenLength(s[i:]) {
		if strings.HasPrefix(s[i:], ": ") {
			return unescape(s[:i]), unescape(s[i+2:])
		}
	}
	return unescape(s), ""
}

// parseCodes returns the names in the code spans of s.
func parseCodes(s string) []string {
	var names []string
	for {
		_, s, _ = strings.Cut(s, "`")
		name, rest, closed := strings.Cut(s, "`")
		if !closed {
			return names
		}
		if name != "" {
			names = append(names, cquote.Unquote(name))
		}
		s = rest
	}
}
