package tui

import "fmt"

// scroll is a window onto rows, with a cursor that it keeps in sight.
type scroll struct {
	cursor, top int
	// height is that of the last drawing, and left the columns out of sight.
	height, left int
}

// move handles the keys that move among n rows.
func (s *scroll) move(key string, n int) {
	const sideways = 8
	page := max(s.height-1, 1)
	switch key {
	case "j", "down", "ctrl+n":
		s.cursor++
	case "k", "up", "ctrl+p":
		s.cursor--
	case "space", "pgdown", "ctrl+f":
		s.shift(page)
	case "b", "pgup", "ctrl+b":
		s.shift(-page)
	case "ctrl+d":
		s.shift((page + 1) / 2)
	case "ctrl+u":
		s.shift(-(page + 1) / 2)
	case "g", "home":
		s.cursor = 0
	case "G", "end":
		s.cursor = n
	case "l", "right":
		s.left += sideways
	case "h", "left":
		s.left = max(s.left-sideways, 0)
	}
	s.clamp(n)
}

func (s *scroll) shift(rows int) { s.cursor, s.top = s.cursor+rows, s.top+rows }

func (s *scroll) clamp(n int) { s.cursor = max(min(s.cursor, n-1), 0) }

// jump puts the cursor on a row, with a few rows above it in sight.
func (s *scroll) jump(to int) {
	s.cursor = to
	if to < s.top || to >= s.top+s.height {
		s.top = to - 5
	}
}

// window returns which of n rows to draw in a given height.
func (s *scroll) window(n, height int) (from, to int) {
	s.clamp(n)
	s.height = height
	s.top = max(min(s.top, s.cursor, n-height), s.cursor-height+1, 0)
	return s.top, min(s.top+height, n)
}

func (s *scroll) position(n int) string { return fmt.Sprintf("%d of %d", min(s.cursor+1, n), n) }
