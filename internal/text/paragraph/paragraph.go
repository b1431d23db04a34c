// Package paragraph holds the one rule for text that has several paragraphs, as a
// reason may: a blank line stands before a paragraph, and a line break before a
// list item. Every other line break is a space.
package paragraph

import "strings"

// Split returns the paragraphs and list items of text, each passed through
// clean, which makes it one line. It leaves out those that become empty.
func Split(text string, clean func(string) string) (parts []string) {
	var open strings.Builder
	end := func() {
		if part := clean(open.String()); part != "" {
			parts = append(parts, part)
		}
		open.Reset()
	}
	for line := range strings.Lines(text) {
		if cleaned := clean(line); cleaned == "" || IsItem(cleaned) {
			end()
		}
		open.WriteString(line)
	}
	end()
	return parts
}

// Append adds a paragraph or a list item to text.
func Append(text, part string) string {
	switch {
	case text == "" || part == "":
		return text + part
	case IsItem(part):
		return text + "\n" + part
	}
	return text + "\n\n" + part
}

// Clean returns text with each of its parts passed through clean.
func Clean(text string, clean func(string) string) string {
	if !strings.Contains(text, "\n") {
		return clean(text)
	}
	var cleaned string
	for _, part := range Split(text, clean) {
		cleaned = Append(cleaned, part)
	}
	return cleaned
}

// IsItem reports whether a line begins with a bullet, or with a small number as in "1." or "2)".
func IsItem(line string) bool {
	mark, _, hasText := strings.Cut(line, " ")
	rest := strings.TrimLeft(mark, "0123456789")
	if rest == mark {
		return hasText && (mark == "-" || mark == "*" || mark == "•")
	}
	return hasText && len(mark) <= 3 && (rest == "." || rest == ")")
}
