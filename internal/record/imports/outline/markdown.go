package outline

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	// admonitionPattern finds the lines that open or close a box in MkDocs,
	// Docusaurus, Hugo, Jekyll and GitHub, and MDX's imports.
	admonitionPattern = pattern.Lazy(`^(?:(!!!|\?\?\?\+?|:::+) *\{?[\w-]*\}?(.*)|\{\{[<%][^}]*[>%]\}\}\s*|\{[%:][^}]*\}\s*|> *\[![A-Za-z]+\]\s*|import .* from ["'].*)$`)
	// headingIDPattern finds the id in "## Context {#context}".
	headingIDPattern = pattern.Lazy(`\s*\{#[\w-]+\}$`)
)

// withoutAdmonitions turns the title and the content of each box into ordinary paragraphs.
func withoutAdmonitions(body string) string {
	lines := strings.Split(body, "\n")
	inBox := false
	for i, line := range lines {
		m := admonitionPattern().FindStringSubmatch(line)
		switch {
		case m != nil:
			lines[i] = "\n" + strings.Trim(m[2], `"[] `) + "\n"
			inBox = m[1] != ""
		case inBox && (line == "" || indentOf(line) > 0):
			lines[i] = line[min(4, indentOf(line)):]
		default:
			inBox = false
		}
	}
	return strings.Join(lines, "\n")
}

// walker collects the sections of a Markdown file.
type walker struct {
	source   []byte
	sections []Section
}

// parseMarkdown does without goldmark's extensions, which compile their
// patterns whenever the program starts.
func parseMarkdown(body string) []Section {
	w := walker{source: []byte(body), sections: make([]Section, 1)}
	p := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
	w.walk(p.Parse(text.NewReader(w.source)), 0)
	return w.sections
}

func (w *walker) walk(parent ast.Node, depth int) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			w.addHeading(n, depth)
		case *ast.Paragraph, *ast.TextBlock:
			w.addParagraph(n, depth)
		case *ast.HTMLBlock:
			w.addHTML(string(n.Lines().Value(w.source)))
		case *ast.ListItem:
			w.walk(n, depth+1)
		default:
			w.walk(n, depth)
		}
	}
}

// addHeading takes two kinds of heading for text: one in a quotation, which is
// a banner, and "Key: value" lines that happen to have a rule below them.
func (w *walker) addHeading(n *ast.Heading, depth int) {
	title := inline(n, w.source).Text
	isAboveRule := n.Lines().Len() > 1 && strings.Contains(title, ":")
	if n.Parent().Kind() != ast.KindDocument || isAboveRule {
		w.addParagraph(n, depth)
		return
	}
	title = headingIDPattern().ReplaceAllString(decision.Clean(title), "")
	w.sections = append(w.sections, Section{Level: n.Level, Title: title})
}

func (w *walker) addParagraph(n ast.Node, depth int) {
	b := inline(n, w.source)
	b.Depth = depth
	if n.PreviousSibling() == nil {
		b.Number = numberOf(n.Parent())
	} else if depth > 0 {
		b.Depth++
	}
	w.add(b)
}

func (w *walker) add(b Block) {
	last := &w.sections[len(w.sections)-1]
	b.Text, b.Rows = cutTable(strings.TrimSpace(b.Text))
	if b.Text != "" && b.Rows != nil {
		last.Blocks = append(last.Blocks, Block{Text: b.Text, Depth: b.Depth, Bold: b.Bold, Links: b.Links})
		b.Text = ""
	}
	if b.Text != "" || b.Rows != nil {
		last.Blocks = append(last.Blocks, b)
	}
}

// numberOf returns the number that a reader sees before an item, or 0.
func numberOf(item ast.Node) int {
	list, ok := item.Parent().(*ast.List)
	if !ok || !list.IsOrdered() {
		return 0
	}
	number := list.Start
	for n := item.PreviousSibling(); n != nil; n = n.PreviousSibling() {
		number++
	}
	return number
}
