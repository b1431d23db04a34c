package symbol

import (
	"slices"
	"strings"
)

// code is a file of source code or configuration.
type code struct {
	syntax
	lines, masked []string
	inBlock       []bool
}

func newCode(lines []string, s syntax) *code {
	c := &code{syntax: s, lines: lines}
	c.masked, c.inBlock = s.mask(lines)
	return c
}

// definitions returns those of name that lie within owners, outermost first.
func (c *code) definitions(owners []string, name string) []definition {
	var found []definition
	for i := range c.lines {
		rank, before := c.rankLine(i, name)
		if rank == mention {
			continue
		}
		scope := c.scope(i)
		if len(scope) == 1 && isOneOf(scope[0], "const var type") && strings.TrimSpace(before) == "" { // a member of a Go group
			rank, scope = defined, nil
		}
		if isSubsequence(owners, append(scope, words(before)...)) {
			d := definition{from: c.start(i), to: c.end(i), rank: rank, owners: len(scope)}
			if hasReceiver(before) {
				d.owners++
			}
			found = append(found, d)
		}
	}
	return found
}

// scope returns the words of the headers that enclose line i, outermost first.
func (c *code) scope(i int) []string {
	var scope []string
	for width := indent(c.lines[i]); i >= 0; i-- {
		if name := sectionName(c.lines[i]); name != "" && c.data {
			return append(words(name), scope...)
		}
		if text := strings.TrimSpace(c.masked[i]); len(words(c.lines[i])) > 0 && text != "" && indent(c.lines[i]) < width && !c.isAside(i) {
			scope, width = append(ownWords(c.lines[i]), scope...), indent(c.lines[i])
		}
	}
	return scope
}

// ownWords returns the words of a header, without those of what it inherits or takes.
func ownWords(header string) []string {
	for _, mark := range []string{"(", " extends ", " implements ", " < ", " : "} {
		header, _, _ = strings.Cut(header, mark)
	}
	return words(header)
}

// isAside reports whether the indentation of line i says nothing about blocks.
func (c *code) isAside(i int) bool {
	text := strings.TrimSpace(c.masked[i])
	return c.inBlock[i] || strings.HasPrefix(text, "#") || strings.HasPrefix(text, ")") ||
		!c.data && slices.Contains([]string{"public:", "protected:", "private:"}, text)
}

// start returns the first line of the definition whose name is on line i: its
// decorators and attributes belong to it, and so does a C return type.
func (c *code) start(i int) int {
	for ; i > 0 && !c.data; i-- {
		above := strings.TrimSpace(c.masked[i-1])
		decorates := strings.HasPrefix(above, "@") || strings.HasPrefix(above, "#[") || strings.HasPrefix(above, "template")
		if !decorates && !strings.HasPrefix(above, "static ") || strings.ContainsAny(above[len(above)-1:], ";{},") ||
			indent(c.lines[i-1]) != indent(c.lines[i]) {
			break
		}
	}
	return i
}

// end returns the last line of the definition that begins on line first: it
// runs while a bracket is open or the lines are indented, and takes its "end".
func (c *code) end(first int) int {
	width, depth, last := indent(c.lines[first]), 0, first
	for i := first; i < len(c.lines); i++ {
		text := strings.TrimSpace(c.masked[i])
		deeper := indent(c.lines[i]) > width
		if strings.TrimSpace(c.lines[i]) == "" || text == "" && !deeper && !c.inBlock[i] {
			continue
		}
		if i > first && depth <= 0 && !deeper && !c.inBlock[i] && !c.resumes(first, last, text) {
			// A brace is left over where brackets do not pair up, as in a shell's "case".
			if indent(c.lines[i]) == width && isOneOf(strings.TrimRight(text, ";"), "} end endfunction endef") {
				return i
			}
			break
		}
		last, depth = i, depth+c.nesting(text)
		if !deeper && !c.data && (depth <= 0 && strings.HasSuffix(text, ";") || text == "}" && indent(c.lines[i]) == width) {
			break
		}
	}
	return last
}

// resumes reports whether text, though not indented, goes on with the
// definition that has reached from line first to last.
func (c *code) resumes(first, last int, text string) bool {
	if c.data {
		return strings.HasPrefix(text, "- ") && strings.HasSuffix(c.masked[first], ":")
	}
	keyword, _, _ := strings.Cut(text, " ")
	return strings.HasPrefix(text, "{") || strings.HasSuffix(c.masked[last], `\`) || isOneOf(keyword, "where rescue ensure begin")
}

// nesting returns how many more brackets text opens than it closes. Values in
// data files are often bare prose, so round brackets do not count there.
func (c *code) nesting(text string) int {
	depth := strings.Count(text, "{") + strings.Count(text, "[") - strings.Count(text, "}") - strings.Count(text, "]")
	if c.data {
		return depth
	}
	return depth + strings.Count(text, "(") - strings.Count(text, ")")
}

func indent(line string) int {
	lead := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(lead) + 7*strings.Count(lead, "\t")
}

func isSubsequence(part, whole []string) bool {
	for _, word := range whole {
		if len(part) > 0 && part[0] == word {
			part = part[1:]
		}
	}
	return len(part) == 0
}
