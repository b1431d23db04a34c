package compare

import "strings"

// reach bounds every search for the line that opens or ends a block.
const reach = 400

// An outline reads the blocks of a text from its indentation, which works in
// any language that people lay out for people.
type outline struct {
	lines  []string
	shapes []*shape
	// crossFile is set when lines are sought in other files than their own, so
	// that standing at the top or the end says nothing.
	crossFile bool
}

func newOutline(lines []string) *outline {
	return &outline{lines: lines, shapes: make([]*shape, len(lines))}
}

func (t *outline) has(i int) bool { return 0 <= i && i < len(t.lines) }

func (t *outline) at(i int) *shape {
	if t.shapes[i] == nil {
		t.shapes[i] = shapeOf(t.lines[i], t.crossFile)
	}
	return t.shapes[i]
}

// beside returns the nearest line that is not blank, above i if step is -1 and
// below it if step is 1. It may lie just beyond the text.
func (t *outline) beside(i, step int) int {
	for i += step; t.has(i) && t.at(i).blank(); {
		i += step
	}
	return i
}

// adjoin reports whether lines i and j are neighbours in one paragraph, which a
// blank line ends, and so does the end of a block.
func (t *outline) adjoin(i, j int) bool {
	first, second := min(i, j), max(i, j)
	return first+1 == second && t.has(first) && t.has(second) && (!t.at(first).closer || t.at(second).closer)
}

// above returns the nearest line above i that is indented by at most width, or -1.
func (t *outline) above(i, width int) int {
	for j := i - 1; j >= max(0, i-reach) && width >= 0; j-- {
		if s := t.at(j); !s.aside && s.indent <= width {
			if !t.resumes(j) {
				return j
			}
			width = s.indent
		}
	}
	return -1
}

// resumes reports whether line i is the end of a header that began above it,
// as a lone "{" or a ") {" is.
func (t *outline) resumes(i int) bool {
	text := t.at(i).text
	if text == "{" {
		return i > 0 && t.at(i-1).text != "" && !t.at(i-1).closer && !strings.HasSuffix(t.at(i-1).text, "[")
	}
	return strings.HasPrefix(text, ")") && (strings.HasSuffix(text, "{") || strings.HasSuffix(text, ":"))
}

// parent returns the header of the block that line i is in, or -1.
func (t *outline) parent(i int) int { return t.above(i, t.at(i).indent-1) }

// opener returns the header of the block that line i closes, or -1.
func (t *outline) opener(i int) int { return t.above(i, t.at(i).indent) }

// body returns the lines, at most limit, of the block that line i heads,
// without those that are blank or mere brackets.
func (t *outline) body(i, limit int) []int {
	var body []int
	for j := i + 1; t.has(j) && j < i+reach && len(body) < limit && !t.at(i).aside; j++ {
		switch s := t.at(j); {
		case s.aside:
		case s.indent <= t.at(i).indent && (s.indent < t.at(i).indent || !t.resumes(j)):
			return body
		case !s.closer && s.text != "{":
			body = append(body, j)
		}
	}
	return body
}

// statementEnd returns the last line of the statement that line i begins or is in.
func (t *outline) statementEnd(i int) int {
	const longest = 8
	end, open := i, 0
	for ; t.has(end+1) && end < i+longest && !t.at(end+1).blank(); end++ {
		text, next := t.at(end).text, t.at(end+1)
		open += strings.Count(text, "(") + strings.Count(text, "[") - strings.Count(text, ")") - strings.Count(text, "]")
		if text == "" || strings.HasSuffix(text, "{") || strings.HasSuffix(text, ";") && open <= 0 {
			break
		}
		hangs := strings.ContainsAny(text[len(text)-1:], `=+&|\.`) || strings.IndexAny(next.text, ".+&|?:") == 0
		if open <= 0 && (!hangs || next.indent <= t.at(i).indent) {
			break
		}
	}
	return end
}

// nowhere is the index of a line that does not exist, not even beyond an end of the text.
const nowhere = -2

// sibling returns the line that begins the statement before i, if step is -1,
// or after it, in the same block.
func (t *outline) sibling(i, step int) int {
	for j := i + step; t.has(j) && max(j-i, i-j) < reach; j += step {
		switch s := t.at(j); {
		case s.aside || s.indent > t.at(i).indent:
		case s.indent < t.at(i).indent:
			return nowhere
		case !s.closer && !t.resumes(j):
			return j
		}
	}
	return nowhere
}

// statementStart returns the first line of the statement that line i is in.
func (t *outline) statementStart(i int) int {
	if head := t.parent(i); head >= 0 && t.statementEnd(head) >= i {
		return t.statementStart(head)
	}
	return i
}
