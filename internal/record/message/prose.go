package message

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gitwhy/git-why/internal/text/pattern"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// longestRead is how much of a body is looked through for prose.
const longestRead = 64 << 10

// A paragraph is a piece of prose, or a list.
type paragraph struct {
	text string
	// heading is that of its section, if that is one about reasons.
	heading string
}

var (
	headingLine = pattern.Lazy(`^(?:#{1,6} +(.+)|\*\*([^*]{1,60})\*\*:?|([A-Z][\w ']{1,30}[:?]))$`)
	reasonTitle = pattern.Lazy(`(?i)\b(why|motivations?|rationale|reasons?|problems?|background|context|alternatives?|trade-?offs?|cause)\b`)
	formTitle   = pattern.Lazy(`(?i)^\W*(?:(?:pr |final |author |review )?check ?list|test ?plan|test(?:s|ed|ing)?|how (?:to|can we|has this been|was this|did you) \w*\s?test\w*.*|` +
		`screen ?(?:shots?|casts?)\b.*|types? of changes?|to-?do|release notes?|change ?log|conflicts|before submitting.*)\W*$`)
	// asideLine is a line that stands among prose without being any.
	asideLine = pattern.Lazy(`^(?:[-=_*~]{3,}|[>|].*|!\[.*\)|</?\w+(?: [^>]*)?/?>|\[?\w{0,3}\]?:? ?<?https?://\S+|Test Plan:.*|` +
		`Reverts \S*#\d+|Merge in \S+ from \S+ to \S+|Related work items: .*|By submitting this pull request, .*|\*[^*]{1,40}:\*|` +
		`/(?:kind|sig|area|cc|assign|label|hold|priority|triage|milestone)\b.*|` +
		`commit [0-9a-f]{40,}|Author: .*<.*>|Date:   .*|🤖 Generated with.*|` +
		`(?i:(?:[-*] )?(?:(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|see(?: also)?|related(?: to)?|part of|follows|issue|pr|and)?:? ?` +
		`(?:<?https?://\S+|[\w./-]*[#!]\d+)[,. ]*)+))$`)
	// revertPhrase is what git writes, however it was wrapped.
	revertPhrase = pattern.Lazy(`(?m)^This reverts commit\s+[0-9a-f]+(?:,\s+reversing\s+changes\s+made\s+to\s+[0-9a-f]+)?(?:\.[ \t]*|$)`)
	// logHeading is how git names a merged branch above its commits.
	logHeading = pattern.Lazy(`^\* (?:\S+|.* of \S+|(?:tag|commit) '.*'(?: \(early part\))?|\S+ \(early part\)):(?: \(\d+ commits\))?\r?\n`)
	logLine    = pattern.Lazy(`^(?:\$ |>>> |Traceback \(|panic: |goroutine \d|thread '.*' panicked|error(?:\[\w+\])?: |warning: |fatal: |==\d+==|#\d+ +0x|` +
		`at \S+[ (].*\d\)?$|\[? ?\d+[.:]\d+[.:\]]|\d{4}-\d\d-\d\d[ T]\d|diff --git|@@ )`)
)

// paragraphs returns the prose of a body, without logs, code, and the sections of
// a template that say how the change was checked.
func paragraphs(body string) (found []paragraph) {
	body = Written(WithoutLog(body[:min(len(body), longestRead)]))
	var heading string
	inForm := false
	body = revertPhrase().ReplaceAllString(body, "")
	for _, lines := range blocks(withCitations(withoutFolded(body))) {
		if title, isLabel := titleOf(lines[0]); title != "" {
			heading = ""
			if reasonTitle().MatchString(title) {
				heading = lines[0]
			}
			inForm = formTitle().MatchString(title)
			if lines = lines[1:]; inForm && isLabel && len(lines) > 0 {
				inForm = false // a label, unlike a heading, is over one paragraph
				continue
			}
		}
		lines = slices.DeleteFunc(lines, func(line string) bool { return asideLine().MatchString(strings.TrimSpace(line)) })
		if lines = beforeOutput(lines); !inForm && isProse(lines) {
			found = append(found, paragraph{strings.Join(lines, "\n"), heading})
		}
	}
	return found
}

// Prose returns all of a body that a quote could come from.
func Prose(subject, body string) string { return join(proseOf(subject, body)) }

func proseOf(subject, body string) []paragraph {
	return slices.DeleteFunc(paragraphs(body), func(p paragraph) bool { return p.addsNothing(subject) })
}

// WithoutLog cuts the list of the merged commits off the body of a merge.
func WithoutLog(body string) string {
	at := 0
	for line := range strings.Lines(body) {
		if strings.HasPrefix(line, "* ") && logHeading().MatchString(line) {
			break
		}
		at += len(line)
	}
	return body[:at]
}

// blocks splits text at empty lines and before headings. It drops fenced code.
func blocks(text string) (all [][]string) {
	var lines []string
	fenced := false
	for line := range strings.SplitSeq(text+"\n", "\n") {
		isFence := strings.HasPrefix(strings.TrimSpace(line), "```") && strings.Count(line, "```") == 1
		fenced = fenced != isFence
		ends := line == "" || fenced || isFence
		if len(lines) > 0 && (ends || strings.HasPrefix(line, "##")) {
			all, lines = append(all, lines), nil
		}
		if !ends {
			lines = append(lines, line)
		}
	}
	return all
}

// titleOf returns the title of a section that line opens. A label such as
// "Problem:" opens one only if it is a known one.
func titleOf(line string) (title string, isLabel bool) {
	match := headingLine().FindStringSubmatch(line)
	switch {
	case match == nil:
		return "", false
	case match[3] == "":
		return match[1] + match[2], false
	case formTitle().MatchString(line), len(strings.Fields(line)) <= 2 && reasonTitle().MatchString(line):
		return match[3], true
	}
	return "", false
}

// beforeOutput cuts a block where a log, or code that is set off, begins.
func beforeOutput(lines []string) []string {
	for i, line := range lines {
		text := strings.TrimSpace(line)
		isSetOff := i > 0 && strings.HasSuffix(lines[i-1], ":") && isIndented(line) && !isIndented(lines[i-1]) && !textfile.IsListItem(text)
		if isSetOff || logLine().MatchString(text) {
			return lines[:i]
		}
	}
	return lines
}

// isProse asks more of indented lines, which are code unless they read as sentences.
func isProse(lines []string) bool {
	tokens := strings.Fields(strings.Join(lines, " "))
	words := 0
	for _, token := range tokens {
		if isWord(token) {
			words++
		}
	}
	switch {
	case words == 0, len(tokens) < 6 && strings.HasSuffix(tokens[len(tokens)-1], ":"):
		return false
	case isIndented(lines[0]) && !textfile.IsListItem(strings.TrimSpace(lines[0])):
		return words >= 6 && 10*words >= 8*len(tokens) && strings.HasSuffix(tokens[len(tokens)-1], ".")
	}
	return 5*words >= 2*len(tokens)
}

func isWord(token string) bool {
	token = strings.Trim(token, `.,:;!?()"'*`)
	return token != "" && token != "-" && !strings.ContainsFunc(token, func(r rune) bool {
		return r <= unicode.MaxASCII && !unicode.IsLetter(r) && r != '-' && r != '\''
	}) || len(token) > 30 && token[0] > unicode.MaxASCII // a sentence in a script without spaces
}
