package markdown

import (
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/internal/text/unseen"
	"github.com/gitwhy/git-why/internal/text/weblink"
)

// Escape returns Markdown that shows text as it is, within a line: no HTML,
// link or emphasis comes alive. Simple code spans stay code spans.
func Escape(text string) string { return escape(text, false) }

// Link returns a link that can be clicked if that is safe, and otherwise its text.
func Link(link string) string {
	if weblink.IsSafe(link) {
		return "<" + link + ">"
	}
	return Escape(link)
}

// pair joins a name and an optional value so that [cutPair] splits them again.
func pair(name, value string) string {
	name, value = escape(name, true), Escape(value)
	if value == "" {
		return name
	}
	return name + ": " + value
}

// escape also protects each colon-space if isName is set.
func escape(s string, isName bool) string {
	s = visible(s)
	var b strings.Builder
	done := 0
	for i := 0; i < len(s); i++ {
		if s[i] >= 'a' && s[i] <= 'z' || s[i] == ' ' {
			continue
		}
		if n := simpleSpan(s, i); n > 0 {
			i += n - 1
		} else if safe := substitute(s, i, isName); safe != "" {
			b.WriteString(s[done:i])
			b.WriteString(safe)
			done = i + 1
		}
	}
	if done == 0 {
		return s
	}
	return b.String() + s[done:]
}

// visible drops what cannot be seen, or spells it out where that is all of s.
func visible(s string) string {
	if cleaned := unseen.Clean(s); cleaned != "" {
		return cleaned
	}
	return unseen.Escape(decision.Clean(s))
}

// simpleSpan returns the length of the code span at s[i] if it is safe to keep
// even where Markdown is rendered badly, and otherwise 0.
func simpleSpan(s string, i int) int {
	if s[i] != '`' || at(s, i-1) == '`' {
		return 0
	}
	code, rest, closed := strings.Cut(s[i+1:], "`")
	if !closed || code == "" || code != strings.TrimSpace(code) || strings.HasPrefix(rest, "`") || strings.Contains(code, "<") {
		return 0
	}
	return len(code) + 2
}

// substitute returns what to write for s[i], or "" if it is harmless there.
func substitute(s string, i int, isName bool) string {
	before, after := at(s, i-1), at(s, i+1)
	var live bool
	switch s[i] {
	case '<':
		if after != ' ' && !strings.HasPrefix(s[i:], "<= ") {
			return "&lt;"
		}
	case '&':
		if entityLength(s[i:]) > 0 {
			return "&amp;"
		}
	case '\\', '`', '*', '[', ']', '~':
		live = true
	case '_':
		live = !isAlnum(before) || !isAlnum(after)
	case '#':
		live = i == len(s)-1
	case '$':
		live = strings.Count(s, "$") > 1
	case ':':
		live = strings.HasPrefix(s[i:], "://") || isName && after == ' '
	case '.':
		live = i >= 3 && strings.EqualFold(s[i-3:i], "www")
	case '@':
		live = before != 0 && before != ' ' && isAlnum(after)
	}
	if live {
		return `\` + s[i:i+1]
	}
	return ""
}

// escapeStart keeps escaped text from opening a block of its own.
func escapeStart(s string) string {
	if s != "" && strings.IndexByte("#>-+=", s[0]) >= 0 {
		return `\` + s
	}
	return s
}

// Code returns a path or an id as a code span. It is C-quoted where git would
// quote it, and where it holds a backtick, a "<" or two spaces in a row.
func Code(name string) string {
	name = cquote.Quote(name)
	if strings.ContainsAny(name, "`<") || strings.Contains(name, "  ") {
		if name[0] != '"' {
			name = `"` + name + `"`
		}
		name = strings.NewReplacer("`", `\140`, "<", `\074`, "  ", `\040\040`).Replace(name)
	}
	return "`" + name + "`"
}

func codes(names []string) string {
	spans := make([]string, len(names))
	for i, name := range names {
		spans[i] = Code(name)
	}
	return strings.Join(spans, ", ")
}

func at(s string, i int) rune {
	if i < 0 || i >= len(s) {
		return 0
	}
	return rune(s[i])
}

func isAlnum(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}
