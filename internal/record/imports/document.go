package imports

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/gitwhy/git-why/decision"
)

// document is a Markdown file reduced to plain text under headings.
type document struct {
	// facts are those of the front matter and of the lines below the title, by lower-case key.
	facts map[string]string
	// sections[0] is what precedes the first heading.
	sections []section
}

type section struct {
	level  int
	title  string
	blocks []block
}

// block is a paragraph or an item of a list. It keeps its line breaks.
type block struct {
	text  string
	links []string
	// depth is 0 for a paragraph, 1 for an item, and more for a nested one.
	depth int
}

var factPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\|? ?([A-Za-z][A-Za-z -]{2,20}?) ?[:|][ \t]*(.*?)[ |]*$`)
})

func parseDocument(file string) *document {
	d := &document{facts: map[string]string{}, sections: make([]section, 1)}
	if rest, ok := strings.CutPrefix(strings.TrimLeft(file, "\n"), "---"); ok {
		if front, body, closed := strings.Cut(rest, "\n---"); closed {
			d.addFacts(front)
			file = body
		}
	}
	source := []byte(withPlainSpaces(file))
	p := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...), parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
	d.add(p.Parse(text.NewReader(source)), source, 0)
	for _, s := range d.sections[:min(2, len(d.sections))] {
		for _, b := range s.blocks {
			d.addFacts(b.text)
		}
	}
	return d
}

func (d *document) addFacts(lines string) {
	for _, m := range factPattern().FindAllStringSubmatch(lines, -1) {
		if key := strings.ToLower(m[1]); d.facts[key] == "" {
			value, _, _ := strings.Cut(m[2], " # ")
			d.facts[key] = decision.Clean(strings.Trim(value, `"' `))
		}
	}
}

// add takes the blocks under parent. Code blocks and HTML are left out.
func (d *document) add(parent ast.Node, source []byte, depth int) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			d.sections = append(d.sections, section{level: n.Level, title: decision.Clean(inline(n, source).text)})
		case *ast.Paragraph, *ast.TextBlock:
			b, last := inline(n, source), &d.sections[len(d.sections)-1]
			b.depth = depth
			if n.PreviousSibling() != nil && depth > 0 {
				b.depth++
			}
			last.blocks = append(last.blocks, b)
		case *ast.ListItem:
			d.add(n, source, depth+1)
		default:
			d.add(n, source, depth)
		}
	}
}

// inline flattens the content of a block. Code spans keep their backticks.
func inline(parent ast.Node, source []byte) block {
	var b block
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		inner := inline(n, source)
		switch n := n.(type) {
		case *ast.Text:
			value := n.Value(source)
			if !n.IsRaw() {
				value = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value)))
			}
			inner.text = string(value)
			if n.SoftLineBreak() || n.HardLineBreak() {
				inner.text += "\n"
			}
		case *ast.CodeSpan:
			inner.text = "`" + inner.text + "`"
		case *ast.AutoLink:
			inner.text = string(n.Label(source))
		case *ast.RawHTML:
			if raw := string(n.Segments.Value(source)); !strings.HasPrefix(raw, "<!--") && !strings.HasPrefix(raw, "<br") {
				inner.text = raw // more often a placeholder or a type than an element
			}
		case *ast.Link:
			inner.links = append(inner.links, string(n.Destination))
		case *ast.Image:
			continue
		}
		b.text, b.links = b.text+inner.text, append(b.links, inner.links...)
	}
	return b
}

// find returns the first section below the title that has one of these names,
// a remark in brackets aside, followed by the sections within it.
func (d *document) find(names ...string) []section {
	for i := 2; i < len(d.sections); i++ {
		title, _, _ := strings.Cut(d.sections[i].title, " (")
		if slices.Contains(names, strings.TrimLeft(letters(title), "0123456789")) {
			end := i + 1
			for end < len(d.sections) && d.sections[end].level > d.sections[i].level {
				end++
			}
			return d.sections[i:end]
		}
	}
	return nil
}

func blocksOf(sections []section) []block {
	var all []block
	for _, s := range sections {
		all = append(all, s.blocks...)
	}
	return all
}

// prose strings blocks together as one paragraph.
func prose(blocks []block) string {
	var all string
	for i, b := range blocks {
		part := decision.Clean(b.text)
		if i > 0 && b.depth > 0 && blocks[i-1].depth > 0 && part != "" && strings.TrimRight(all, ".:;,?!") == all {
			all += ";"
		}
		all = strings.TrimSpace(all + " " + part)
	}
	return all
}
