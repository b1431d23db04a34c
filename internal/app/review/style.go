package review

import (
	"path"
	"regexp"
	"strings"
	"sync"
)

var (
	arrowPattern     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(([\w$]+)\)\s*=>`) })
	quotedKeyPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"([\w$]+)":`) })
	markerPattern    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(?:>\s*)*(?:(?:[-*+]|\d+[.)])\s)?`) })
	rulePattern      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\s|:*_=-]+$`) })
)

// unstyler returns a function that takes from a line of the file at name what
// the formatters of its language differ about, white space aside.
func unstyler(name string) func(string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte":
		return plainScript
	case ".md", ".markdown", ".mdx":
		return plainMarkdown
	}
	return plainLine
}

func plainLine(line string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ',', ';':
			return ' '
		case '\'':
			return '"'
		}
		return r
	}, line)
}

// plainScript drops the brackets around an arrow's one parameter, and the quotes around a key.
func plainScript(line string) string {
	if line = plainLine(line); strings.Contains(line, "=>") {
		line = arrowPattern().ReplaceAllString(line, "$1 =>")
	}
	if strings.Contains(line, `":`) {
		line = quotedKeyPattern().ReplaceAllString(line, "$1:")
	}
	return line
}

// plainMarkdown drops rules, escapes and the markers of lists and quotations,
// and has one mark of emphasis.
func plainMarkdown(line string) string {
	if rulePattern().MatchString(line) {
		return ""
	}
	line = line[len(markerPattern().FindString(line)):]
	return strings.ReplaceAll(strings.ReplaceAll(plainLine(line), "_", "*"), `\`, "")
}
