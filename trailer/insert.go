package trailer

import (
	"strings"

	"github.com/gitwhy/git-why/decision"
)

// Append returns message with the records added to its trailer block, or as a
// new block if it has none. Records whose id it already holds are left out.
// The message must be free of comments and must have a subject.
func Append(message string, records []decision.Record) string {
	present := map[string]bool{}
	for _, r := range ParseMessage(message).Records {
		present[r.ID] = true
	}
	var block strings.Builder
	for _, r := range records {
		if !present[r.ID] {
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
