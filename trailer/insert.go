package trailer

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
)

// Append returns message with the records added to its trailer block, or as a
// new block if it has none. Records whose id it already holds are left out.
// The message must be free of comments and must have a subject.
func Append(message string, records []decision.Record) string {
	present := ParseMessage(message).Records
	var block strings.Builder
	for _, r := range records {
		if !slices.ContainsFunc(present, func(p decision.Record) bool { return p.ID == r.ID }) {
			block.WriteString(Format(r))
		}
	}
	if block.Len() == 0 {
		return message
	}
	gap := "\n\n"
	if all := paragraphs(message); len(all) > 1 && isTrailerBlock(all[len(all)-1]) {
		gap = "\n"
	}
	added := gap + block.String()
	if strings.Contains(message, "\r\n") {
		added = strings.ReplaceAll(added, "\n", "\r\n")
	}
	return strings.TrimRight(message, " \t\r\n") + added
}
