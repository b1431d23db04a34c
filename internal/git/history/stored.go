package history

import (
	"fmt"
	"io/fs"
	"strings"
)

// Stored is a commit as its object has it. Unlike a [Commit] it costs no
// process to read, knows nothing of grafts, and may be in any encoding.
type Stored struct {
	ID, Tree, Message string
	Parents           []string
}

// Stored returns the commit that name resolves to. If there is none, the error
// is [fs.ErrNotExist].
func (r *Reader) Stored(name string) (Stored, error) {
	commits, err := r.AllStored([]string{name})
	if err != nil {
		return Stored{}, err
	}
	if commits[0].ID == "" {
		return Stored{}, fmt.Errorf("commit %q: %w", name, fs.ErrNotExist)
	}
	return commits[0], nil
}

// AllStored is [Reader.Stored] for many names at once. A missing commit is left zero.
func (r *Reader) AllStored(names []string) ([]Stored, error) {
	const maxSize = 64 << 20
	objects, err := r.Objects.ReadAll(names, maxSize)
	commits := make([]Stored, len(objects))
	for i, object := range objects {
		if object.Type == "commit" {
			commits[i] = parseStored(object.ID, string(object.Data))
		}
	}
	return commits, err
}

func parseStored(id, text string) Stored {
	header, message, _ := strings.Cut(text, "\n\n")
	c := Stored{ID: id, Message: message}
	for line := range strings.SplitSeq(header, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree":
			c.Tree = value
		case "parent":
			c.Parents = append(c.Parents, value)
		}
	}
	return c
}
