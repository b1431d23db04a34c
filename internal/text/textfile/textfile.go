// Package textfile reads text as editors and shells save it.
package textfile

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Decode returns data without a byte order mark and with "\n" for every line
// end. UTF-16 becomes UTF-8; other bytes are left as they are, valid or not.
func Decode(data []byte) string {
	text := string(data)
	if order := utf16Order(data); order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		text = string(utf16.Decode(units))
	}
	text = strings.TrimLeft(text, "\ufeff")
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
}

// utf16Order knows UTF-16 by its mark or by two ASCII characters at its start.
// It returns nil for anything else.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return binary.BigEndian
	case len(data) < 4:
		return nil
	case data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return binary.LittleEndian
	case data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0:
		return binary.BigEndian
	}
	return nil
}

// IsConflictMarker reports whether line is one that git writes to open, close
// or name the base of a conflict. The "=======" between the sides is left to
// the caller, since Markdown also underlines headings with it.
func IsConflictMarker(line string) bool {
	if len(line) < 7 || line[0] != '<' && line[0] != '>' && line[0] != '|' {
		return false
	}
	rest := strings.TrimLeft(line, line[:1])
	return len(line)-len(rest) >= 7 && (rest == "" || rest[0] == ' ')
}

// IsListItem reports whether a line begins with a bullet or a number, as in Markdown.
func IsListItem(line string) bool {
	rest, marks := strings.TrimLeft(line, "0123456789"), ".)"
	if rest == line {
		marks = "-*+"
	}
	return len(rest) > 1 && rest[1] == ' ' && strings.IndexByte(marks, rest[0]) >= 0
}
