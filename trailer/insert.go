package trailer

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
)

// Append returns message with the records added to its trailer block, or as a
// new block if it has none. Records whose id it already holds are left out.
// The message must be free of comments and must have a subject.
//
// They go above a sign-off, which linters want last, and above a note of a
// breaking change, whose text release tools take to run to the end.
func Append(message string, records []decision.Record) string {
	block := formatMissing(message, records)
	if block == "" {
		return message
	}
	lines := slices.Collect(strings.Lines(strings.TrimRight(message, " \t\r\n") + lineEnd(message)))
	at := len(lines)
	if note := breakingParagraph(lines); note > 0 {
		at, block = note, block+"\n"
	} else if all := paragraphs(message); len(all) > 1 && isTrailerBlock(all[len(all)-1]) {
		at -= linesFromSignOff(all[len(all)-1])
	} else {
		block = "\n" + block
	}
	return strings.Join(slices.Insert(lines, at, strings.ReplaceAll(block, "\n", lineEnd(message))), "")
}

func formatMissing(message string, records []decision.Record) string {
	present := map[string]bool{}
	for _, r := range ParseMessage(message).Records {
		present[r.ID] = true
	}
	var block strings.Builder
	for _, r := range records {
		if !present[r.ID] {
			block.WriteString(formatForMessage(r))
		}
	}
	return block.String()
}

func lineEnd(message string) string {
	if strings.Contains(message, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// breakingParagraph returns the first line of the first paragraph that tells of
// a breaking change. It is 0 if there is none below the subject.
func breakingParagraph(lines []string) int {
	start, begun := 0, false
	for i, line := range lines {
		switch {
		case strings.TrimSpace(line) == "" && begun:
			start = i + 1
		case strings.TrimSpace(line) != "":
			begun = true
			if start > 0 && breakingNote().MatchString(line) {
				return start
			}
		}
	}
	return 0
}

// linesFromSignOff counts the lines of a trailer block from its first sign-off on,
// unless that would part a record from its keys.
func linesFromSignOff(block []string) (count int) {
	below := 0
	for _, e := range slices.Backward(entries(block)) {
		if e.ours {
			break
		}
		below += len(e.raw)
		if key, _, ok := cutKey(e.raw[0]); ok && strings.EqualFold(key, "Signed-off-by") {
			count = below
		}
	}
	return count
}
