// Package cquote quotes and unquotes paths in the C style that git uses, and
// quotes words for a shell.
package cquote

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gitwhy/git-why/internal/text/unseen"
)

const (
	escaped = "\a\b\t\n\v\f\r\"\\"
	letters = `abtnvfr"\`
)

// Quote returns path as it is, or in double quotes if it holds a colon, a
// quote, a backslash, anything that cannot be seen, or a space at either end.
func Quote(path string) string {
	var b strings.Builder
	for rest := path; rest != ""; {
		var seen, char string
		seen, char, rest = unseen.Cut(rest)
		for _, r := range seen {
			if needsEscape(r) {
				escape(&b, string(r))
			} else {
				b.WriteRune(r)
			}
		}
		escape(&b, char)
	}
	if b.Len() == len(path) && !strings.Contains(path, ":") && strings.Trim(path, " ") == path {
		return path
	}
	return `"` + b.String() + `"`
}

// needsEscape spares the joiners of emoji and scripts, which are not printable by themselves.
func needsEscape(r rune) bool {
	return r == '"' || r == '\\' || r == utf8.RuneError || !unicode.IsPrint(r) && !unicode.Is(unicode.Cf, r)
}

func escape(b *strings.Builder, char string) {
	for _, c := range []byte(char) {
		if i := strings.IndexByte(escaped, c); i >= 0 {
			b.WriteString(`\` + letters[i:i+1])
		} else {
			fmt.Fprintf(b, `\%03o`, c)
		}
	}
}

// Cut reads the quoted path at the start of s, and returns what follows it.
// It reports false if s does not start with one.
func Cut(s string) (path, rest string, ok bool) {
	rest, ok = strings.CutPrefix(s, `"`)
	var b strings.Builder
	for ok && rest != "" {
		switch c := rest[0]; c {
		case '"':
			return b.String(), rest[1:], true
		case '\\':
			c, rest, ok = unescape(rest[1:])
			b.WriteByte(c)
		default:
			b.WriteByte(c)
			rest = rest[1:]
		}
	}
	return "", "", false
}

// Unquote is the inverse of [Quote], and also reads the paths that git prints.
func Unquote(s string) string {
	if path, rest, ok := Cut(s); ok && rest == "" {
		return path
	}
	return s
}

func unescape(s string) (c byte, rest string, ok bool) {
	if s == "" {
		return 0, "", false
	}
	if i := strings.IndexByte(letters, s[0]); i >= 0 {
		return escaped[i], s[1:], true
	}
	if len(s) < 3 {
		return 0, "", false
	}
	n, err := strconv.ParseUint(s[:3], 8, 8)
	return byte(n), s[3:], err == nil
}
