package adr

import (
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	// laterFactPattern finds a second fact on a line, as in "Status: Accepted · Date: 2026-03-14".
	laterFactPattern = pattern.Lazy(`(?:\s*[|·•;,]\s*|\s+)((?:(?:Decision|Last) )?(?:Status|Date|Deciders?|Authors?|Owner|Tags|[Uu]pdated|Supersedes):)`)
	// runOnPattern finds a line break in the middle of a statement.
	runOnPattern = pattern.Lazy(`(\b(?:by|and|of|to|is|was|been|in)|,)\n|\n(: |[a-z]+(?:[ ,.]|$))`)
	// bareKeyPattern finds a key that has no colon.
	bareKeyPattern = pattern.Lazy(`^(Status|Date) +(\d|[A-Z][a-z]+$)`)
)

// line is one statement of a block, such as "Status: Accepted".
type line struct {
	text  string
	links []outline.Link
}

// linesOf splits blocks into statements. Each item of a list repeats the words
// that lead to it, as "Supersedes:" does.
func linesOf(blocks []outline.Block) []line {
	var all []line
	leadIn, leadDepth := "", 0
	for _, b := range blocks {
		if b.Depth <= leadDepth {
			leadIn = ""
		}
		texts := statements(b)
		for _, text := range texts {
			all = append(all, line{leadIn + text, b.Links})
		}
		if len(texts) > 0 && leadIn == "" && isLeadIn(texts[len(texts)-1]) {
			leadIn, leadDepth = strings.TrimSuffix(texts[len(texts)-1], ":")+": ", b.Depth
		}
	}
	return all
}

func isLeadIn(text string) bool {
	return strings.HasSuffix(text, ":") || factKeyPattern().MatchString(text)
}

func statements(b outline.Block) []string {
	if b.Rows != nil {
		return tableStatements(b.Rows)
	}
	text := runOnPattern().ReplaceAllString(emojiPattern().ReplaceAllString(b.Text, " "), "$1 $2")
	var all []string
	for one := range strings.Lines(text) {
		one = bareKeyPattern().ReplaceAllString(decision.Clean(one), "$1: $2")
		if strings.Index(one, ":") < len(one)-1 && startsWithKey(one) {
			one = laterFactPattern().ReplaceAllString(one, "\n$1")
		}
		all = append(all, strings.Split(one, "\n")...)
	}
	return all
}

// startsWithKey reports whether text has a colon, with no key of ours across it.
func startsWithKey(text string) bool {
	key, _, found := strings.Cut(text, ":")
	return found && !laterFactPattern().MatchString(key+":")
}

// tableStatements reads keys from the first row if that has several, or else from the first column.
func tableStatements(rows [][]string) []string {
	keys := lists.Filter(rows[0], factKeyPattern().MatchString)
	isAcross := len(keys) > 1 || len(keys) == 1 && (len(rows[0]) != 2 || keys[0] != rows[0][0])
	if isAcross {
		return columnStatements(rows[0], rows[1:])
	}
	return lists.Map(rows, func(row []string) string {
		return strings.TrimSuffix(row[0], ":") + ": " + strings.Join(row[1:], " ")
	})
}

func columnStatements(keys []string, rows [][]string) []string {
	var all []string
	for _, row := range rows {
		for i, cell := range row[:min(len(row), len(keys))] {
			all = append(all, strings.TrimSuffix(keys[i], ":")+": "+cell)
		}
	}
	return all
}
