package symbol

import (
	"strings"
	"unicode"
)

// A heading has a title, and a level that is 1 at the top.
type heading struct {
	line, level int
	title       string
}

// headings returns the parts of a document whose title is name. Letter case
// and punctuation count only to choose between several.
func headings(lines []string, name string) []definition {
	all := outline(lines)
	var found []definition
	for i, h := range all {
		if slug(h.title) != slug(name) || slug(name) == "" {
			continue
		}
		d := definition{from: h.line, to: len(lines) - 1}
		for _, next := range all[i+1:] {
			if next.level <= h.level {
				d.to = next.line - 1
				break
			}
		}
		if d.to = trimEnd(lines, d.from, d.to); h.title == name {
			d.rank = 1
		}
		found = append(found, d)
	}
	return found
}

func outline(lines []string) []heading {
	var all []heading
	fence := ""
	for i, line := range lines {
		text := strings.TrimSpace(line)
		title := strings.TrimLeft(line, "#=")
		switch {
		case fence != "":
			if strings.HasPrefix(text, fence) {
				fence = ""
			}
		case strings.HasPrefix(text, "```"), strings.HasPrefix(text, "~~~") && (i == 0 || lines[i-1] == ""):
			fence = text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
		case title != line && strings.HasPrefix(title, " "):
			all = append(all, heading{i, len(line) - len(title), strings.TrimSpace(strings.TrimRight(title, "# "))})
		case len(text) >= 3 && strings.Trim(text, text[:1]) == "" && i > 0 && isTitle(lines, i-1):
			if level := strings.Index("=-~^", text[:1]) + 1; level > 0 {
				all = append(all, heading{i - 1, level, strings.TrimSpace(lines[i-1])})
			}
		}
	}
	return all
}

// isTitle reports whether line i is a paragraph of its own, which an underline makes a heading.
func isTitle(lines []string, i int) bool {
	return slug(lines[i]) != "" && !strings.HasPrefix(lines[i], "#") && (i == 0 || slug(lines[i-1]) == "")
}

func slug(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(words, "-")
}

// sections returns the tables of a TOML or INI file that are called name.
func sections(lines []string, name string) []definition {
	var found []definition
	for i, line := range lines {
		if sectionName(line) != name {
			continue
		}
		end := i
		for end+1 < len(lines) && sectionName(lines[end+1]) == "" {
			end++
		}
		found = append(found, definition{from: i, to: trimEnd(lines, i, end)})
	}
	return found
}

// sectionName returns "a.b" for the lines [a.b], [[a.b]] and [a "b"], and otherwise "".
func sectionName(line string) string {
	line, _, _ = strings.Cut(line, " #")
	if line = strings.TrimRight(line, " \t"); !strings.HasPrefix(line, "[") || !strings.HasSuffix(line, "]") {
		return ""
	}
	return strings.NewReplacer(` "`, ".", `"`, "").Replace(strings.Trim(line, "[] "))
}
