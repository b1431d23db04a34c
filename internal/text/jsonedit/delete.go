package jsonedit

import (
	"strings"

	"github.com/tailscale/hujson"
)

// Delete removes the value at path, if there is one, together with the
// containers that were created to hold it.
func (d *Document) Delete(path Path) error {
	if !d.Has(path) {
		return nil
	}
	if len(path) == 0 {
		return d.deleteRoot()
	}
	parent := path[:len(path)-1]
	container, _ := d.descend(parent)
	all := items(container)
	if len(all) > 1 {
		return d.cut(all, find(all, path[len(path)-1]))
	}
	return d.deleteOnly(parent, container, all[0])
}

// deleteOnly removes the one item of the container at path.
func (d *Document) deleteOnly(path Path, container *hujson.Value, only item) error {
	opening, closing := container.StartOffset+1, container.EndOffset-1
	end, _ := only.end(d.text)
	lead, tail := string(only.first.BeforeExtra), d.text[end:closing]
	switch {
	case !isBlank(lead + tail):
		return d.cut([]item{only}, 0)
	case startsWithBlankLine(lead):
		return d.load(d.text[:opening] + d.text[end:])
	case startsWithBlankLine(tail):
		return d.load(d.text[:opening] + d.text[closing:])
	}
	return d.Delete(path)
}

func (d *Document) deleteRoot() error {
	before, after := d.text[:d.root.StartOffset], d.text[d.root.EndOffset:]
	if !isBlank(before + after) {
		return d.load(before + "{}" + after)
	}
	d.exists = before != ""
	return d.load(strings.TrimSuffix(before, d.eol()))
}

// cut removes an item with one comma and the white space that leads to it.
// Comments around it stay.
func (d *Document) cut(all []item, i int) error {
	end, comma := all[i].end(d.text)
	start := all[i].first.StartOffset - leadingSpace(string(all[i].first.BeforeExtra), d.text[end:])
	if comma || i == 0 {
		return d.load(d.text[:start] + d.text[end:])
	}
	previous, _ := all[i-1].end(d.text)
	return d.load(d.text[:previous-1] + d.text[previous:start] + d.text[end:])
}

// leadingSpace returns how much of the end of lead goes with the item that
// stands between it and rest.
func leadingSpace(lead, rest string) int {
	kept := strings.TrimRight(lead, " \t")
	if !strings.HasSuffix(kept, "\n") {
		return len(lead) - len(kept)
	}
	restOfLine, _, _ := strings.Cut(rest, "\n")
	if strings.Contains(lead, "//") && !isBlank(restOfLine) {
		return 0 // or the comment would swallow what follows
	}
	return len(lead) - lineBreak(kept, len(kept)-1)
}
