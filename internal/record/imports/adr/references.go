package adr

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
)

// withLinksResolved puts a mark for each link to a record, whose label may hold any words.
func (c collection) withLinksResolved(d *document, one line) string {
	var done strings.Builder
	rest := withoutStruck(one.text)
	for _, link := range one.links {
		before, after, found := strings.Cut(rest, link.Label)
		target := c.linked(d, link.Target)
		if found && link.Label != "" && target >= 0 {
			done.WriteString(before + mark(target))
			rest = after
		}
	}
	return done.String() + rest
}

// linked returns the position of the record that an address points to, or -1.
// A site's address may have another ending than the file, and another folder.
func (c collection) linked(d *document, address string) int {
	target, err := url.Parse(address)
	if err != nil || target.Path == "" {
		return -1
	}
	name := path.Join(path.Dir(d.name), target.Path)
	if at := slices.IndexFunc(c, func(other *document) bool { return other.name == name }); at >= 0 {
		return at
	}
	own := OwnName(name)
	return c.only(func(other *document) bool { return other.ownName == own })
}

// only returns the position of the one record that passes a test, or -1.
func (c collection) only(test func(*document) bool) int {
	at := slices.IndexFunc(c, test)
	if at < 0 || slices.ContainsFunc(c[at+1:], test) {
		return -1
	}
	return at
}

// listed returns the records that clause lists, if it begins with one.
func (c collection) listed(d *document, clause string) []string {
	if at := referencePattern().FindStringIndex(clause); at == nil || at[0] > 0 {
		return nil
	}
	var names []string
	for _, m := range referencePattern().FindAllStringSubmatch(strings.ReplaceAll(clause, ",", " ,"), -1) {
		at, err := strconv.Atoi(m[1])
		if err != nil {
			at = c.numbered(d, m[2])
		}
		if at >= 0 && at < len(c) && c[at] != d {
			names = append(names, c[at].name)
		}
	}
	return names
}

func (c collection) numbered(d *document, number string) int {
	return c.only(func(other *document) bool {
		own := other.number
		return own != "" && strings.TrimLeft(own, "0") == strings.TrimLeft(number, "0") && other.series == d.series
	})
}

// mark stands for the record at a position.
func mark(at int) string { return "⟦" + strconv.Itoa(at) + "⟧" }
