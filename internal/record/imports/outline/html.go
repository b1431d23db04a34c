package outline

import (
	"html"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	tagPattern     = pattern.Lazy(`<(/?)([A-Za-z][A-Za-z0-9]*)[^<>]*>`)
	hiddenPattern  = pattern.Lazy(`(?is)<!--.*?(?:-->|$)|<(?:script|style|pre|svg)\b.*`)
	headingPattern = pattern.Lazy(`(?is)^\s*<h([1-6])[^>]*>(.*?)</h[1-6]>`)
)

// tagText returns what an inline tag stands for. One that is not known is more
// often a placeholder or a type than an element, and is kept.
func tagText(tag string) string {
	m := tagPattern().FindStringSubmatch(tag)
	if m == nil || strings.HasPrefix(tag, "<!") {
		return ""
	}
	switch strings.ToLower(m[2]) {
	case "s", "del", "strike":
		return "~~"
	case "br":
		return " "
	case "a", "b", "i", "u", "em", "strong", "span", "font", "mark", "small", "sub", "sup", "code", "kbd", "img", "ins":
		return ""
	}
	return tag
}

// addHTML keeps the text of a block of HTML, with its heading and its table.
func (w *walker) addHTML(raw string) {
	raw = hiddenPattern().ReplaceAllString(raw, "")
	if m := headingPattern().FindStringSubmatch(raw); m != nil {
		w.sections = append(w.sections, Section{Level: int(m[1][0] - '0'), Title: decision.Clean(htmlText(m[2]))})
		raw = raw[len(m[0]):]
	}
	if strings.Contains(raw, "</tr>") {
		raw = decision.Clean(raw)
	}
	w.add(Block{Text: htmlText(raw)})
}

func htmlText(raw string) string {
	return html.UnescapeString(tagPattern().ReplaceAllStringFunc(raw, blockTagText))
}

func blockTagText(tag string) string {
	m := tagPattern().FindStringSubmatch(tag)
	switch strings.ToLower(m[1] + m[2]) {
	case "td", "th":
		return "|"
	case "/tr", "/p", "/div", "/li", "br":
		return "\n"
	}
	if tagText(tag) == "~~" {
		return "~~"
	}
	return ""
}
