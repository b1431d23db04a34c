package outline

import (
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	simpleBorderPattern = pattern.Lazy(`^=+(?: +=+)+$`)
	// Without its borders, a grid table is a table in Markdown.
	gridBorderPattern = pattern.Lazy(`^\+[-=+]+\+$`)
	columnGapPattern  = pattern.Lazy(` {2,}`)
)

// simpleTable reads columns between borders of "=".
func (f *restFile) simpleTable() {
	for f.peek(0) != "" {
		line := strings.TrimSpace(f.take())
		if !simpleBorderPattern().MatchString(line) {
			f.write(tableRow(columnGapPattern().Split(line, -1)))
		}
	}
}

// listTable reads rows that begin "* -", with further cells that begin "-".
func listTable(lines []string) string {
	var rows [][]string
	for _, line := range lines {
		text, opensRow := strings.CutPrefix(strings.TrimSpace(line), "* ")
		if opensRow {
			rows = append(rows, nil)
		}
		if len(rows) > 0 {
			rows[len(rows)-1] = addToRow(rows[len(rows)-1], text)
		}
	}
	return strings.Join(lists.Map(rows, tableRow), "\n")
}

func addToRow(row []string, line string) []string {
	text, opensCell := strings.CutPrefix(line, "-")
	if opensCell || len(row) == 0 {
		return append(row, text)
	}
	row[len(row)-1] += " " + text
	return row
}
