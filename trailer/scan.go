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
	for len(lines) > 0 {
		e := firstEntry(lines)
		all = append(all, e)
		lines = lines[len(e.raw):]
	}
	return all
}

func firstEntry(lines []string) entry {
	indent := indentOf(lines[0])
	key, value, ours := cutWhyKey(lines[0][indent:])
	if !ours {
		return entry{raw: lines[:1]}
	}
	parts := []string{value}
	for _, line := range lines[1:] {
		if indentOf(line) <= indent {
			break
		}
		parts = append(parts, line[indentOf(line):])
	}
	return entry{ours: true, key: key, value: strings.Join(parts, " "), raw: lines[:len(parts)], indent: indent}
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
