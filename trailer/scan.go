package trailer

import "strings"

// entry is a line together with the lines that continue it.
type entry struct {
	// ours is set for "Why" and "Why-*"; key is then what follows "Why-".
	ours  bool
	key   string
	value string
	// raw holds the lines as they stand, the first of them indented by indent.
	raw    []string
	indent int
}

func (e entry) opens() bool { return e.ours && e.key == "" }

// paragraphs splits text at blank lines, and drops line ends and a BOM.
func paragraphs(text string) [][]string {
	var all [][]string
	blank := true
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" {
			if blank {
				all = append(all, nil)
			}
			all[len(all)-1] = append(all[len(all)-1], line)
		}
		blank = line == ""
	}
	return all
}

// entries unfolds a paragraph. A line continues one of our keys if it is
// indented further, which also holds in a block that a squash has indented.
func entries(lines []string) []entry {
	all := make([]entry, 0, len(lines))
	belowWhy := false
	for len(lines) > 0 {
		e := firstEntry(lines, belowWhy)
		all = append(all, e)
		lines = lines[len(e.raw):]
		belowWhy = e.opens() || belowWhy && e.ours && isLabel(e.key)
	}
	return all
}

// firstEntry takes a label without "Why-" for one of our keys if it stands below a "Why:".
func firstEntry(lines []string, belowWhy bool) entry {
	indent := indentOf(lines[0])
	key, value, ours := cutWhyKey(lines[0][indent:])
	typed := false
	if !ours && belowWhy {
		key, value, typed = cutKey(lines[0][indent:])
		typed = typed && isLabel(key)
	}
	if !ours && !typed {
		return entry{raw: lines[:1]}
	}
	n := 1
	for n < len(lines) && (indentOf(lines[n]) > indent || typed && indentOf(lines[n]) == indent && isProse(lines[n][indent:])) {
		n++
	}
	return entry{ours: true, key: key, value: unfold(value, lines[1:n], indent), raw: lines[:n], indent: indent}
}

func unfold(first string, rest []string, indent int) string {
	if len(rest) == 0 {
		return first
	}
	var value strings.Builder
	value.WriteString(first)
	for _, line := range rest {
		if value.Len() > 0 && line[indent:indentOf(line)] != withinWord {
			value.WriteByte(' ')
		}
		value.WriteString(line[indentOf(line):])
	}
	return value.String()
}

// isLabel reports whether a key may be typed without "Why-".
func isLabel(key string) bool {
	return strings.EqualFold(key, "Because") || strings.EqualFold(key, "Rejected") || strings.EqualFold(key, "Constraint")
}

// isProse tells a line that an editor has wrapped from a trailer, or a footer such as "Closes #12".
func isProse(line string) bool {
	_, value, isKey := cutKey(line)
	_, second, _ := strings.Cut(line, " ")
	return (!isKey || strings.HasPrefix(value, "//")) && !strings.HasPrefix(second, "#") &&
		!strings.HasPrefix(line, "(cherry picked from commit ") && !breakingNote().MatchString(line)
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// cutKey splits a line of the form "Key: value", as git does.
func cutKey(line string) (key, value string, ok bool) {
	end := strings.IndexFunc(line, func(r rune) bool { return r != '-' && !isAlnum(r) })
	if end <= 0 {
		return "", "", false
	}
	value, ok = strings.CutPrefix(strings.TrimLeft(line[end:], " \t"), ":")
	return line[:end], strings.TrimLeft(value, " \t"), ok
}

func cutWhyKey(line string) (key, value string, ok bool) {
	if len(line) < 4 || !strings.EqualFold(line[:3], "why") {
		return "", "", false
	}
	key, value, ok = cutKey(line)
	switch {
	case ok && len(key) == 3:
		return "", value, true
	case ok && len(key) > 4 && key[3] == '-':
		return key[4:], value, true
	}
	return "", "", false
}

func isAlnum(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// isTrailerBlock applies git's rule to a paragraph: it is all trailers, or a
// quarter of it is and git itself wrote one of them.
func isTrailerBlock(lines []string) bool {
	var trailers, others int
	var fromGit, inTrailer bool
	for _, line := range lines {
		_, _, isKey := cutKey(line)
		switch {
		case strings.HasPrefix(line, "Signed-off-by: "), strings.HasPrefix(line, "(cherry picked from commit "):
			trailers, fromGit, inTrailer = trailers+1, true, true
		case isKey:
			trailers, inTrailer = trailers+1, true
		case inTrailer && (line[0] == ' ' || line[0] == '\t'):
		default:
			others, inTrailer = others+1, false
		}
	}
	return trailers > 0 && (others == 0 || fromGit && trailers*3 >= others)
}
