package anchor

import (
	"slices"

	"github.com/gitwhy/git-why/internal/lines/source"
)

// MostLines is how many lines a change may add to a file, and still be followed
// line by line. Past that, a decision is about the file's change as a whole.
const MostLines = 50_000

// Claimed returns the lines at path of a decision that names no lines, only the
// files for which names holds. They are the lines that the change wrote there.
// Lines that it only moved or reformatted count if it wrote none in any of those files.
func (c *Change) Claimed(path string, names func(path string) bool) ([]int, error) {
	delta, err := c.Delta(path)
	if err != nil {
		return nil, err
	}
	added := delta.Added()
	written, err := c.wrote(path)
	if err != nil || hasText(delta, written) {
		return written, err
	}
	if !hasText(delta, added) {
		return added, nil
	}
	if elsewhere, err := c.wroteAny(names); err != nil || elsewhere {
		return nil, err
	}
	return added, nil
}

func (c *Change) wroteAny(names func(path string) bool) (bool, error) {
	for _, path := range c.Paths() {
		if !names(path) {
			continue
		}
		if _, known := c.writes[path]; !known {
			if _, err := c.wrote(path); err != nil {
				return false, err
			}
		}
		if c.writes[path] {
			return true, nil
		}
	}
	return false, nil
}

// wrote returns the lines that the diff of a file adds, less those that stood
// somewhere before with the same text.
func (c *Change) wrote(path string) ([]int, error) {
	delta, err := c.Delta(path)
	if err != nil {
		return nil, err
	}
	added := delta.Added()
	if len(added) > MostLines {
		c.writes[path] = true
		return added, nil
	}
	var written []int
	for _, line := range added {
		origin, err := c.Origin(path, line)
		if err != nil {
			return nil, err
		}
		// Which of two braces is the new one is for the diff to say.
		recognised := origin.Moved || origin.Reformatted || source.IsDistinctive(delta.New[line-1])
		if !origin.Found() || origin.Edited || !recognised {
			written = append(written, line)
		}
	}
	c.writes[path] = hasText(delta, written)
	return written, nil
}

func hasText(delta *source.Delta, lines []int) bool {
	return slices.ContainsFunc(lines, func(line int) bool { return delta.Keys[line-1] != 0 })
}
