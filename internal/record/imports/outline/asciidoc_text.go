package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	adocReferencePattern = pattern.Lazy(`\{[\w-]+\}`)
	adocCrossPattern     = pattern.Lazy(`<<([^,<>\n]+)(?:, *([^>]*))?>>`)
	adocLinkPattern      = pattern.Lazy(`(?:(?:link|xref):([^\s\[]+)|(https?://[^\s\[]+))\[([^\]]*)\]`)
	adocBoldPattern      = pattern.Lazy(`(?m)(^|[\s("|])\*([^\s*](?:[^*\n]*[^\s*])?)\*($|[^\w*])`)
	adocStruckPattern    = pattern.Lazy(`\[\.?line-through\]#+([^#]*)#+`)
	adocInlinePattern    = pattern.Lazy(`\[\[[\w-]+\]\]|(?:image|icon|footnote):\S*\[[^\]]*\]`)
	// adocCellPattern finds the bar before a cell, with its style, as in "h|".
	adocCellPattern = pattern.Lazy(`(?:(?:^| )[\d.+*<>^]*[adehlms]?)?\|`)
)

// inline translates the markup within lines.
func (f *adocFile) inline(text string) string {
	text = adocReferencePattern().ReplaceAllStringFunc(text, func(reference string) string {
		return cmp.Or(f.attributes[strings.Trim(reference, "{}")], reference)
	})
	text = adocCrossPattern().ReplaceAllStringFunc(text, f.crossReference)
	text = adocInlinePattern().ReplaceAllString(text, "")
	text = adocLinkPattern().ReplaceAllStringFunc(text, adocLink)
	text = adocStruckPattern().ReplaceAllString(text, "~~$1~~")
	return adocBoldPattern().ReplaceAllString(text, "$1**$2**$3")
}

// crossReference gives <<anchor>> the title of the section that it points to.
func (f *adocFile) crossReference(reference string) string {
	m := adocCrossPattern().FindStringSubmatch(reference)
	if title := f.titles[m[1]]; title != "" && m[2] == "" {
		return title
	}
	return markdownLink(m[2], m[1])
}

func adocLink(macro string) string {
	m := adocLinkPattern().FindStringSubmatch(macro)
	return markdownLink(strings.TrimSuffix(m[3], "^"), m[1]+m[2])
}

func markdownLink(label, target string) string {
	return "[" + cmp.Or(label, target) + "](<" + target + ">)"
}

// adocTable counts the columns in the first line or, where each cell has a line
// of its own, up to the first blank one.
func adocTable(lines []string) string {
	text := strings.TrimSpace(strings.Join(lines, "\n"))
	firstLine, _, _ := strings.Cut(text, "\n")
	firstRow, _, hasBlank := strings.Cut(text, "\n\n")
	columns := strings.Count(firstLine, "|")
	if columns < 2 && hasBlank {
		columns = strings.Count(firstRow, "|")
	}
	cells := adocCellPattern().Split(strings.ReplaceAll(text, "\n", " "), -1)
	rows := slices.Collect(slices.Chunk(cells[min(1, len(cells)):], max(2, columns)))
	return strings.Join(lists.Map(rows, tableRow), "\n")
}
