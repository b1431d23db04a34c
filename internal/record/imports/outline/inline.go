package outline

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	badgeURLPattern = pattern.Lazy(`(?i)/badge/(?:adr[-_ ]*)?status[-/]([^-/?]+)`)
	badgeAltPattern = pattern.Lazy(`(?i)^status\W+(\w.*)`)
)

// inline flattens the content of a paragraph or a heading.
func inline(parent ast.Node, source []byte) Block {
	var all Block
	var text strings.Builder
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		b := flatten(n, source)
		text.WriteString(b.Text)
		all.Bold = append(all.Bold, b.Bold...)
		all.Links = append(all.Links, b.Links...)
	}
	all.Text = text.String()
	return all
}

func flatten(n ast.Node, source []byte) Block {
	b := inline(n, source)
	switch n := n.(type) {
	case *ast.Text:
		b.Text = plainText(n, source)
	case *ast.CodeSpan:
		b.Text = "`" + b.Text + "`"
	case *ast.Emphasis:
		if n.Level == 2 {
			b.Bold = []string{decision.Clean(b.Text)}
		}
	case *ast.AutoLink:
		b.Text = string(n.Label(source))
		b.Links = []Link{{b.Text, b.Text}}
	case *ast.Link:
		b.Text = decision.Clean(b.Text)
		b.Links = []Link{{b.Text, string(n.Destination)}}
	case *ast.RawHTML:
		b.Text = tagText(string(n.Segments.Value(source)))
	case *ast.Image:
		b = Block{Text: badgeText(b.Text, string(n.Destination))}
	}
	return b
}

func plainText(n *ast.Text, source []byte) string {
	value := n.Value(source)
	if !n.IsRaw() {
		value = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value)))
	}
	if n.SoftLineBreak() || n.HardLineBreak() {
		return string(value) + "\n"
	}
	return string(value)
}

// badgeText returns what a badge says of a status, and nothing for another image.
func badgeText(alt, address string) string {
	m := badgeURLPattern().FindStringSubmatch(address)
	if m == nil {
		m = badgeAltPattern().FindStringSubmatch(alt)
	}
	if m == nil || strings.EqualFold(m[1], "badge") {
		return ""
	}
	return "Status: " + strings.NewReplacer("_", " ", "%20", " ").Replace(m[1]) + "\n"
}
