// Package jsonedit adds values to a JSON file that belongs to somebody else,
// and takes them out again, without changing any other byte. Comments,
// trailing commas and a byte order mark are fine.
//
// Deleting what was added restores the file exactly, with no record kept
// elsewhere. An object, array or file that is left empty goes too, unless it
// was there before. One that was there, and empty, is recognised by a blank
// line that adding leaves in it. If a formatter has removed that line since,
// the empty container is deleted, which means the same to every reader.
package jsonedit

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// Path leads to a value, by the names of members and the decimal indexes of elements.
type Path []string

// Document is a JSON file that is being edited.
type Document struct {
	bom, text string
	exists    bool
	root      *hujson.Value // nil while text is blank
}

// Parse reads a file's content, which is nil if there is no file.
func Parse(data []byte) (*Document, error) {
	text := strings.TrimPrefix(string(data), "\ufeff")
	d := &Document{bom: string(data[:len(data)-len(text)]), exists: data != nil}
	return d, d.load(text)
}

func (d *Document) load(text string) error {
	if isBlank(text) {
		d.text, d.root = text, nil
		return nil
	}
	root, err := hujson.Parse([]byte(text))
	if err != nil {
		return fmt.Errorf("not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	d.text, d.root = text, &root
	return nil
}

// Bytes returns the file's content, or nil if there should be no file.
func (d *Document) Bytes() []byte {
	if !d.exists {
		return nil
	}
	return append([]byte{}, d.bom+d.text...)
}

// Has reports whether there is a value at path.
func (d *Document) Has(path Path) bool {
	_, depth := d.descend(path)
	return depth == len(path) && d.root != nil
}

// Get returns the value at path, or the zero T if there is none of that type.
func Get[T any](d *Document, path Path) T {
	var result, zero T
	v, depth := d.descend(path)
	if v == nil || depth < len(path) {
		return zero
	}
	plain := v.Clone()
	plain.Standardize()
	if json.Unmarshal(plain.Pack(), &result) != nil {
		return zero
	}
	return result
}

// Len returns the number of members or elements at path.
func (d *Document) Len(path Path) int {
	if v, depth := d.descend(path); v != nil && depth == len(path) {
		return len(items(v))
	}
	return 0
}

// descend follows path as far as it exists, and says how far that was.
func (d *Document) descend(path Path) (v *hujson.Value, depth int) {
	for v = d.root; v != nil && depth < len(path); depth++ {
		all := items(v)
		i := find(all, path[depth])
		if i < 0 {
			break
		}
		v = all[i].value
	}
	return v, depth
}

// item is a member of an object or an element of an array.
type item struct {
	key string
	// first is the member's name, or the element itself.
	first, value *hujson.Value
}

func items(container *hujson.Value) (all []item) {
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			m := &c.Members[i]
			all = append(all, item{m.Name.Value.(hujson.Literal).String(), &m.Name, &m.Value})
		}
	case *hujson.Array:
		for i := range c.Elements {
			all = append(all, item{strconv.Itoa(i), &c.Elements[i], &c.Elements[i]})
		}
	}
	return all
}

// find returns the last item with this key, as that is the one JSON readers use.
func find(all []item, key string) int {
	i := len(all) - 1
	for i >= 0 && all[i].key != key {
		i--
	}
	return i
}

// end returns the offset after the item and its comma, and whether it has one.
func (it item) end(text string) (offset int, comma bool) {
	if at := it.value.EndOffset + len(it.value.AfterExtra); text[at] == ',' {
		return at + 1, true
	}
	return it.value.EndOffset, false
}
