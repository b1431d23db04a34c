package message

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/textfile"
)

// Written returns what the author wrote in a body. It leaves out the form around
// that: records, trailers, check lists and a template's comments.
func Written(body string) string {
	var kept strings.Builder
	inForm := false
	for line := range strings.Lines(between(WithoutRecords(body), "<!--", "-->")) {
		text := strings.TrimSpace(line)
		continues := inForm && text != "" && isIndented(line) && !textfile.IsListItem(text)
		if inForm = continues || isForm(text); !inForm {
			kept.WriteString(strings.TrimRight(line, " \t\r\n"))
			kept.WriteByte('\n')
		}
	}
	return kept.String()
}

// between removes each stretch from open through end. One that does not end stays.
func between(text, open, end string) string {
	var kept strings.Builder
	for {
		before, rest, opened := strings.Cut(text, open)
		_, after, ended := strings.Cut(rest, end)
		if !opened || !ended {
			return kept.String() + text
		}
		kept.WriteString(before)
		text = after
	}
}

func isForm(line string) bool {
	return isTrailer(line) || isCheckBox(line) || hasPrefix(line, "(cherry picked from commit ", "See merge request ")
}

// isTrailer goes by the key, since a trailer can stand anywhere in a squashed
// message, and "Note: ..." at the end of one is prose.
func isTrailer(line string) bool {
	const longestKey = 30
	key, value, _ := strings.Cut(line[:min(len(line), longestKey)], ": ")
	if value == "" {
		return false
	}
	key = strings.ToLower(key)
	switch key {
	case "cc", "to", "link", "reviewers", "subscribers", "differential revision", "reviewed by", "pull request", "pull request resolved":
		return true
	case "bug", "fixes", "closes", "resolves", "ref", "refs", "issue", "see":
		return len(strings.Fields(line)) <= 3 || strings.HasSuffix(line, `")`)
	}
	_, last, isCompound := cutLast(key, "-")
	return isCompound && !strings.Contains(key, " ") && slices.Contains(
		[]string{"by", "id", "on", "url", "to", "from", "with", "request", "revid", "queue", "result", "position"}, last)
}

func isCheckBox(line string) bool {
	return textfile.IsListItem(line) && hasPrefix(strings.TrimSpace(line[2:]), "[ ]", "[x]", "[X]", "[]")
}

func isIndented(line string) bool { return hasPrefix(line, " ", "\t") }

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func cutLast(text, separator string) (before, after string, found bool) {
	at := strings.LastIndex(text, separator)
	if at < 0 {
		return text, "", false
	}
	return text[:at], text[at+len(separator):], true
}
