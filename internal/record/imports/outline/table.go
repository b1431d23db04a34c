package outline

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// cutTable splits a paragraph into the text above its table, and the rows.
func cutTable(text string) (above string, rows [][]string) {
	lines := strings.Split(text, "\n")
	start := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "|") })
	if rule := slices.IndexFunc(lines, isTableRule); rule > 0 {
		start = rule - 1
	}
	if start < 0 {
		return text, nil
	}
	for _, line := range lines[start:] {
		if !isTableRule(line) {
			rows = append(rows, cells(line))
		}
	}
	return strings.Join(lines[:start], "\n"), rows
}

func isTableRule(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-: \t") == ""
}

func cells(line string) []string {
	line = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|")
	return lists.Map(strings.Split(line, "|"), decision.Clean)
}

// tableRow writes cells as a row of a Markdown table.
func tableRow(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
