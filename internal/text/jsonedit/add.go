package jsonedit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Add puts value, which is JSON text, at path unless something is there
// already. It creates the objects on the way.
func (d *Document) Add(path Path, value string) error {
	parent, depth := d.descend(path)
	if parent == nil {
		return d.create(nest(path, value))
	}
	if depth == len(path) {
		return nil
	}
	if parent.Value.Kind() != '{' {
		return mismatch(path[:depth], "an object")
	}
	return d.insert(parent, quote(path[depth])+": ", nest(path[depth+1:], value))
}

// Append adds value, which is JSON text, to the end of the array at path. It
// creates the array and the objects on the way.
func (d *Document) Append(path Path, value string) error {
	if !d.Has(path) {
		return d.Add(path, "["+value+"]")
	}
	array, _ := d.descend(path)
	if array.Value.Kind() != '[' {
		return mismatch(path, "an array")
	}
	return d.insert(array, "", value)
}

// Replace puts value, which is JSON text of one line, in place of what is at path, if anything.
func (d *Document) Replace(path Path, value string) error {
	if !d.Has(path) {
		return nil
	}
	old, _ := d.descend(path)
	return d.load(d.text[:old.StartOffset] + value + d.text[old.EndOffset:])
}

func mismatch(path Path, want string) error {
	if len(path) == 0 {
		return fmt.Errorf("its content is not %s", want)
	}
	return fmt.Errorf("%q is not %s", strings.Join(path, "."), want)
}

func quote(s string) string { return string(hujson.String(s)) }

func nest(path Path, value string) string {
	for _, name := range slices.Backward(path) {
		value = "{" + quote(name) + ": " + value + "}"
	}
	return value
}

// create gives a missing or blank file its value.
func (d *Document) create(value string) error {
	text := d.spread(value, "") + d.eol()
	if d.exists {
		text = d.text + d.eol() + text
	}
	d.exists = true
	return d.load(text)
}

// insert makes label and value the last item of container, laid out like the one before.
func (d *Document) insert(container *hujson.Value, label, value string) error {
	all := items(container)
	if len(all) == 0 {
		return d.insertFirst(container, label, value)
	}
	last := all[len(all)-1]
	end, trailingComma := last.end(d.text)
	tail := d.text[end : container.EndOffset-1]
	text, at := " "+label+value, end+len(strings.TrimRight(tail, space))
	if strings.Contains(string(last.first.BeforeExtra), "\n") || strings.Contains(tail, "//") {
		indent := d.indentAt(last.first.StartOffset)
		text, at = d.eol()+indent+label+d.spread(value, indent), end+afterComments(tail)
	}
	if trailingComma {
		return d.load(d.text[:at] + text + "," + d.text[at:])
	}
	return d.load(d.text[:end] + "," + d.text[end:at] + text + d.text[at:])
}

// insertFirst fills an empty container, and leaves the blank line by which
// [Document.Delete] knows to keep it: at the end if there was nothing between
// the brackets, at the start if there was white space. A comment is mark enough.
func (d *Document) insertFirst(container *hujson.Value, label, value string) error {
	at, outer := container.StartOffset+1, d.indentAt(container.StartOffset)
	indent := outer + d.step()
	text := d.eol() + indent + label + d.spread(value, indent)
	switch inside := d.text[at : container.EndOffset-1]; {
	case inside == "":
		text += d.eol() + d.eol() + outer
	case isBlank(inside):
		text = d.eol() + text
	default:
		at += afterComments(inside)
	}
	return d.load(d.text[:at] + text + d.text[at:])
}

// afterComments returns where in tail, the text before a closing bracket, a
// new item goes: at the end of the last line that holds anything.
func afterComments(tail string) int {
	at := len(strings.TrimRight(tail, space))
	if i := strings.IndexByte(tail[at:], '\n'); i >= 0 {
		return lineBreak(tail, at+i)
	}
	return at
}
