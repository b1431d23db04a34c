// Package textblock keeps a block of lines, between two marker lines, in a text
// file that belongs to somebody else. Removing the block restores the file byte
// for byte. Content is nil where there is no file.
package textblock

import (
	"errors"
	"fmt"
	"strings"
)

// Markers are the lines that open and close a block.
type Markers struct{ Begin, End string }

// Append replaces the block in data with one around body, or adds it at the end.
func (m Markers) Append(data []byte, body string) ([]byte, error) {
	return m.put(data, body, func(text, block, eol string) string {
		if text == "" || strings.HasSuffix(text, "\n") {
			return text + eol + block + eol
		}
		return text + eol + eol + block
	})
}

// Prepend replaces the block in data with one around body, or adds it at the start.
func (m Markers) Prepend(data []byte, body string) ([]byte, error) {
	return m.put(data, body, func(text, block, eol string) string { return block + eol + eol + text })
}

func (m Markers) put(data []byte, body string, add func(text, block, eol string) string) ([]byte, error) {
	f, err := m.split(data)
	if err != nil {
		return nil, err
	}
	block := strings.ReplaceAll(m.Begin+"\n"+body+m.End, "\n", f.eol)
	switch {
	case data == nil:
		return []byte(block + f.eol), nil
	case f.found:
		return []byte(f.bom + f.before + block + f.after), nil
	}
	return []byte(f.bom + add(f.before, block, f.eol)), nil
}

// Remove takes out the block and the blank line that came with it. It returns
// nil if the file was created for the block and holds nothing else.
func (m Markers) Remove(data []byte) ([]byte, error) {
	f, err := m.split(data)
	if err != nil || !f.found {
		return data, err
	}
	before, after := f.before, strings.TrimPrefix(f.after, f.eol)
	switch {
	case before == "" && after == "":
		return nil, nil
	case before == "":
		after = strings.TrimPrefix(after, f.eol)
	case f.after == "":
		before = strings.TrimSuffix(strings.TrimSuffix(before, f.eol), f.eol)
	case before == f.eol || strings.HasSuffix(before, "\n"+f.eol):
		before = strings.TrimSuffix(before, f.eol)
	}
	return append([]byte{}, f.bom+before+after...), nil
}

// Body returns the lines between the markers, as [Markers.Append] takes them. It
// is empty where they make no pair.
func (m Markers) Body(data []byte) string {
	f, _ := m.split(data)
	return strings.ReplaceAll(f.body, "\r\n", "\n")
}

// file is a text cut around its block. Without one, all of it is in before.
type file struct {
	bom, before, body, after, eol string
	found                         bool
}

func (m Markers) split(data []byte) (file, error) {
	text := strings.TrimPrefix(string(data), "\ufeff")
	if strings.Contains(text, "\x00") {
		return file{}, errors.New("not UTF-8 text")
	}
	f := file{bom: string(data[:len(data)-len(text)]), before: text, eol: lineEnd(text)}
	begins, ends := offsets(text, m.Begin), offsets(text, m.End)
	if len(begins)+len(ends) == 0 {
		return f, nil
	}
	if len(begins) != 1 || len(ends) != 1 || ends[0] < begins[0] {
		return file{}, fmt.Errorf("the lines %q and %q do not make one pair", m.Begin, m.End)
	}
	f.before, f.after, f.found = text[:begins[0]], text[ends[0]+len(m.End):], true
	_, f.body, _ = strings.Cut(text[begins[0]:ends[0]], "\n")
	return f, nil
}

func lineEnd(text string) string {
	if i := strings.IndexByte(text, '\n'); i > 0 && text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// offsets finds the lines that consist of marker.
func offsets(text, marker string) (found []int) {
	at := 0
	for line := range strings.Lines(text) {
		if strings.TrimRight(line, " \t\r\n") == marker {
			found = append(found, at)
		}
		at += len(line)
	}
	return found
}
