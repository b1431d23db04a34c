package message

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/text/pattern"
)

// Request is a pull request, or what GitLab calls a merge request.
type Request struct {
	Number int
	// Title is empty if the message does not have it.
	Title string
	// MayBeIssue is set for a number that only the subject has, as "(#12)".
	MayBeIssue bool
	// Project is set if the message names it, as "owner/name".
	Project string
}

var (
	// requestSubjects name the number, and some the title.
	requestSubjects = pattern.Lazy(`^(?:Merge pull request #(?P<number>\d+)\b|Merge pull request '(?P<title>.*)' \(#(?P<number>\d+)\) from |` +
		`Merged in \S+ \(pull request #(?P<number>\d+)\)|(?:Pull request #|Merged PR )(?P<number>\d+): (?P<title>.*)|(?:Auto merge of|Rollup merge of|Merge) #(?P<number>\d+)\b|` +
		`(?P<title>.*?) *\((?:#|!|GH-|pull request #)(?P<number>\d+)\)\.?$)`)
	requestTrailer = pattern.Lazy(`(?m)^(?:See merge request ([\w./-]*)!|(?i:PR-URL|Pull[- ]Request(?: resolved)?|Reviewed-on|Part-of): <?https?://\S+/(?:pulls?|merge_requests)/)(\d+)>?\s*$`)
	mergeSubject   = pattern.Lazy(`^(?:Merge|Merged in|Auto merge|Rollup merge) `)
)

// RequestOf returns the request that a message says it merges or squashes.
func RequestOf(subject, body string) (r Request, found bool) {
	parts := map[string]string{}
	for i, text := range requestSubjects().FindStringSubmatch(subject) {
		name := requestSubjects().SubexpNames()[i]
		parts[name] = cmp.Or(parts[name], text)
	}
	r.MayBeIssue = strings.Contains(subject, "(#") && !IsMergeSubject(subject)
	if match := requestTrailer().FindStringSubmatch(body); match != nil {
		r.Project, parts["number"], r.MayBeIssue = match[1], match[2], false
	}
	number, err := strconv.Atoi(parts["number"])
	if err != nil || number == 0 {
		return Request{}, false
	}
	r.Number, r.Title = number, cmp.Or(parts["title"], Title(subject, body))
	return r, true
}

// Title is the subject, unless that only says what was merged. A hosting service
// then puts the request's title first in the body.
func Title(subject, body string) string {
	if !IsMergeSubject(subject) {
		return subject
	}
	const longest = 200
	first, _, _ := strings.Cut(strings.TrimSpace(Written(body)), "\n\n")
	if strings.Contains(first, "\n") || len(first) > longest {
		return ""
	}
	return first
}

// IsMergeSubject reports whether a subject is one that git or a hosting service gives to a merge.
func IsMergeSubject(subject string) bool { return mergeSubject().MatchString(subject) }
