// Package cquote quotes and unquotes paths in the C style that git uses, and
// quotes words for a shell.
package cquote

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	escaped = "\a\b\t\n\v\f\r\"\\"
	letters = `abtnvfr"\`
)

// Quote returns path as it is, or in double quotes if it holds a colon, a
// quote, a backslash, anything unprintable, or a space at either end.
func Quote(path string) string {
	if !needsQuotes(path) {
		return path
	}
	var b strings.Builder
	b.WriteByte('"')
	for len(path) > 0 {
		r, size := utf8.DecodeRuneInString(path)
		switch i := strings.IndexRune(escaped, r); {
		case i >= 0:
			b.WriteString(`\` + letters[i:i+1])
		case isPlain(r):
			b.WriteRune(r)
		default:
			for _, c := range []byte(path[:size]) {
				fmt.Fprintf(&b, `\%03o`, c)
			}
		}
		path = path[size:]
	}
	b.WriteByte('"')
	return b.String()
}

func isPlain(r rune) bool { return r != utf8.RuneError && unicode.IsPrint(r) }

func needsQuotes(path string) bool {
	return strings.HasPrefix(path, " ") || strings.HasSuffix(path, " ") ||
		strings.ContainsFunc(path, func(r rune) bool { return r == ':' || r == '"' || r == '\\' || !isPlain(r) })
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
