// Package outline reduces a file in Markdown, reStructuredText or AsciiDoc to
// plain text under headings. The other two are first translated to Markdown, so
// that one parser decides what a list, a table or a link is.
package outline

import (
	"path/filepath"
	"strings"
)

// Document is a file without its markup. Code and comments are left out.
type Document struct {
	// Front has a block "key: value" for each entry of the front matter, and
	// for each attribute of an AsciiDoc file.
	Front []Block
	// Sections are in the order of the file. The first has no heading, and
	// holds what precedes the others.
	Sections []Section
}

// Section is a heading and the text up to the next one.
type Section struct {
	Level  int
	Title  string
	Blocks []Block
}

// Block is a paragraph, an item of a list or a table.
type Block struct {
	// Text keeps its line breaks, the backticks of code and the "~~" around
	// what is struck out. A table has Rows instead.
	Text string
	Rows [][]string
	// Depth is 0 for a paragraph, 1 for an item, and more for what is nested in one.
	Depth int
	// Number is that of an item in a numbered list, or 0.
	Number int
	// Bold holds the parts of the text that are in bold.
	Bold  []string
	Links []Link
}

// Link is a part of a block's text that points somewhere.
type Link struct{ Label, Target string }

// Reads reports whether a file of this name is in a markup that [Parse] knows.
func Reads(name string) bool { return markupOf(name) != unknown }

// Parse tells the markup by the name, and takes an unknown one for Markdown.
// The text must have "\n" for its line ends.
func Parse(name, text string) Document {
	front, body := cutFrontMatter(strings.ReplaceAll(text, "\u00a0", " "))
	switch markupOf(name) {
	case rest:
		body = fromRest(body)
	case asciiDoc:
		var attributes []string
		attributes, body = fromAdoc(body)
		front = append(front, attributes...)
	default:
		body = withoutAdmonitions(body)
	}
	d := Document{Sections: parseMarkdown(body)}
	for _, entry := range front {
		d.Front = append(d.Front, parseMarkdown(entry)[0].Blocks...)
	}
	return d
}

type markup int

const (
	unknown markup = iota
	markdown
	rest
	asciiDoc
)

func markupOf(name string) markup {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".md", ".markdown", ".mdx", ".qmd":
		return markdown
	case ".rst", ".rest":
		return rest
	case ".adoc", ".asciidoc":
		return asciiDoc
	}
	return unknown
}
