package message

import (
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

// A Reference is a page that a message names: by its URL, or as an issue.
type Reference struct {
	URL string
	// Project is set for an issue of another project, as "owner/name".
	Project string
	Number  int
	// IsRequest is set for GitLab's "!12".
	IsRequest bool
}

var (
	reference = pattern.Lazy("(https?://[^\\s<>\"`]+)|(?:^|[\\s(\\[,])(?:([\\w-]+/[\\w.-]+)?([#!])|(?i:gh-))([1-9]\\d{0,6})\\b")
	// counted is what comes before a number that is no issue's.
	counted     = pattern.Lazy(`(?i)\b(?:case|step|stage|patch|test|item|point|commit|line|parent|rule|option|frame|message|colou?r:?)$`)
	linkTrailer = pattern.Lazy(`(?im)^(?:link|bug|fixes|closes|resolves|refs?|issue|see|bug-url|closes-bug): .*$`)
	image       = pattern.Lazy(`!\[[^\]]*\]\([^)]*\)|<(?:img|video) [^>]*>|https://\S*(?:user-attachments|githubusercontent\.com|/assets/\d+/)\S*|🤖 Generated with.*`)
	closing     = pattern.Lazy(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)\b:? *(?:issue *)?(?:[\w./-]*#\d|gh-\d|<?https?://\S+/issues/\d)`)
)

// References returns what a message names, in its order. Pictures, and what only
// a template, a log or code names, are left out.
func References(subject, body string) (found []Reference) {
	body = body[:min(len(body), longestRead)]
	text := subject
	for _, lines := range blocks(Written(body)) {
		text += "\n" + strings.Join(beforeOutput(lines), "\n")
	}
	text += "\n" + strings.Join(linkTrailer().FindAllString(between(body, "<!--", "-->"), -1), "\n")
	text = image().ReplaceAllString(text, "")
	for _, at := range reference().FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[max(at[2*n], 0):max(at[2*n+1], 0)] }
		number, _ := strconv.Atoi(group(4)) // none for a URL
		if number == 0 || !counted().MatchString(text[max(0, at[0]-10):at[0]]) {
			found = append(found, Reference{URL: trimURL(group(1)), Project: group(2), Number: number, IsRequest: group(3) == "!"})
		}
	}
	return lists.Unique(found)
}

// trimURL takes off the punctuation of the sentence around a URL.
func trimURL(url string) string {
	url, _, _ = strings.Cut(url, "](")
	for {
		url = strings.TrimRight(url, ".,:;!?'*]")
		if !strings.HasSuffix(url, ")") || strings.Count(url, ")") <= strings.Count(url, "(") {
			return url
		}
		url = url[:len(url)-1]
	}
}

// ClosesIssue reports whether a message says that it settles an issue.
func ClosesIssue(message string) bool { return closing().MatchString(message) }
