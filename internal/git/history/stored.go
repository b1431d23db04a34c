package history

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Stored is a commit as its object has it. Unlike a [Commit] it costs no
// process to read, knows nothing of grafts, and may be in any encoding.
type Stored struct {
	ID, Tree, Message           string
	Parents                     []string
	author, committer, encoding string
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
		case "author":
			c.author = value
		case "committer":
			c.committer = value
		case "encoding":
			c.encoding = value
		}
	}
	return c
}

// Commit returns it as git would show it, but for grafts. It reports false if
// the text is not in UTF-8.
func (s Stored) Commit() (Commit, bool) {
	author := parseIdentity(s.author)
	return Commit{
		ID: s.ID, Parents: s.Parents, Message: s.Message,
		Author: author.Name, Email: author.Email, Authored: author.Now, Committed: parseIdentity(s.committer).Now,
	}, s.encoding == ""
}

// Read returns a commit that must exist, and as a rule starts no process. Its id
// may be abbreviated.
func (r *Reader) Read(ctx context.Context, id string) (Commit, error) {
	if c, known := r.commits[id]; known {
		return c, nil
	}
	stored, err := r.Stored(id)
	if err != nil {
		return Commit{}, err
	}
	if c, readable := stored.Commit(); readable {
		return c, nil
	}
	return r.Commit(ctx, stored.ID)
}

// Present is [Reader.Lookup] in the order given, and as a rule starts no process.
func (r *Reader) Present(ctx context.Context, ids []string) ([]Commit, error) {
	if !r.Partial { // there, reading a missing commit would fetch it
		unknown := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return r.commits[id].ID != "" })
		stored, err := r.AllStored(unknown)
		if err != nil {
			return nil, err
		}
		missing := map[string]bool{}
		for i, s := range stored {
			missing[unknown[i]] = s.ID == ""
			if c, readable := s.Commit(); readable && s.ID != "" {
				r.Remember(c)
			}
		}
		ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return missing[id] })
	}
	found, err := r.Lookup(ctx, ids...)
	var commits []Commit
	for _, id := range ids {
		if c, ok := found[id]; ok {
			commits = append(commits, c)
		}
	}
	return commits, err
}
