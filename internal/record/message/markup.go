package message

import (
	"strings"

	"github.com/gitwhy/git-why/internal/text/pattern"
)

// foldedSection opens a part that a reader has to click on.
var foldedSection = pattern.Lazy(`(?i)<details[^>]*>\s*<summary>(?:<\w+>)*([^<]*)(?:</\w+>)*?</summary>`)

// withoutFolded drops the folded parts, unless their titles promise a reason.
func withoutFolded(body string) string {
	body = foldedSection().ReplaceAllStringFunc(body, func(opening string) string {
		if title := foldedSection().FindStringSubmatch(opening)[1]; reasonTitle().MatchString(title) {
			return "## " + title + "\n\n"
		}
		return opening
	})
	return strings.ReplaceAll(between(body, "<details", "</details>"), "</details>", "")
}

// withCitations makes prose of a block quote that a sentence introduces. Any
// other is, as a rule, a mail that is being answered.
func withCitations(body string) string {
	var lines []string
	isCited := false
	for line := range strings.SplitSeq(body, "\n") {
		text, isQuoted := strings.CutPrefix(line, "> ")
		switch {
		case isQuoted && isCited:
			if last := len(lines) - 1; lines[last] == "" && strings.HasSuffix(lines[last-1], ":") {
				lines = lines[:last]
			}
			line = text
		case line != "" && line != ">":
			isCited = !isQuoted && strings.HasSuffix(line, ":") && !strings.HasSuffix(line, "wrote:") && !strings.HasSuffix(line, "writes:")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
