package jsonedit

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
)

const space = " \t\r\n"

func isBlank(s string) bool { return strings.Trim(s, space) == "" }

// eol returns the line end that the file uses.
func (d *Document) eol() string {
	if i := strings.IndexByte(d.text, '\n'); i > 0 && d.text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// step returns one level of the file's indentation.
func (d *Document) step() string {
	if d.root != nil {
		for _, it := range items(d.root) {
			if indent := d.indentAt(it.first.StartOffset); indent != "" {
				return indent
			}
		}
	}
	return "  "
}

// indentAt returns the indentation of the line that offset is on.
func (d *Document) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// spread lays out a value over several lines, of which the first is not indented.
func (d *Document) spread(value, indent string) string {
	var out bytes.Buffer
	if json.Indent(&out, []byte(value), indent, d.step()) != nil {
		return value // loading the result will say what is wrong with it
	}
	return strings.ReplaceAll(joinShortLists(out.String()), "\n", d.eol())
}

// joinShortLists puts a member that is a few strings on one line, as prettier does.
func joinShortLists(text string) string {
	const width = 80
	list := regexp.MustCompile(`(?m)^.*": \[\n(?:\s*".*",?\n)+\s*\],?`)
	return list.ReplaceAllStringFunc(text, func(member string) string {
		lines := strings.Split(member, "\n")
		for i := 1; i < len(lines); i++ {
			lines[i] = strings.TrimLeft(lines[i], space)
		}
		if joined := lines[0] + strings.Join(lines[1:len(lines)-1], " ") + lines[len(lines)-1]; len(joined) < width {
			return joined
		}
		return member
	})
}

// lineBreak returns the offset at which the line end around s[newline] begins.
func lineBreak(s string, newline int) int {
	if newline > 0 && s[newline-1] == '\r' {
		return newline - 1
	}
	return newline
}

func startsWithBlankLine(s string) bool {
	return strings.HasPrefix(s, "\n\n") || strings.HasPrefix(s, "\r\n\r\n")
}
