package lsp

import (
	"iter"
	"os"
	"strings"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
)

// text is the content of a buffer.
type text string

// line is a line as the protocol counts them. It ends one at a lone carriage
// return too, which git does not.
type line struct {
	index, offset int
	// number is that of git's line, counted from 1.
	number  int
	content string
}

// synchronize keeps our copy of a buffer the same as the editor's.
func (s *session) synchronize(req *jsonrpc2.Request) error {
	params, err := decode[documentParams](req)
	if err != nil {
		return err
	}
	uri := params.TextDocument.URI
	switch buffer, isOpen := s.buffers[uri]; {
	case req.Method == "textDocument/didOpen":
		s.buffers[uri] = text(params.TextDocument.Text)
	case req.Method == "textDocument/didClose":
		delete(s.buffers, uri)
		s.watcher.forget(uri)
	case isOpen:
		for _, c := range params.ContentChanges {
			buffer = buffer.apply(c)
		}
		s.buffers[uri] = buffer
	}
	return nil
}

// readText reads a file that the editor has not opened.
func readText(path string) (text, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", errNoFile
	}
	data, err := os.ReadFile(path)
	return text(data), err
}

func (t text) apply(c change) text {
	if c.Range == nil {
		return text(c.Text)
	}
	from := t.offset(c.Range.Start)
	return t[:from] + text(c.Text) + t[max(from, t.offset(c.Range.End)):]
}

// offset returns the byte at p. A position past an end stands for that end.
func (t text) offset(p position) int {
	l, ok := t.line(p.Line)
	if !ok {
		return len(t)
	}
	units := 0
	for i, r := range l.content {
		if units >= p.Character {
			return l.offset + i
		}
		units += utf16.RuneLen(r)
	}
	return l.offset + len(l.content)
}

func (t text) line(index int) (line, bool) {
	for l := range t.lines() {
		if l.index == index {
			return l, true
		}
	}
	return line{}, false
}

// lines leaves out the empty line that editors show after the last line end.
func (t text) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		for l := (line{number: 1}); l.offset < len(t); l.index++ {
			rest := string(t[l.offset:])
			end := strings.IndexAny(rest, "\r\n")
			if end < 0 {
				end = len(rest) - 1
				l.content = rest
			} else {
				l.content = rest[:end]
			}
			if strings.HasPrefix(rest[end:], "\r\n") {
				end++
			}
			if !yield(l) {
				return
			}
			l.offset += end + 1
			if rest[end] == '\n' {
				l.number++
			}
		}
	}
}

func (l line) span() span {
	return span{position{l.index, 0}, position{l.index, len(utf16.Encode([]rune(l.content)))}}
}
