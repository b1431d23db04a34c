// Package symbol finds where a name is defined in a file. It parses no
// language, and goes by keywords, brackets and indentation.
package symbol

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A definition is a stretch of lines, counted from 0, that defines a name.
type definition struct {
	from, to int
	// Of several definitions the one with the highest rank is meant, and of
	// those the one with the fewest owners.
	rank, owners int
}

// Find returns the lines, counted from 1, that define name in the file at
// path: a function, type, constant, method ("Type.Method"), heading or
// configuration key ("server.port"). It fails if there is none, or several.
func Find(lines []string, path, name string) (from, to int, err error) {
	found := best(definitions(lines, path, strings.TrimSpace(name)))
	switch len(found) {
	case 0:
		return 0, 0, fmt.Errorf("no definition of %q in %q; check the spelling, or give line numbers", name, path)
	case 1:
		return found[0].from + 1, found[0].to + 1, nil
	}
	return 0, 0, fmt.Errorf("%q is defined more than once in %q, at lines %s; put its owner first (Type.name), or give line numbers",
		name, path, list(found))
}

func definitions(lines []string, file, name string) []definition {
	if name == "" {
		return nil
	}
	extension := strings.ToLower(path.Ext(file))
	if isProse(extension) {
		return headings(lines, name)
	}
	if found := sections(lines, name); found != nil {
		return found
	}
	c := newCode(lines, syntaxOf(strings.ToLower(path.Base(file)), extension))
	// A key may have dots of its own, so the longest name is tried first.
	name = strings.TrimSuffix(name, "()")
	for at := range len(name) {
		if at == 0 || isSeparator(rune(name[at-1])) && !isSeparator(rune(name[at])) {
			if found := c.definitions(strings.FieldsFunc(name[:at], isSeparator), name[at:]); found != nil {
				return found
			}
		}
	}
	return nil
}

func isProse(extension string) bool { return isOneOf(extension, ".md .markdown .mdx .adoc .rst") }

// isSeparator reports whether r may stand between a name and its owner, as in
// "T.m", "T::m", "T#m" and "(*T).m".
func isSeparator(r rune) bool { return strings.ContainsRune(".:#(*)", r) }

func best(all []definition) []definition {
	if len(all) == 0 {
		return nil
	}
	order := func(a, b definition) int {
		if a.rank != b.rank {
			return b.rank - a.rank
		}
		return min(a.owners, 1) - min(b.owners, 1)
	}
	top := slices.MinFunc(all, order)
	return slices.DeleteFunc(all, func(d definition) bool { return order(d, top) != 0 })
}

func list(found []definition) string {
	const most = 10
	var places []string
	for _, d := range found[:min(len(found), most)] {
		place := strconv.Itoa(d.from + 1)
		if d.to > d.from {
			place += "-" + strconv.Itoa(d.to+1)
		}
		places = append(places, place)
	}
	if len(found) > most {
		places = append(places, fmt.Sprintf("and %d more", len(found)-most))
	}
	return strings.Join(places, ", ")
}

// trimEnd returns the last line up to end that is not blank, or from.
func trimEnd(lines []string, from, end int) int {
	for end > from && strings.TrimSpace(lines[end]) == "" {
		end--
	}
	return end
}
