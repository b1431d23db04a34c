package phrase

import (
	"fmt"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/text/textfile"
)

// Subject shortens the subject of a commit whose author wrote a whole paragraph there.
func Subject(subject string) string { return textfile.Shorten(subject, 200) }

// Byline says when and by whom a commit was made, and in which request unless that is 0.
func Byline(date time.Time, author string, request int) string {
	byline := date.Format(time.DateOnly) + " by " + author
	if request > 0 {
		byline += fmt.Sprintf(", pull request #%d", request)
	}
	return byline
}

// Since makes a sentence of what happened to a line after the commit that explains it.
func Since(since string) string {
	if since == "" {
		return ""
	}
	return "Since then the line was " + since + "."
}

// Caveat makes a sentence of what history was not looked at.
func Caveat(caveat string) string {
	if caveat == "" {
		return ""
	}
	return Capitalize(caveat) + "."
}

// Reflow returns each paragraph, heading and item of a quote as one line, to be
// wrapped anew. An empty line stands between paragraphs.
func Reflow(quote string) (lines []string) {
	if quote == "" {
		return nil
	}
	underHeading := false
	for paragraph := range strings.SplitSeq(quote, "\n\n") {
		if len(lines) > 0 && !underHeading {
			lines = append(lines, "")
		}
		title := strings.Trim(paragraph, "#*: ")
		if underHeading = isHeading(paragraph); underHeading {
			paragraph = strings.Replace(title+":", "?:", "?", 1)
		}
		for i, line := range strings.Split(paragraph, "\n") {
			if line = strings.TrimSpace(line); i == 0 || textfile.IsListItem(line) {
				lines = append(lines, line)
			} else {
				lines[len(lines)-1] += " " + line
			}
		}
	}
	return lines
}

func isHeading(paragraph string) bool {
	isMarked := strings.HasPrefix(strings.TrimLeft(paragraph, "#"), " ") && paragraph[0] == '#' || strings.HasPrefix(paragraph, "**")
	return !strings.Contains(paragraph, "\n") && (isMarked && len(paragraph) < 60 || strings.HasSuffix(paragraph, ":") && len(paragraph) < 30)
}
